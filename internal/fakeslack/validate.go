package fakeslack

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf16"
)

// A apiError is a Slack error code, with a description of the violated constraint.
type apiError struct{ code, reason string }

func (r *apiError) Error() string { return strings.TrimSpace(r.code + " " + r.reason) }

func newAPIError(code string) error { return &apiError{code: code} }

func getErrorCode(err error) string {
	if r, ok := errors.AsType[*apiError](err); ok {
		return r.code
	}
	return "invalid_arguments"
}

// The size limit for the blocks of chat.postMessage is undocumented. Apps have reported limits from
// 11,300 to 13,200 characters; maxMessageBytes is the recommended budget.
const (
	maxMessageBytes = 12_000
	maxViewBytes    = 250_000
)

// CheckMessage parses the blocks of a message, and returns an error if Slack would reject them.
func CheckMessage(data []byte) ([]Node, error) {
	blocks, err := CheckResponse(data)
	if err == nil && len(data) > maxMessageBytes && len(marshalJSON(blocks)) > maxMessageBytes {
		return nil, newAPIError("msg_blocks_too_long")
	}
	return blocks, err
}

// CheckResponse is like [CheckMessage] without maxMessageBytes, which reportedly does not apply to a response_url.
func CheckResponse(data []byte) ([]Node, error) {
	var blocks []Node
	if err := decodeStrictly(data, &blocks); err != nil {
		return nil, &apiError{"invalid_blocks_format", err.Error()}
	}
	c := validator{code: "invalid_blocks", surface: "message"}
	c.checkBlocks(blocks, 50)
	if c.tableCount > 1 {
		return nil, &apiError{"invalid_attachments", "only_one_table_allowed"}
	}
	return blocks, c.err
}

// CheckView parses a modal or a Home tab, and returns an error if Slack would reject it.
func CheckView(data []byte) (View, error) {
	var v View
	if len(data) > maxViewBytes {
		return v, newAPIError("view_too_large")
	}
	if err := decodeStrictly(data, &v); err != nil {
		return v, &apiError{"invalid_arguments", err.Error()}
	}
	c := validator{code: "invalid_arguments", surface: v.Type}
	c.require(v.Type == "modal" || v.Type == "home", "view type must be modal or home")
	c.checkPlainText(v.Title, 24, v.Type == "modal")
	c.checkPlainText(v.Submit, 24, slices.ContainsFunc(v.Blocks, func(b Node) bool { return b.Type == "input" }))
	c.checkPlainText(v.Close, 24, false)
	c.checkLength("private_metadata", v.Metadata, 0, 3000)
	c.checkLength("callback_id", v.CallbackID, 0, 255)
	c.checkBlocks(v.Blocks, 100)
	return v, c.err
}

// A validator checks Block Kit constraints, and stores the first violation in err.
type validator struct {
	code, surface string
	tableCount    int
	err           error
}

func (c *validator) require(ok bool, rule string) {
	if !ok && c.err == nil {
		c.err = &apiError{c.code, rule}
	}
}

func (c *validator) checkRange(field string, n, minimum, maximum int) {
	if n < minimum || n > maximum {
		c.require(false, fmt.Sprintf("%s: %d is outside the range %d to %d", field, n, minimum, maximum))
	}
}

// countUTF16 returns the length of s in UTF-16 code units, the unit of Slack's limits.
func countUTF16(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

func (c *validator) checkLength(field, s string, minimum, maximum int) {
	c.checkRange(field, countUTF16(s), minimum, maximum)
}

func (c *validator) checkUnique(field string, nodes []Node, getID func(Node) string) {
	seen := map[string]bool{}
	for _, n := range nodes {
		c.checkLength(field, getID(n), 0, 255)
		c.require(!seen[getID(n)], field+" is repeated")
		seen[getID(n)] = getID(n) != ""
	}
}

func (c *validator) checkText(n *Node, maximum int) {
	c.require(n != nil && (n.Type == "plain_text" || n.Type == "mrkdwn" && n.Emoji == nil), "a text object is required")
	c.checkLength("text", n.PlainText(), 1, maximum)
}

func (c *validator) checkPlainText(n *Node, maximum int, required bool) {
	if n != nil || required {
		c.require(n != nil && n.Type == "plain_text", "plain_text is required")
		c.checkText(n, maximum)
	}
}

func getTextObject(n Node) *Node { return cmp.Or(n.Text, &Text{}).Object }

func (c *validator) checkBlocks(blocks []Node, maximum int) {
	c.checkRange("blocks", len(blocks), 0, maximum)
	c.checkUnique("block_id", blocks, func(n Node) string { return n.BlockID })
	for _, b := range blocks {
		switch b.Type {
		case "divider":
		case "header":
			c.checkPlainText(getTextObject(b), 150, true)
		case "section":
			c.checkRange("fields", len(b.Fields), 0, 10)
			if b.Fields == nil || b.Text != nil {
				c.checkText(getTextObject(b), 3000)
			}
			for _, field := range b.Fields {
				c.checkText(&field, 2000)
			}
		case "context":
			c.checkRange("context elements", len(b.Elements), 1, 10)
			for _, e := range b.Elements {
				c.checkText(&e, 3000)
			}
		case "actions":
			c.checkRange("actions", len(b.Elements), 1, 25)
			c.checkUnique("action_id", b.Elements, func(n Node) string { return n.ActionID })
			for _, e := range b.Elements {
				c.require(e.Type != "plain_text_input", "a text input needs an input block")
				c.checkControl(e)
			}
		case "input":
			c.checkPlainText(b.Label, 2000, true)
			c.checkPlainText(b.Hint, 2000, false)
			c.checkControl(*cmp.Or(b.Element, &Node{}))
		case "rich_text":
			c.checkRichText(b)
		case "table":
			c.checkTable(b)
		default:
			c.require(false, "unknown block")
		}
	}
}

func (c *validator) checkControl(e Node) {
	c.checkPlainText(e.Placeholder, 150, false)
	if e.Confirm != nil {
		c.checkConfirm(e.Confirm)
	}
	switch e.Type {
	case "button":
		if e.Style != nil {
			c.checkButtonStyle(e.Style.Button)
		}
		c.checkPlainText(getTextObject(e), 75, true)
		c.checkLength("value", e.Value, 0, 2000)
		c.checkLength("url", e.URL, 0, 3000)
	case "plain_text_input":
		c.checkRange("max_length", e.MaxLength, 0, 3000)
		c.checkLength("initial_value", e.InitialValue, 0, cmp.Or(e.MaxLength, 3000))
	case "static_select":
		c.checkOptions(e, 100)
	case "checkboxes", "radio_buttons":
		c.checkOptions(e, 10)
	default:
		c.require(false, "unknown element")
	}
}

func (c *validator) checkButtonStyle(style string) {
	c.require(style == "primary" || style == "danger", "button style must be primary or danger")
}

func (c *validator) checkConfirm(dialog *Confirm) {
	c.checkPlainText(dialog.Title, 100, true)
	c.checkText(dialog.Text, 300)
	c.checkPlainText(dialog.Confirm, 30, true)
	c.checkPlainText(dialog.Deny, 30, true)
	if dialog.Style != "" {
		c.checkButtonStyle(dialog.Style)
	}
}

func (c *validator) checkOptions(e Node, maximum int) {
	c.checkRange("options", len(e.Options), 1, maximum)
	c.checkUnique("option value", e.Options, func(o Node) string { return o.Value })
	for _, o := range e.Options {
		c.checkText(getTextObject(o), 75)
		c.checkPlainText(o.Description, 75, false)
		c.checkLength("option value", o.Value, 1, 75)
	}
	if e.InitialOption != nil {
		e.InitialOptions = []Node{*e.InitialOption}
	}
	for _, initial := range e.InitialOptions {
		isInitial := func(o Node) bool { return string(marshalJSON(o)) == string(marshalJSON(initial)) }
		c.require(slices.ContainsFunc(e.Options, isInitial), "an initial option must equal one of the options")
	}
}

var richTextTypes = []string{"rich_text_section", "rich_text_preformatted", "rich_text_quote"}

func (c *validator) checkRichText(b Node) {
	c.require(len(b.Elements) > 0, "rich_text is empty")
	for _, part := range b.Elements {
		c.require(slices.Contains(richTextTypes, part.Type), "unknown rich_text element type "+part.Type)
		c.require(len(part.Elements) > 0, "a part of rich_text is empty")
		for _, e := range part.Elements {
			c.checkInline(e, part.Type == "rich_text_preformatted")
			c.require(e.PlainText() != "" && getTextObject(e) == nil, "a text element is empty")
			c.require(e.Style == nil || e.Style.Button == "", "text style must be an object")
		}
	}
}

func (c *validator) checkInline(e Node, isPreformatted bool) {
	c.require(e.Type == "text" || e.Type == "link" || !isPreformatted, "preformatted text allows only text and link")
	switch e.Type {
	case "text", "user":
		c.require(e.URL == "", "only a link has a url")
	case "link": // Slack documents no limit here, so use that of a button's url.
		c.checkLength("url", e.URL, 1, 3000)
		c.require(strings.Contains(e.URL, ":") && !strings.ContainsAny(e.URL, " \t\n<>|"), "invalid link url")
	case "date":
		c.require(e.Timestamp != nil, "a date needs a timestamp")
		c.checkDateFormat(e.Format)
	default:
		c.require(false, "unknown inline element type "+e.Type)
	}
}

var dateTokens = []string{
	"day_divider_pretty", "date_num", "date_slash", "date_long", "date_long_full", "date_long_pretty",
	"date", "date_pretty", "date_short", "date_short_pretty", "time", "time_secs", "ago",
}

func (c *validator) checkDateFormat(format string) {
	c.require(format != "", "a date needs a format")
	for _, segment := range strings.Split(format, "{")[1:] {
		token, _, _ := strings.Cut(segment, "}")
		c.require(slices.Contains(dateTokens, token), "unknown token in a date's format")
	}
}

func (c *validator) checkTable(b Node) {
	c.tableCount++
	c.require(c.surface == "message", "a table is allowed only in a message")
	c.checkRange("rows", len(b.Rows), 1, 100)
	total := 0
	for _, row := range b.Rows {
		c.checkRange("columns", len(row), 1, 20)
		for _, cell := range row {
			if cell.Type == "rich_text" {
				c.checkRichText(cell)
			} else {
				isRaw := cell.Type == "raw_text" || cell.Type == "raw_number"
				c.require(isRaw && cell.PlainText() != "", "a cell is empty or has an unknown type")
			}
			total += countUTF16(cell.PlainText())
		}
	}
	c.checkRange("characters in a table", total, 0, 10_000)
}
