package edit

import (
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
)

// defangLinks makes each link unclickable, including those that another operation rejected. It
// deletes no data, so it needs no boundary checks.
func (e *Editor) defangLinks() {
	e.beginPass()
	defer e.endPass()
	var edits []syntax.Edit
	for _, link := range e.findLinks() {
		for _, edit := range parser.DefangEdits(link.Value) {
			edit.Node, edit.Verbatim = link, true
			edits = append(edits, edit)
		}
	}
	text, _ := syntax.ApplyEdits(e.Analysis().Root, edits) // These links are never inside a read-only value.
	// A scheme can also occur outside the detected links, for example in a header or a cookie.
	e.setText(syntax.Splice(text, parser.DefangSchemes(text)))
}
