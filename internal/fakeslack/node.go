package fakeslack

import (
	"bytes"
	"encoding/json"
)

// A Node is a Block Kit block, element or text object. Decoding rejects any field that is not declared here.
type Node struct {
	Type     string   `json:"type,omitempty"`
	BlockID  string   `json:"block_id,omitempty"`
	ActionID string   `json:"action_id,omitempty"`
	Text     *Text    `json:"text,omitempty"`
	Emoji    *bool    `json:"emoji,omitempty"`
	Verbatim bool     `json:"verbatim,omitempty"`
	Style    *Style   `json:"style,omitempty"`
	Border   *int     `json:"border,omitempty"`
	URL      string   `json:"url,omitempty"`
	User     string   `json:"user_id,omitempty"`
	Value    string   `json:"value,omitempty"`
	Confirm  *Confirm `json:"confirm,omitempty"`
	Elements []Node   `json:"elements,omitempty"`
	Fields   []Node   `json:"fields,omitempty"`
	Rows     [][]Node `json:"rows,omitempty"`
	Columns  []struct {
		Align   string `json:"align"`
		Wrapped bool   `json:"is_wrapped"`
	} `json:"column_settings,omitempty"`

	Timestamp *int64 `json:"timestamp,omitempty"` // of a date
	Format    string `json:"format,omitempty"`
	Fallback  string `json:"fallback,omitempty"`

	Label          *Node  `json:"label,omitempty"`
	Hint           *Node  `json:"hint,omitempty"`
	Element        *Node  `json:"element,omitempty"`
	Optional       bool   `json:"optional,omitempty"`
	Placeholder    *Node  `json:"placeholder,omitempty"`
	Description    *Node  `json:"description,omitempty"`
	Multiline      bool   `json:"multiline,omitempty"`
	MaxLength      int    `json:"max_length,omitempty"`
	InitialValue   string `json:"initial_value,omitempty"`
	Options        []Node `json:"options,omitempty"`
	InitialOption  *Node  `json:"initial_option,omitempty"`
	InitialOptions []Node `json:"initial_options,omitempty"`
}

// A Confirm is the confirmation dialog of a button.
type Confirm struct {
	Title   *Node  `json:"title"`
	Text    *Node  `json:"text"`
	Confirm *Node  `json:"confirm"`
	Deny    *Node  `json:"deny"`
	Style   string `json:"style,omitempty"`
}

// A Style is a "style" field: an object on a text element, a string on a button.
type Style struct {
	Bold   bool   `json:"bold,omitempty"`
	Italic bool   `json:"italic,omitempty"`
	Code   bool   `json:"code,omitempty"`
	Button string `json:"-"` // "primary" or "danger"
}

// textStyle is a Style without its JSON methods.
type textStyle Style

// UnmarshalJSON accepts an object or a string.
func (s *Style) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &s.Button)
	}
	return decodeStrictly(data, (*textStyle)(s))
}

// MarshalJSON returns a string for a button style, and an object otherwise.
func (s *Style) MarshalJSON() ([]byte, error) {
	if s.Button != "" {
		return marshalJSON(s.Button), nil
	}
	return marshalJSON((*textStyle)(s)), nil
}

// A Text is a "text" field: a string or a text object.
type Text struct {
	String string
	Object *Node
}

// UnmarshalJSON accepts a string or an object.
func (t *Text) UnmarshalJSON(data []byte) error {
	if data[0] == '"' {
		return json.Unmarshal(data, &t.String)
	}
	return decodeStrictly(data, &t.Object)
}

// MarshalJSON returns Object if it is set, and String otherwise.
func (t *Text) MarshalJSON() ([]byte, error) {
	if t.Object != nil {
		return marshalJSON(t.Object), nil
	}
	return marshalJSON(t.String), nil
}

func decodeStrictly[T any](data []byte, into *T) error {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(into)
}

// marshalJSON returns value as compact JSON without HTML escaping, as Slack does.
func marshalJSON[T any](value T) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // Encoding this package's types cannot fail.
	return bytes.TrimSpace(out.Bytes())
}
