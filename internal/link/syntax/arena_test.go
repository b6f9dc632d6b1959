package syntax

import (
	"strings"
	"testing"
)

func TestArenaTreeEqualsHeapTree(t *testing.T) {
	var arena Arena
	for _, text := range []string{
		"a=(b=(c=1)),link=(d=(e=2))",
		"a=1",
		strings.Repeat("link=(b=1),", 2*maxSlabLen) + "c=2",
		"a=1,link=(b=(c=2),link=(d=3))",
	} {
		nodes, expected := New(text, 0, &listParser{}, &arena).Nodes(), New(text, 0, &listParser{}, nil).Nodes()
		if len(nodes) != len(expected) {
			t.Fatalf("%q: got %d nodes, expected %d", text, len(nodes), len(expected))
		}
		for i, n := range nodes {
			e := expected[i]
			if n.ID != e.ID || n.Name != e.Name || n.Raw() != e.Raw() || (n.Link == nil) != (e.Link == nil) {
				t.Errorf("%q: node %d is %+v, expected %+v", text, i, n, e)
			}
		}
		arena.Reset()
	}
}
