package diff_test

import (
	"slices"
	"testing"

	"urlbot/internal/link/diff"
)

func TestListMismatches(t *testing.T) {
	const registered = "https://a.example/cb"
	for _, tc := range []struct {
		redirectURI, otherURL string
		expected              []diff.Mismatch
	}{
		{registered, registered, nil},
		{"https://a.example/cb/", registered, []diff.Mismatch{diff.TrailingSlashMismatch}},
		{"https://a.example", "https://a.example/", []diff.Mismatch{diff.TrailingSlashMismatch}},
		{"http://a.example/cb", registered, []diff.Mismatch{diff.SchemeMismatch}},
		{"https://a.example:443/cb", registered, []diff.Mismatch{diff.PortMismatch}},
		{"HTTPS://A.example/CB", registered, []diff.Mismatch{diff.CaseMismatch}},
		{"https://www.a.example/cb", registered, []diff.Mismatch{diff.WWWMismatch}},
		{"https://b.example/cb", registered, []diff.Mismatch{diff.HostMismatch}},
		{"http://localhost:80/", "http://127.0.0.1:81/", []diff.Mismatch{diff.LoopbackMismatch, diff.PortMismatch}},
		{"https://a.example/cb2/", registered, []diff.Mismatch{diff.PathMismatch, diff.TrailingSlashMismatch}},
		{"https://a.example/cb?a=1#b", registered, []diff.Mismatch{diff.QueryMismatch, diff.FragmentMismatch}},
		{"https%3A%2F%2Fa.example%2Fcb", registered, []diff.Mismatch{diff.EncodingMismatch}},
		{"https://a.example/%63b", registered, []diff.Mismatch{diff.EncodingMismatch}},
		{"https://a.example/cb ", registered, []diff.Mismatch{diff.WhitespaceMismatch}},
		{"https://user@a.example/cb", registered, []diff.Mismatch{diff.OtherMismatch}},
	} {
		t.Run(tc.redirectURI, func(t *testing.T) {
			if actual := diff.ListMismatches(tc.redirectURI, tc.otherURL); !slices.Equal(actual, tc.expected) {
				t.Errorf("mismatches with %s = %v, expected %v", tc.otherURL, actual, tc.expected)
			}
		})
	}
}
