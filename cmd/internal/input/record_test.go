package input

import (
	"io"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"urlbot/internal/link/record"
)

var maskOptions = Options{Grouping: &record.Options{Fields: true}, Verbatim: true}

func TestRecordIsYieldedAsSoonAsItIsComplete(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		reader, writer := io.Pipe()
		defer writer.Close()
		output := ""
		go func() {
			for batch, err := range Batches(reader, maskOptions) {
				if err != nil {
					t.Error(err)
				}
				output += batch.Text + batch.Ending
			}
		}()
		for _, step := range []struct{ written, expected string }{
			{"a\n", "a\n"},
			{"b\r\n{\n", "b\r\n"},
			{"\"c\": 1\n", ""},
			{"}\n", "{\n\"c\": 1\n}\n"},
			{"f: g\n", "f: g\n"},
			{"h: i\n  j", ""},
			{"\n", "h: i\n  j\n"},
			{"d \\\r", ""},
			{"\n", ""},
			{"e\r\n", "d \\\r\ne\r\n"},
		} {
			_, _ = io.WriteString(writer, step.written)
			synctest.Wait()
			if output != step.expected {
				t.Errorf("after %q the output is %q, expected %q", step.written, output, step.expected)
			}
			output = ""
		}
	})
}

func TestRecordSizeLimit(t *testing.T) {
	member := `"` + strings.Repeat("x", 1<<20) + "\",\n"
	actual := readAll(strings.NewReader("a\n[\n"+strings.Repeat(member, MaxValueBytes>>20)), maskOptions)
	if expected := []string{"1:a", "2:" + ErrTooLong.Error()}; !slices.Equal(actual, expected) {
		t.Errorf("batches are %.40q, expected %q", actual, expected)
	}
}
