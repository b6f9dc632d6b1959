package blockkit

import (
	"strings"

	"github.com/slack-go/slack"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
)

// Action IDs of the link builder's inputs; that of a UTM input is its parameter name. Slack stores them in
// open modals, so they must not change.
const (
	BaseURLInputID = "base_url"
	PairsInputID   = "pairs"
)

// utmInputs lists the link builder's UTM inputs in display order.
var utmInputs = [...]struct {
	name  string
	label i18n.MessageID
}{
	{"utm_source", "form.utm_source.label"},
	{"utm_medium", "form.utm_medium.label"},
	{"utm_campaign", "form.utm_campaign.label"},
	{"utm_term", "form.utm_term.label"},
	{"utm_content", "form.utm_content.label"},
}

// ParseBuilder returns the request that the link builder's inputs describe. The first line of its text is the base
// URL. The free pairs are appended, so a name may repeat. A UTM input replaces a top-level parameter of that name.
func ParseBuilder(state slack.ViewState) engine.Request {
	inputs := indexInputs(state)
	baseURL := addDefaultScheme(strings.TrimSpace(inputs[BaseURLInputID].Value))
	request := engine.Request{Op: engine.Decode, Text: baseURL + "\n" + inputs[PairsInputID].Value}
	request.Pairs = true
	for _, utm := range utmInputs {
		if value := strings.TrimSpace(inputs[utm.name].Value); value != "" {
			request.Set = append(request.Set, "/"+utm.name+"="+value)
		}
	}
	return request
}

// addDefaultScheme prepends "https://" if baseURL starts with a domain name, so that the result is clickable.
// It does not if the result would exceed the length of the input that displays it.
func addDefaultScheme(baseURL string) string {
	hostEnd := strings.IndexAny(baseURL+"/", ":/?#@= ")
	hasDomain := strings.Contains(baseURL[:hostEnd], ".") && !strings.HasPrefix(baseURL[hostEnd:], ":/")
	if url := "https://" + baseURL; hasDomain && isWithinLength(url, maxInputLength) {
		return url
	}
	return baseURL
}

// renderBuilderInputs is the inverse of [ParseBuilder].
func (f *Form) renderBuilderInputs() []slack.Block {
	baseURL, pairs, _ := strings.Cut(f.Request.Text, "\n")
	baseURLBlock := f.renderInput(BaseURLInputID, "form.base_url.label", newTextInput(BaseURLInputID, baseURL))
	baseURLBlock.Hint = f.renderLabel("form.base_url.hint")
	blocks := []slack.Block{baseURLBlock}
	for _, utm := range utmInputs {
		element := newTextInput(utm.name, "")
		for _, pair := range f.Request.Set {
			if value, ok := strings.CutPrefix(pair, "/"+utm.name+"="); ok {
				element.InitialValue = value
			}
		}
		blocks = append(blocks, f.renderInput(utm.name, utm.label, element).WithOptional(true))
	}
	pairsBlock := f.renderInput(PairsInputID, "form.pairs.label", newTextInput(PairsInputID, pairs).WithMultiline(true))
	pairsBlock.Hint = f.renderLabel("form.pairs.hint")
	return append(blocks, pairsBlock.WithOptional(true))
}
