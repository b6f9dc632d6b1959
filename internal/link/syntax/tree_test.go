package syntax

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unsafe"
)

// listParser parses comma-separated pairs such as "a=1,b=(c=2,d=3)", where a value in parentheses is a
// nested list. The names "twice" and "readonly" select an encoding, and "link", "layer" and "to" a node
// kind.
type listParser struct{ parsedNames []string }

func (*listParser) ResetBudget() {}

func (p *listParser) ParseChildren(builder NodeBuilder) Format {
	text := builder.Node.Value
	p.parsedNames = append(p.parsedNames, builder.Node.Name)
	for offset := 0; strings.Contains(text[min(offset, len(text)):], "="); {
		name, _, _ := strings.Cut(text[offset:], "=")
		start := offset + len(name) + 1
		end := start + valueLen(text[start:])
		child := NodeSpec{Kind: Param, Name: name, Start: start, Raw: text[start:end], PairStart: offset, PairEnd: end}
		if strings.HasPrefix(child.Raw, "(") {
			child.Start, child.Raw = start+1, text[start+1:end-1]
		}
		switch name {
		case "twice":
			child.Encoding, child.Value = doublingEncoding{}, doublingEncoding{}.decode(child.Raw)
		case "readonly":
			child.Encoding, child.Value = ReadOnly, child.Raw
		case "link":
			child.Kind = Link
		case "layer":
			child.Kind = Layer
		case "to":
			child.Kind, child.Encoding, child.Value = Destination, ReadOnly, child.Raw
		}
		builder.Add(&child)
		offset = end + 1
	}
	return 1
}

func valueLen(s string) int {
	depth := 0
	for i, r := range s {
		depth += strings.Count(string(r), "(") - strings.Count(string(r), ")")
		if r == ',' && depth == 0 {
			return i
		}
	}
	return len(s)
}

// doublingEncoding writes each character twice.
type doublingEncoding struct{}

func (doublingEncoding) Next(string, string) (rawLen, textLen int) { return 2, 1 }

func (doublingEncoding) Encode(text string) (raw string) {
	for _, r := range text {
		raw += string(r) + string(r)
	}
	return raw
}

func (doublingEncoding) decode(raw string) (text string) {
	for i := 0; i < len(raw); i += 2 {
		text += raw[i : i+1]
	}
	return text
}

func findNodeByName(t *Tree, name string) *Node {
	return t.Nodes()[slices.IndexFunc(t.Nodes(), func(n *Node) bool { return n.Name == name })]
}

func TestLazyParsing(t *testing.T) {
	p := &listParser{}
	tree := New("a=(b=(c=1)),link=(d=(e=2))", 0, p, nil)
	check := func(after, expected string) {
		t.Helper()
		if actual := strings.Join(p.parsedNames, " "); actual != expected {
			t.Errorf("after %s: parsed %q, expected %q", after, actual, expected)
		}
	}
	check("New", "")
	params := tree.Root.Params()
	check("Params", " link") // A link is parsed with its parent, to populate LinkParts.
	params[0].Children()
	params[0].Format()
	check("Children", " link a")
	tree.Links()
	check("Links", " link a b c")
	tree.Nodes()
	check("Nodes", " link a b c d e")
}

func TestNodeRelations(t *testing.T) {
	tree := New("a=1,link=(b=(c=2),link=(d=3))", 0, &listParser{}, nil)
	c, d := findNodeByName(tree, "c"), findNodeByName(tree, "d")
	actual := strings.Join(c.Path(), "/")
	if actual != "b/c" || c.EnclosingParamName() != "c" || c.Depth != 2 || !c.Nested || c.Component != InText {
		t.Errorf("c has the path %s: %+v", actual, c)
	}
	links := tree.Links()
	if len(links) != 1 || c.EnclosingLink() != links[0] || d.EnclosingLink() == links[0] ||
		len(links[0].Params()) != 2 {
		t.Errorf("links: %+v", links)
	}
	inValue := findNodeByName(New("a=link=b=link=c=1", 0, &listParser{}, nil), "c")
	if strings.Join(inValue.Path(), "/") != "b/c" {
		t.Errorf("Path() = %v, expected it to start at the outermost link", inValue.Path())
	}
	if params := tree.Root.Params(); len(params) != 1 || tree.Links()[0].EnclosingParamName() != "" {
		t.Errorf("the root has %d parameters, expected the link's to be excluded", len(params))
	}
	var uncovered []string
	for start, end := range tree.Root.TextRanges() {
		uncovered = append(uncovered, tree.Root.Value[start:end])
	}
	if actual := strings.Join(uncovered, " "); actual != "a= ,link=( )" {
		t.Errorf("TextRanges() covers %q", actual)
	}
	root := tree.Root
	if root.FindChildContaining(2, 3) != findNodeByName(tree, "a") || root.FindChildContaining(1, 3) != nil ||
		root.FindChildContaining(2, 4) != nil || root.FindChildContaining(28, 29) != nil {
		t.Error("FindChildContaining must match only a range that is entirely inside a child")
	}
}

func TestLayerAndRedirectTraversal(t *testing.T) {
	tree := New("a=layer=layer=link=to=b=1,c=(link=1,d=2)", 0, &listParser{}, nil)
	a, c := findNodeByName(tree, "a"), findNodeByName(tree, "c")
	link, to := findNodeByName(tree, "link"), findNodeByName(tree, "to")
	if a.Innermost() != link.Parent || c.Innermost() != c ||
		c.Child(Param) != findNodeByName(tree, "d") || c.Child(Layer) != nil {
		t.Error("unexpected result of Innermost or Child")
	}
	if !link.IsRedirect() || link.Target() != to || len(link.RedirectorNames()) != 1 ||
		to.IsRedirect() || a.IsRedirect() {
		t.Error("unexpected result of IsRedirect, Target or RedirectorNames")
	}
	if !tree.Root.IsTopLevel() || a.IsTopLevel() || findNodeByName(tree, "b").EnclosingLink() != to || a.ID >= link.ID {
		t.Error("unexpected result of IsTopLevel or EnclosingLink, or IDs out of order")
	}
	if a.AsLink() != nil { // "link=" precedes the link.
		t.Error("AsLink() is not nil for a value with text before the link")
	}
	link.Parent.Value, link.start, link.end = link.Value, 0, int32(len(link.Value))
	if a.AsLink() != link {
		t.Error("AsLink() does not return the link that spans the value")
	}
}

func TestTextRangesOmitsEmptyRanges(t *testing.T) {
	tree := New("a=1", 0, &listParser{}, nil)
	a := findNodeByName(tree, "a")
	a.start = 0
	for start, end := range tree.Root.TextRanges() {
		t.Errorf("TextRanges() yields [%d, %d), although a child covers the entire value", start, end)
	}
}

func TestApply(t *testing.T) {
	type edit struct {
		nodeName   string
		start, end int
		text       string
	}
	for _, tc := range []struct {
		name, text  string
		edits       []edit
		expected    string
		expectedErr error
	}{
		{
			"unsorted", "a=1,b=(c=2,d=3)",
			[]edit{{"d", 0, 1, "x"}, {"a", 1, 1, "y"}, {"c", 0, 1, ""}}, "a=1y,b=(c=,d=x)", nil,
		},
		{
			"several depths", "a=(b=(c=1),d=2)",
			[]edit{{"c", 0, 1, "x"}, {"a", 11, 11, ",e=3"}, {"d", 0, 1, "y"}}, "a=(b=(c=x),d=y,e=3)", nil,
		},
		{"insertions at one offset", "a=12", []edit{{"a", 1, 1, "x"}, {"a", 1, 1, "y"}}, "a=1xy2", nil},
		{"replacement then insertion", "a=123", []edit{{"a", 1, 2, "x"}, {"a", 1, 1, "y"}}, "a=1yx3", nil},
		{"insertion then replacement", "a=123", []edit{{"a", 1, 1, "y"}, {"a", 1, 2, "x"}}, "a=1yx3", nil},
		{"encoded value", "twice=aAbBcC", []edit{{"twice", 1, 2, "x"}}, "twice=aAxxcC", nil},
		{
			"adjacent encoded units", "twice=aAbBcC",
			[]edit{{"twice", 0, 1, "x"}, {"twice", 1, 2, "y"}, {"twice", 3, 3, "z"}}, "twice=xxyycCzz", nil,
		},
		{"encoded parent", "twice=bB==1122", []edit{{"b", 1, 2, "x"}}, "twice=bB==11xx", nil},
		{"redirect destination", "link=(to=(b=1))", []edit{{"b", 0, 1, "x"}}, "link=(b=x)", nil},
		{"read-only parent", "readonly=(b=1)", []edit{{"b", 0, 1, "x"}}, "", ErrReadOnly},
		{"overlap in one node", "a=123", []edit{{"a", 0, 2, "x"}, {"a", 1, 3, "y"}}, "", ErrOverlap},
		{"overlap with parent", "a=(b=1)", []edit{{"a", 0, 3, "x"}, {"b", 0, 1, "y"}}, "", ErrOverlap},
		{"overlap with root", "a=1", []edit{{"", 0, 3, "x"}, {"a", 0, 1, "y"}}, "", ErrOverlap},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tree := New(tc.text, 0, &listParser{}, nil)
			var edits []Edit
			for _, e := range tc.edits {
				node := findNodeByName(tree, e.nodeName)
				edits = append(edits, Edit{Node: node, Start: e.start, End: e.end, Text: e.text})
			}
			actual, err := ApplyEdits(tree.Root, edits)
			if actual != tc.expected || !errors.Is(err, tc.expectedErr) {
				t.Errorf("Apply() = %q, %v; expected %q, %v", actual, err, tc.expected, tc.expectedErr)
			}
		})
	}
}

func TestVerbatimEditEncoding(t *testing.T) {
	tree := New("twice=aabb", 0, &listParser{}, nil)
	n := findNodeByName(tree, "twice")
	actual, _ := ApplyEdits(tree.Root, []Edit{{Node: n, Start: 1, End: 2, Text: "MASK", Verbatim: true}})
	if actual != "twice=aaMASK" {
		t.Error(actual)
	}
	tree = New("a=12", 0, &listParser{}, nil)
	n = findNodeByName(tree, "a")
	n.Encoding = Literal
	for _, c := range []struct {
		start          int
		text, expected string
	}{{0, "MASK", `a="MASK"`}, {1, "…", `a="1…"`}, {1, "7", "a=17"}} {
		t.Run(c.expected, func(t *testing.T) {
			actual, _ := ApplyEdits(tree.Root, []Edit{{Node: n, Start: c.start, End: 2, Text: c.text, Verbatim: true}})
			if actual != c.expected {
				t.Errorf("Apply() = %s, expected %s", actual, c.expected)
			}
		})
	}
}

func TestSortEditsMergesOverlaps(t *testing.T) {
	actual := SortEdits([]Edit{
		{Start: 5, End: 6, Text: "c"},
		{Start: 2, End: 5, Text: "b"},
		{Start: 0, End: 3, Text: "a"},
		{Start: 1, End: 2},
	})
	if text := Splice("0123456", actual); text != "ac6" {
		t.Error(text)
	}
}

func TestLocatorOffsetsInAnyOrder(t *testing.T) {
	tree := New("a=1,twice=bb==112233", 0, &listParser{}, nil)
	var locator Locator
	for _, c := range [][2]int{{0, 14}, {2, 18}, {1, 16}, {3, 20}} {
		if actual := locator.Offset(findNodeByName(tree, "b"), c[0]); actual != c[1] {
			t.Errorf("offset %d maps to %d, expected %d", c[0], actual, c[1])
		}
	}
}

type limitParser struct{}

func (limitParser) ResetBudget() {}

func (limitParser) ParseChildren(builder NodeBuilder) Format {
	builder.RecordRemovedEncoding(7)
	builder.RecordRemovedEncoding(7)
	builder.StopAtLimit(TooLarge, 1)
	builder.StopAtLimit(TooLarge, 3)
	return 1
}

func TestStopAtLimitKeepsEarliestOffset(t *testing.T) {
	tree := New("abcd", 0, limitParser{}, nil)
	if tree.Root.UnparsedLen() != 3 || !slices.Equal(tree.ExceededLimits, []LimitExceeded{{TooLarge, tree.Root, 1}}) ||
		!slices.Equal(tree.RemovedEncodings, []Format{7}) {
		t.Errorf("%d unparsed bytes: %+v", tree.Root.UnparsedLen(), tree)
	}
}

// Nodes account for most of the memory that parsing a link allocates.
func TestNodeSize(t *testing.T) {
	if size := unsafe.Sizeof(Node{}); size > 128 {
		t.Errorf("Node is %d bytes, expected at most 128", size)
	}
}
