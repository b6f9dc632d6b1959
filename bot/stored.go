package bot

import (
	"encoding/json"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
)

// formatVersion is the version of the JSON in button values and modal metadata. Slack stores that
// JSON across restarts and upgrades, so keys may be added to the types below but never renamed.
const formatVersion = 1

// A buttonState is the value of a button on a private response: the request that produced the
// response. The button's action ID determines what is done with it.
type buttonState struct {
	Version       int      `json:"v"`
	ThreadTS      string   `json:"thread,omitempty"`   // the thread that Share posts to
	SharerID      string   `json:"sharer,omitempty"`   // set only when a removeButtonState is parsed
	IsFromMessage bool     `json:"seen,omitempty"`     // see [engine.Sharing]
	Selected      []string `json:"ticked,omitempty"`   // the selection of a preview that could not be posted
	DisableLinks  bool     `json:"no_links,omitempty"` // see [session]
	storedRequest
}

// A removeButtonState is the value of the Remove button on a shared message. Every member's client
// receives it, so it must not contain the request. It is parsed as a buttonState.
type removeButtonState struct {
	Version  int       `json:"v"`
	SharerID string    `json:"sharer"`
	Lang     i18n.Lang `json:"lang"`
}

// A session identifies the conversation of a request, and the state of its form. It is the
// private_metadata of a modal, because interactions with a modal do not identify the conversation.
type session struct {
	Version     int       `json:"v"`
	Channel     string    `json:"channel,omitempty"`
	ThreadTS    string    `json:"thread,omitempty"`
	ResponseURL string    `json:"response_url,omitempty"`
	Lang        i18n.Lang `json:"lang,omitempty"`
	// IsDirect is set in a DM or a group DM, to which the app cannot be invited.
	IsDirect bool `json:"direct,omitempty"`
	// DisableLinks is set if the text is from a shared message in which it was not clickable, for example
	// because it is redacted.
	DisableLinks bool `json:"no_links,omitempty"`

	InForm              bool `json:"form,omitempty"`
	Generation          int  `json:"generation,omitempty"` // see [blockkit.Form]
	ShowAdvancedOptions bool `json:"options,omitempty"`
	// IsBuilder is set if the form is the link builder.
	IsBuilder bool `json:"builder,omitempty"`
	// EditedLink is the link whose parameter list is being edited, or its key in the overflowCache.
	EditedLink string `json:"link,omitempty"`
	// Tainted disables sharing, because an earlier input contained a secret that may be
	// undetectable now that it has been decoded or split.
	Tainted bool `json:"tainted,omitempty"`
	// VisibleIDs has the digests of the IDs in the message that the form was opened from; see [engine.Sharing].
	VisibleIDs []string `json:"ids,omitempty"`
}

// A previewState is the private_metadata of a share preview. It contains the context of the click
// on Share, so that any replica can post the message, even after a restart.
type previewState struct {
	session
	Request       storedRequest `json:"request"`
	IsFromMessage bool          `json:"seen,omitempty"`
	SourceID      string        `json:"clicked"`         // the message or view that contains the Share button
	IsFromModal   bool          `json:"modal,omitempty"` // SourceID is the modal beneath the preview
}

// A storedRequest is the serialized form of an [engine.Request].
type storedRequest struct {
	Op         engine.Op     `json:"op"`
	Mode       engine.Mode   `json:"mode,omitempty"`
	Keep       bool          `json:"keep,omitempty"`
	Plus       bool          `json:"plus,omitempty"`
	Repeat     bool          `json:"repeat,omitempty"`
	Again      int           `json:"again,omitempty"`
	KeepPlus   bool          `json:"keep_plus,omitempty"`
	Diff       bool          `json:"diff,omitempty"`
	Whole      bool          `json:"whole,omitempty"`
	Charset    string        `json:"charset,omitempty"`
	Lang       i18n.Lang     `json:"lang,omitempty"`
	Composed   bool          `json:"composed,omitempty"`
	LateOption bool          `json:"late,omitempty"`
	Labels     []storedLabel `json:"labels,omitempty"`
	Text       string        `json:"text"`
	Set        []string      `json:"set,omitempty"`
	Remove     []string      `json:"remove,omitempty"`
	Get        []string      `json:"get,omitempty"`
	Pairs      bool          `json:"pairs,omitempty"`
	Fix        bool          `json:"fix,omitempty"`
	Clean      bool          `json:"clean,omitempty"`
	Defang     bool          `json:"defang,omitempty"`
	Mask       bool          `json:"mask,omitempty"`
	ParamList  string        `json:"outline,omitempty"`
}

// A storedLabel is the serialized form of an [engine.MisleadingLinkText].
type storedLabel struct {
	Shown  string `json:"shown"`
	Actual string `json:"actual"`
}

func newStoredRequest(request engine.Request) storedRequest {
	stored := storedRequest{
		Op:         request.Op,
		Mode:       request.Mode,
		Keep:       request.KeepEscapes,
		Plus:       request.Plus,
		Repeat:     request.Repeat,
		Again:      request.ExtraLayerCount,
		KeepPlus:   request.KeepPlus,
		Diff:       request.Diff,
		Whole:      request.Whole,
		Charset:    request.Charset,
		Lang:       request.Lang,
		Composed:   request.Composed,
		LateOption: request.LateOption,
		Text:       request.Text,
		Set:        request.Set,
		Remove:     request.Remove,
		Get:        request.Get,
		Pairs:      request.Pairs,
		Fix:        request.Fix,
		Clean:      request.Clean,
		Defang:     request.Defang,
		Mask:       request.Mask,
		ParamList:  request.ParamList,
	}
	for _, label := range request.Labels {
		stored.Labels = append(stored.Labels, storedLabel(label))
	}
	return stored
}

func (s *storedRequest) toRequest() engine.Request {
	request := engine.Request{
		Op:            s.Op,
		EncodeOptions: engine.EncodeOptions{Mode: s.Mode, KeepEscapes: s.Keep},
		DecodeOptions: engine.DecodeOptions{
			Plus: s.Plus, Repeat: s.Repeat, ExtraLayerCount: s.Again, KeepPlus: s.KeepPlus,
		},
		Diff:       s.Diff,
		Whole:      s.Whole,
		Charset:    s.Charset,
		Lang:       s.Lang,
		Composed:   s.Composed,
		LateOption: s.LateOption,
		Text:       s.Text,
		EditOptions: engine.EditOptions{
			Set:       s.Set,
			Remove:    s.Remove,
			Get:       s.Get,
			Pairs:     s.Pairs,
			Fix:       s.Fix,
			Clean:     s.Clean,
			Defang:    s.Defang,
			Mask:      s.Mask,
			ParamList: s.ParamList,
		},
	}
	for _, label := range s.Labels {
		request.Labels = append(request.Labels, engine.MisleadingLinkText(label))
	}
	return request
}

// marshalJSON serializes value with "&", "<" and ">" as \u escapes, because Slack may return those
// characters as HTML entities.
func marshalJSON[T any](value T) string {
	data, _ := json.Marshal(value) // Marshaling this package's types cannot fail.
	return string(data)
}

// marshalButtonState returns the button value for request in the context of inv.
func marshalButtonState(inv *invocation, request engine.Request) string {
	return marshalJSON(buttonState{
		Version:       formatVersion,
		ThreadTS:      inv.session.ThreadTS,
		IsFromMessage: inv.sharing.IsFromMessage,
		Selected:      inv.sharing.Selected,
		DisableLinks:  inv.session.DisableLinks,
		storedRequest: newStoredRequest(request),
	})
}

// parseButtonState reports false if value is malformed or has an unsupported version.
func parseButtonState(value string) (state buttonState, ok bool) {
	err := json.Unmarshal([]byte(value), &state)
	return state, err == nil && state.Version == formatVersion
}

// parsePreviewState reports false if metadata is malformed or has an unsupported version.
func parsePreviewState(metadata string) (state previewState, ok bool) {
	err := json.Unmarshal([]byte(metadata), &state)
	return state, err == nil && state.Version == formatVersion
}

// parseSession returns the zero session, which disables sharing, if metadata is malformed or has
// an unsupported version.
func parseSession(metadata string) session {
	var parsed session
	err := json.Unmarshal([]byte(metadata), &parsed)
	if err != nil || parsed.Version != formatVersion {
		return session{}
	}
	return parsed
}
