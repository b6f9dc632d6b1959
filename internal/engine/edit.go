package engine

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"urlbot/internal/link/edit"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/report"
)

// An editor applies the edit options of a request to one text after another.
type editor struct {
	config *config
	*edit.Editor
}

func newEditor(c *config) editor {
	job := edit.Job{
		ParamList:  c.ParamList,
		Fix:        c.Fix,
		Clean:      c.Clean,
		Remove:     c.Remove,
		Defang:     c.Defang,
		Mask:       c.Mask,
		Mode:       c.addKeepFlag(c.mode),
		Options:    c.parseOptions,
		Stream:     c.Stream,
		URLPerLine: c.Whole,
		InElement:  c.InElement,
		ForceGC:    true,
	}
	for _, pair := range c.Set {
		name, value, _ := strings.Cut(pair, "=")
		job.Set = append(job.Set, edit.Pair{Name: name, Value: value})
	}
	return editor{config: c, Editor: edit.NewEditor(job)}
}

// applyEdits edits original, which starts at firstLine. With --pairs, it first builds a link from the lines.
// An error is an [*edit.Error] or a [*RequestError]. The next call overwrites the changes in the result.
func (e editor) applyEdits(original *lint.Analysis, firstLine int) (edit.Result, error) {
	if e.config.Pairs {
		link, err := buildLink(e.config, original.Root.Value)
		if err != nil {
			return edit.Result{}, err
		}
		original = e.config.analyze(link)
	}
	result := e.Edit(original)
	hasLineNumbers := e.config.getErrorLine(original.Root.Value, firstLine) > 0
	for _, change := range result.Changes {
		if change.Kind != edit.Rejected {
			continue
		}
		if e.config.ParamList != "" { // An error keeps the list in the form, where the user can correct it.
			return edit.Result{}, change.Err
		}
		change.Err.Line += firstLine - 1
		if !hasLineNumbers {
			change.Err.Line = 0
		}
	}
	return result, nil
}

// buildLink returns the output of --pairs for text.
func buildLink(c *config, text string) (string, error) {
	base, pairs, err := edit.ParsePairs(text)
	if jsonErr, ok := errors.AsType[*edit.JSONError](err); ok {
		return "", &RequestError{Code: "request_error.invalid_json", Count: jsonErr.Line}
	}
	err = cmp.Or(err, c.checkEncodable(base[urlscan.Split(base).PathOffset:], 0))
	for i := 0; err == nil && i < len(pairs); i++ {
		err = c.checkEncodable(pairs[i].Name+pairs[i].Value, 0)
	}
	if err != nil {
		return "", err
	}
	return edit.BuildInCharset(base, pairs, c.addKeepFlag(c.mode), c.charset), nil
}

// editText applies the request's edits to original, and returns the analysis of the result. If the request
// has no edit options, it returns original, and an error if that is to be encoded and cannot be.
func editText(c *config, original *lint.Analysis) (*lint.Analysis, []edit.Change, error) {
	if text := original.Root.Value; c.job == report.Encoding {
		return original, nil, c.checkEncodable(text, c.getErrorLine(text, c.FirstLine))
	}
	if c.job != report.Editing {
		return original, nil, nil
	}
	e := newEditor(c)
	result, err := e.applyEdits(original, c.FirstLine)
	if err != nil {
		return nil, nil, err
	}
	return e.Analysis(), result.Changes, nil
}

// editRecords applies the request's edits to each of c.Records, and returns the analysis of the joined results.
func editRecords(c *config) (*lint.Analysis, []edit.Change, error) {
	var texts []string
	var changes []edit.Change
	e := newEditor(c)
	for _, record := range c.Records {
		text := c.normalizeText(record.Text)
		if c.job == report.Encoding {
			if err := c.checkEncodable(text, record.Line); err != nil {
				return nil, nil, err
			}
		}
		if c.job == report.Editing {
			result, err := e.applyEdits(c.analyze(text), record.Line)
			if err != nil {
				return nil, nil, err
			}
			text, changes = result.Text, append(changes, result.Changes...)
		}
		texts = append(texts, text)
	}
	options := c.parseOptions
	options.Lines, options.ScaleLimits = true, len(texts) > 1
	return lint.Analyze(strings.Join(texts, "\n"), options, c.Rules), changes, nil
}

func breaksSignature(changes []edit.Change) bool {
	return slices.ContainsFunc(changes, func(change edit.Change) bool {
		return change.Kind == edit.SignatureInvalidated
	})
}

// formatParamList returns the editable parameter list of analysis, or "" unless its text is a single link.
func formatParamList(c *config, analysis *lint.Analysis) string {
	const maxNodeCount = 2_000 // more lines than a user can edit in a form
	links := analysis.Links()
	isSingleLink := len(links) == 1 && links[0].Raw() == strings.TrimSpace(analysis.Root.Value)
	if !isSingleLink || c.job == report.Encoding || c.Charset != "" || c.Get != nil {
		return ""
	}
	if len(analysis.Nodes()) > maxNodeCount {
		return ""
	}
	return edit.FormatParamList(links[0])
}
