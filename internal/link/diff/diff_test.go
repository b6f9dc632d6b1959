package diff

import (
	"fmt"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
)

func TestLinks(t *testing.T) {
	longName := strings.Repeat("n", maxParentNameLength)
	const allChanged = "changed scheme http https; changed user u v; changed host a.example b.example; " +
		"changed port 1 2; changed path /p /q; changed fragment x y"
	for _, tc := range []struct{ name, first, second, expected string }{
		{"identical", "/p?a=1", "/p?a=1", ""},
		{"all components", "http://u@a.example:1/p#x", "https://v@b.example:2/q#y", allChanged},
		{
			"redirector", "https://www.google.com/url?q=https://a.example/", "https://a.example/",
			"changed wrapper Google ",
		},
		{"path encoding", "https://a.example/caf%c3%a9", "https://a.example/café", "respelled path /caf%c3%a9 /café"},
		{
			"host case", "https://A.example/", "https://a.example/",
			"respelled link https://A.example/ https://a.example/",
		},
		{"value encoding", "/p?a=x+y", "/p?a=x%20y", "respelled a x+y x%20y"},
		{"different names", "/p?a=1&b=2", "/p?b=2&c=3", "only_first a 1 ; only_second c  3"},
		{"duplicate names", "/p?a=1&a=2", "/p?a=1&a=3&a=4", "changed a 2 3; only_second a  4"},
		{"query and fragment", "/p?a=1", "/p?b=2#a=1", "only_first a 1 ; only_second b  2; only_second a  1"},
		{"order", "/p?a=1&b=2", "/p?b=2&a=1", "reordered  a, b b, a"},
		{"order and value", "/p?a=1&b=2", "/p?b=3&a=1", "changed b 2 3"},
		{"nested link", "/p?n=%2Fx%3Fk%3D1", "/p?n=%2Fy%3Fk%3D2", "changed n /x /y; changed n/k 1 2"},
		{"different formats", `/p?n={"k":1}`, "/p?n=%2Fx%3Fk%3D1", `changed n {"k":1} /x?k=1`},
		{"JSON whitespace", `/p?n={"k":1}`, `/p?n={"k":%201}`, `changed n {"k":1} {"k": 1}`},
		{"free text", "/p?n=a%20%2Fx%3Fk%3D1", "/p?n=b%20%2Fx%3Fk%3D1", "changed n a /x?k=1 b /x?k=1"},
		{
			"name at the limit", "/p?" + longName + "=/?k=1", "/p?" + longName + "=/?k=2",
			"changed " + longName + "/k 1 2",
		},
		{
			"name over the limit", "/p?n" + longName + "=/?k=1", "/p?n" + longName + "=/?k=2",
			"changed n" + longName + " /?k=1 /?k=2",
		},
		{"password", "postgres://u:a@db.example/", "postgres://u:b@db.example/", "changed password a b"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			links := parser.Parse(tc.first+"\n"+tc.second, parser.Options{}).Links()
			var summaries []string
			for _, difference := range CompareLinks(links[0], links[1]) {
				path := difference.Part + strings.Join(difference.Names, "/")
				summary := fmt.Sprint(difference.Change, " ", path, " ", difference.First, " ", difference.Second)
				summaries = append(summaries, summary)
			}
			if actual := strings.Join(summaries, "; "); actual != tc.expected {
				t.Errorf("%s and %s:\n got %s\nexpected %s", tc.first, tc.second, actual, tc.expected)
			}
		})
	}
}
