package fakeslack

import (
	"errors"
	"maps"
	"slices"
	"time"
)

// A View is a modal or a Home tab.
type View struct {
	ID         string `json:"id,omitempty"`
	Type       string `json:"type"`
	Title      *Node  `json:"title,omitempty"`
	Submit     *Node  `json:"submit,omitempty"`
	Close      *Node  `json:"close,omitempty"`
	Blocks     []Node `json:"blocks"`
	Metadata   string `json:"private_metadata,omitempty"`
	CallbackID string `json:"callback_id,omitempty"`

	// Inputs contains the current value of each input, by block ID.
	Inputs     map[string]Input `json:"-"`
	submitting bool
}

// An Input is the current value of an input block.
type Input struct {
	Type            string `json:"type"`
	Value           string `json:"value,omitempty"`
	SelectedOption  *Node  `json:"selected_option,omitempty"`
	SelectedOptions []Node `json:"selected_options,omitempty"`
}

func (i Input) isEmpty() bool {
	return i.Value == "" && i.SelectedOption == nil && len(i.SelectedOptions) == 0
}

type trigger struct {
	issuedAt time.Time
	used     bool
	viewID   string // the ID of the view in which the interaction occurred
}

// maxModals is the maximum depth of the modal stack.
const maxModals = 3

func (s *workspace) callViewsMethod(method string, a arguments) (apiResponse, error) {
	v, err := CheckView(a.View)
	t := s.triggers[a.Trigger]
	switch {
	case err != nil:
	case (v.Type == "home") != (method == "views.publish"), HasElement(v.Blocks, s.options.RejectedElement):
		err = newAPIError("invalid_arguments")
	case method == "views.publish":
		v.ID = "V0HOME"
		s.recordChange(Change{Kind: Published, View: v})
	case method == "views.update" && s.findModal(a.ViewID) == nil:
		err = newAPIError("not_found")
	case method == "views.update":
		v = s.replaceView(s.findModal(a.ViewID), v, Updated)
	case t == nil:
		err = newAPIError("invalid_trigger_id")
	case t.used:
		err = newAPIError("exchanged_trigger_id")
	case time.Since(t.issuedAt) > s.options.AckTimeout:
		err = newAPIError("expired_trigger_id")
	case method == "views.push" && s.findModal(t.viewID) == nil:
		err = newAPIError("not_found")
	case method == "views.push" && len(s.modals) == maxModals:
		err = newAPIError("push_limit_reached")
	default:
		t.used = true
		if method == "views.open" {
			s.modals = nil
		}
		opened := &View{ID: s.nextID("V")}
		s.modals = append(s.modals, opened)
		v = s.replaceView(opened, v, Opened)
	}
	return apiResponse{View: &v}, err
}

// findModal returns the view in the modal stack with the given id, or nil.
func (s *workspace) findModal(id string) *View {
	for _, v := range s.modals {
		if v.ID == id {
			return v
		}
	}
	return nil
}

// replaceView replaces the content of target with v. An input with an unchanged block ID keeps its
// current value, regardless of its new initial value.
func (s *workspace) replaceView(target *View, v View, kind ChangeKind) View {
	v.ID = target.ID
	v.Inputs = map[string]Input{}
	for _, b := range v.Blocks {
		if current, ok := target.Inputs[b.BlockID]; ok {
			v.Inputs[b.BlockID] = current
		} else if e := b.Element; e != nil {
			v.Inputs[b.BlockID] = Input{e.Type, e.InitialValue, e.InitialOption, e.InitialOptions}
		}
	}
	*target = v
	s.recordChange(Change{Kind: kind, View: v})
	return v
}

// Modal returns the top view of the modal stack, and false if the stack is empty.
func (s *workspace) Modal() (View, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.modals) == 0 {
		return View{}, false
	}
	return *s.modals[len(s.modals)-1], true
}

// CloseModal closes all views of the modal stack, as the modal's × button does.
func (s *workspace) CloseModal() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeViews(len(s.modals))
}

// PopView closes the top view of the modal stack, as its Close button does.
func (s *workspace) PopView() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeViews(min(len(s.modals), 1))
}

func (s *workspace) closeViews(count int) {
	for range count {
		last := len(s.modals) - 1
		s.recordChange(Change{Kind: Closed, View: *s.modals[last]})
		s.modals = s.modals[:last]
	}
}

// ErrNoInput reports that the top view has no matching input, or that the input does not accept the value.
var ErrNoInput = errors.New("no such input")

// SetInput sets the input actionID of the top view to value. For a menu or radio buttons, value selects
// an option; for checkboxes, it toggles one.
func (s *workspace) SetInput(actionID, value string) error {
	return s.setInputFunc(value, func(e *Node) bool { return e.ActionID == actionID })
}

// ToggleCheckbox toggles option, one of the [Checkboxes] of the top view.
func (s *workspace) ToggleCheckbox(option Node) error {
	return s.setInputFunc(option.Value, func(e *Node) bool {
		return slices.ContainsFunc(e.Options, func(o Node) bool { return o.Value == option.Value })
	})
}

// setInputFunc sets the first input of the top view whose element satisfies matches. It acquires mu.
func (s *workspace) setInputFunc(value string, matches func(element *Node) bool) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if len(s.modals) == 0 {
		return ErrNoInput
	}
	modal := s.modals[len(s.modals)-1]
	i := slices.IndexFunc(modal.Blocks, func(b Node) bool { return b.Element != nil && matches(b.Element) })
	if i < 0 {
		return ErrNoInput
	}
	block := modal.Blocks[i]
	e := block.Element
	input := modal.Inputs[block.BlockID]
	hasValue := func(o Node) bool { return o.Value == value }
	option := slices.IndexFunc(e.Options, hasValue)
	switch {
	case e.Type == "plain_text_input" && (e.MaxLength == 0 || countUTF16(value) <= e.MaxLength):
		input.Value = value
	case option < 0:
		return ErrNoInput
	case e.Type != "checkboxes":
		input.SelectedOption = &e.Options[option]
	case slices.ContainsFunc(input.SelectedOptions, hasValue):
		input.SelectedOptions = slices.DeleteFunc(slices.Clone(input.SelectedOptions), hasValue)
	default:
		input.SelectedOptions = append(slices.Clip(input.SelectedOptions), e.Options[option])
	}
	modal.Inputs = maps.Clone(modal.Inputs) // Earlier copies of the view share the old map.
	modal.Inputs[block.BlockID] = input
	return nil
}

// viewPayload is a view as it appears in an interaction payload.
type viewPayload struct {
	View
	State struct {
		Values map[string]map[string]Input `json:"values"`
	} `json:"state"`
}

func (v View) newPayload() *viewPayload {
	p := &viewPayload{View: v}
	p.State.Values = map[string]map[string]Input{}
	for _, b := range v.Blocks {
		if b.Element != nil {
			p.State.Values[b.BlockID] = map[string]Input{b.Element.ActionID: v.Inputs[b.BlockID]}
		}
	}
	return p
}
