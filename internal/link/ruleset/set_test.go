package ruleset

import (
	"bytes"
	"io/fs"
	"path"
	"testing"

	"go.yaml.in/yaml/v3"
)

func listBuiltinFiles(tb testing.TB) []string {
	tb.Helper()
	paths, err := fs.Glob(builtinFiles, "builtin/*.yaml")
	if err != nil || len(paths) == 0 {
		tb.Fatalf("found %d built-in files, error %v", len(paths), err)
	}
	return paths
}

// Each consuming package tests the function names in its own files.
func TestBuiltinFilesHaveOnlyKnownKeys(t *testing.T) {
	for _, filePath := range listBuiltinFiles(t) {
		t.Run(path.Base(filePath), func(t *testing.T) {
			data, err := builtinFiles.ReadFile(filePath)
			if err != nil {
				t.Fatal(err)
			}
			decoder := yaml.NewDecoder(bytes.NewReader(data))
			decoder.KnownFields(true)
			if err := decoder.Decode(&Rules{}); err != nil {
				t.Fatal(err)
			}
			loadLazily(path.Base(filePath))()
		})
	}
}

var getBuildMarker = Memoize(func(*Set) *int { return new(int) })

func TestMemoizeCachesPerSet(t *testing.T) {
	custom := &Set{}
	first := getBuildMarker(custom)
	if getBuildMarker(custom) != first {
		t.Error("the value was built twice for one set")
	}
	if getBuildMarker(Builtin) == first {
		t.Error("two sets share a value")
	}
	if getBuildMarker(nil) != getBuildMarker(Builtin) {
		t.Error("a nil set does not use the value of Builtin")
	}
}

func BenchmarkLoadBuiltinFile(b *testing.B) {
	for _, filePath := range listBuiltinFiles(b) {
		b.Run(path.Base(filePath), func(b *testing.B) {
			for b.Loop() {
				loadLazily(path.Base(filePath))()
			}
		})
	}
}
