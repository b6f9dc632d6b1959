package message

import "encoding/json"

// A node is any block or element. It declares the fields of every type that can contain text or a URL.
type node struct {
	Type string    `json:"type"`
	Text textField `json:"text"`
	URL  string    `json:"url"`

	// Fields of inline rich text elements.
	Style     inlineStyle `json:"style"`
	Truncated bool        `json:"truncated"`
	Name      textField   `json:"name"`
	Unicode   string      `json:"unicode"`
	User      string      `json:"user_id"`
	Usergroup string      `json:"usergroup_id"`
	Team      string      `json:"team_id"`
	Channel   string      `json:"channel_id"`
	Range     string      `json:"range"`
	Value     textField   `json:"value"`
	Timestamp textField   `json:"timestamp"`
	Fallback  textField   `json:"fallback"`

	// Other text and URL fields of blocks.
	Title       textField `json:"title"`
	Subtitle    textField `json:"subtitle"`
	Caption     textField `json:"caption"`
	Body        textField `json:"body"`
	Description textField `json:"description"`
	Subtext     textField `json:"subtext"`
	TitleURL    string    `json:"title_url"`
	ImageURL    string    `json:"image_url"`
	VideoURL    string    `json:"video_url"`
	AuthURL     string    `json:"auth_url"`
	Call        struct {
		V1 struct {
			JoinURL string `json:"join_url"`
		} `json:"v1"`
	} `json:"call"`

	// Nested nodes.
	RichTitle *node      `json:"rich_text_title"`
	HeroImage *node      `json:"hero_image"`
	Elements  []node     `json:"elements"`
	Fields    []node     `json:"fields"`
	Children  []node     `json:"child_blocks"`
	Tasks     []node     `json:"tasks"`
	Rows      []tableRow `json:"rows"`
	Block     *node      `json:"block"`
	Details   *node      `json:"details"`
	Output    *node      `json:"output"`
	Sources   []node     `json:"sources"`
	Element   *node      `json:"element"`
	Accessory *node      `json:"accessory"`
	Actions   []node     `json:"actions"`
	Options   []node     `json:"options"`
}

// A textField is a value that Slack sends as a string, a number or a text object, depending on the
// block type. Any other JSON value unmarshals as empty text.
type textField struct {
	text     string
	isMrkdwn bool
}

func (t *textField) UnmarshalJSON(data []byte) error {
	switch data[0] {
	case '"':
		return json.Unmarshal(data, &t.text)
	case '{':
		var object struct{ Type, Text string }
		// Returning an error would abort unmarshaling the entire message.
		_ = json.Unmarshal(data, &object)
		t.text = object.Text
		t.isMrkdwn = object.Type == "mrkdwn"
	default:
		var number json.Number
		_ = json.Unmarshal(data, &number)
		t.text = number.String()
	}
	return nil
}

// An inlineStyle is the style object of an inline element. Lists and buttons use the same key for a
// string, which is ignored.
type inlineStyle struct{ isCode bool }

func (s *inlineStyle) UnmarshalJSON(data []byte) error {
	var object struct{ Code bool }
	_ = json.Unmarshal(data, &object)
	s.isCode = object.Code
	return nil
}

// A tableRow is a JSON array of cells in a table block, or an object with "items" in a layout block.
// A null cell unmarshals as an empty node.
type tableRow struct {
	Cells []node `json:"items"`
}

func (r *tableRow) UnmarshalJSON(data []byte) error {
	// A value of an unexpected type is skipped, and the rest is still decoded.
	if data[0] == '[' {
		_ = json.Unmarshal(data, &r.Cells)
		return nil
	}
	type layoutRow tableRow // This type has no UnmarshalJSON method, which prevents infinite recursion.
	_ = json.Unmarshal(data, (*layoutRow)(r))
	return nil
}
