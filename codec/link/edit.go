package link

import (
	"errors"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
)

// An EditError is the reason why a link was left unchanged, with its line number. For example, its end is
// ambiguous, the surrounding syntax cannot represent the new link, or a name is ambiguous or inside a token.
// For an ambiguous name, Paths lists the matching parameters.
//
// An edit function returns its text even with an error, with all other links edited. If several links were
// rejected, the error joins one EditError for each, as [errors.Join] does.
type EditError = edit.Error

// A Pair is an unencoded name and value.
type Pair struct{ Name, Value string }

func (o Options) applyEdit(text string, job edit.Job) (string, error) {
	job.Options = parser.Options{Charset: o.Charset, ToLineEnd: o.Whole, ScaleLimits: true}
	job.URLPerLine = o.Whole
	content := strings.TrimPrefix(text, "\uFEFF")
	result := edit.NewEditor(job).Edit(lint.Analyze(content, job.Options, o.getRuleSet()))
	result.Text = text[:len(text)-len(content)] + result.Text
	var rejections []error
	for _, change := range result.Changes {
		if change.Kind == edit.Rejected {
			rejections = append(rejections, change.Err)
		}
	}
	if len(rejections) == 1 {
		return result.Text, rejections[0]
	}
	return result.Text, errors.Join(rejections...)
}

// Set assigns value to the parameter name in each link of text, or appends it to the query, and preserves
// every other byte. name matches top-level parameters first, then nested ones; "redirect_uri/tenant" is the
// path of a nested one, and "/name" matches only the top level. If the name is repeated, the first occurrence
// is set and the others are removed. A redirect URL is replaced by its destination.
func Set(text, name, value string, o Options) (string, error) {
	return o.applyEdit(text, edit.Job{Set: []edit.Pair{{Name: name, Value: value}}})
}

// Remove deletes every occurrence of the parameter name from each link of text. name matches as in [Set].
// A trailing "*" matches any suffix of a top-level name.
func Remove(text, name string, o Options) (string, error) {
	return o.applyEdit(text, edit.Job{Remove: []string{name}})
}

// Get returns the decoded value of the parameter name, which matches as in [Set], or "" if l has none.
func (l Link) Get(name string) (string, error) {
	matches, err := edit.Find(l.getNode(), nil, name)
	if err != nil {
		return "", err
	}
	if matches == nil {
		return "", nil
	}
	return matches[0].Value, nil
}

// Build returns base with pairs, encoded in mode, appended to its query. If base is empty, it returns only the query.
func Build(base string, pairs []Pair, mode codec.Mode) string {
	list := make([]edit.Pair, len(pairs))
	for i, pair := range pairs {
		list[i] = edit.Pair(pair)
	}
	return edit.Build(base, list, mode)
}

// Fix repairs the defects in text that have an unambiguous repair, such as double encoding or a raw space.
// A link at the start of a line extends to the end of that line if it has a query, or if the line ends
// in "name=value" or a file name.
func Fix(text string, o Options) (string, error) {
	return o.applyEdit(text, edit.Job{Fix: true})
}

// Clean returns text with each redirect URL replaced by its destination, and without tracking parameters.
func Clean(text string, o Options) (string, error) {
	return o.applyEdit(text, edit.Job{Clean: true})
}

// Defang returns text with each link rewritten as "hxxps://a[.]example/…".
func Defang(text string, o Options) (string, error) {
	return o.applyEdit(text, edit.Job{Defang: true})
}
