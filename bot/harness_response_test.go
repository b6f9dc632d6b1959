package bot_test

import (
	"encoding/json"
	"slices"
	"strings"

	"urlbot/internal/fakeslack"
)

// A response is the sequence of changes that the app made in Slack after a user action.
type response []fakeslack.Change

func (r response) last() (c fakeslack.Change) {
	if len(r) > 0 {
		c = r[len(r)-1]
	}
	return c
}

func (r response) blocks() []fakeslack.Node {
	return slices.Concat(r.last().Message.Blocks, r.last().View.Blocks)
}

func (r response) isPreview() bool {
	return r.last().Kind == fakeslack.Opened && r.last().View.CallbackID == "preview"
}

func (r response) findControl(id string) (fakeslack.Node, bool) {
	for control := range fakeslack.Controls(r.blocks()) {
		if control.ActionID == id {
			return control, true
		}
	}
	return fakeslack.Node{}, false
}

// actionIDs returns the action IDs of the controls in r, separated by spaces.
func (r response) actionIDs() string {
	var ids []string
	for control := range fakeslack.Controls(r.blocks()) {
		ids = append(ids, control.ActionID)
	}
	return strings.Join(ids, " ")
}

// output returns the text of the first code block.
func (r response) output() string {
	for _, b := range r.blocks() {
		if b.Type == "rich_text" && b.Elements[0].Type == "rich_text_preformatted" {
			return b.PlainText()
		}
	}
	return ""
}

// rows returns each table row, with its cells joined by " | ".
func (r response) rows() (rows []string) {
	for _, b := range r.blocks() {
		for _, row := range b.Rows {
			var cells []string
			for _, cell := range row {
				cells = append(cells, cell.PlainText())
			}
			rows = append(rows, strings.Join(cells, " | "))
		}
	}
	return rows
}

// text returns all text of the last change: its error, fallback text, blocks and table rows.
func (r response) text() string {
	lines := []string{r.last().Error, r.last().Message.Text}
	for _, b := range r.blocks() {
		lines = append(lines, b.PlainText())
	}
	return strings.Join(append(lines, r.rows()...), "\n")
}

func (r response) hasControl(id string) bool {
	_, found := r.findControl(id)
	return found
}

// textBeforeTable returns the text of the blocks in r, excluding table cells.
func (r response) textBeforeTable() (text string) {
	for _, block := range r.blocks() {
		text += block.PlainText() + "\n"
	}
	return text
}

// inspectedText returns the unescaped text in the value of the Inspect button, or "" if r has no such button.
func (r response) inspectedText() string {
	var state struct{ Text string }
	button, _ := r.findControl("inspect")
	_ = json.Unmarshal([]byte(button.Value), &state)
	return state.Text
}
