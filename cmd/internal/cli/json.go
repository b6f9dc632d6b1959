package cli

import (
	"encoding/json"
	"fmt"
	"slices"
	"time"
	"unicode/utf8"

	"urlbot/codec"
	"urlbot/internal/engine"
	"urlbot/internal/link/diff"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// These types define the format of --json, which docs/reference.md specifies.
type (
	jsonValue struct {
		Output   string            `json:"output"`
		Outputs  *jsonOutputs      `json:"outputs,omitempty"`
		Layers   *int              `json:"layers,omitempty"`
		Summary  string            `json:"summary,omitempty"`
		Changes  []string          `json:"changes,omitempty"`
		Warnings []jsonWarning     `json:"warnings,omitempty"`
		Links    []jsonLink        `json:"links,omitempty"`
		Params   []jsonParam       `json:"params,omitempty"`
		Diff     *[]jsonDifference `json:"diff,omitempty"`
	}
	jsonOutputs struct {
		Component string `json:"component"`
		Strict    string `json:"strict"`
		Form      string `json:"form"`
		FullURL   string `json:"url"`
	}
	jsonWarning struct {
		Code    codec.Code `json:"code"`
		Line    int        `json:"line"`
		Column  int        `json:"column"`
		Message string     `json:"message"`
		More    int        `json:"more,omitempty"`
	}
	jsonLink struct {
		URL         string      `json:"url"`
		Summary     string      `json:"summary,omitempty"`
		Scheme      string      `json:"scheme,omitempty"`
		Host        string      `json:"host,omitempty"`
		UnicodeHost string      `json:"unicode_host,omitempty"`
		Port        string      `json:"port,omitempty"`
		Path        string      `json:"path,omitempty"`
		Fragment    string      `json:"fragment,omitempty"`
		Expires     string      `json:"expires,omitempty"`
		Destination string      `json:"destination,omitempty"`
		Via         []string    `json:"via,omitempty"`
		Clean       string      `json:"clean,omitempty"`
		Params      []jsonParam `json:"params,omitempty"`
	}
	jsonParam struct {
		Name    string      `json:"name"`
		Value   string      `json:"value"`
		In      string      `json:"in"`
		Meaning string      `json:"meaning,omitempty"`
		Secret  bool        `json:"secret,omitempty"`
		Params  []jsonParam `json:"params,omitempty"`
	}
	jsonDifference struct {
		Change diff.Change `json:"change"`
		Part   string      `json:"part,omitempty"`
		Names  []string    `json:"names,omitempty"`
		First  *string     `json:"first,omitempty"`
		Second *string     `json:"second,omitempty"`
	}
)

// formatValuesJSON appends one JSON object for each line of the batch.
func (f *formatter) formatValuesJSON(result *batchResult, request engine.Request) error {
	defer func() { result.output = f.escapeInvisible(result.output) }()
	encoder := newEncoder(&result.output)
	request.Parts = report.ForJSON
	var runner engine.Runner
	var value jsonValue // declared outside the loop, because Encode moves it to the heap
	for record := range result.Records(!request.Stream) {
		request.Text, request.FirstLine = record.Text, record.Line
		r, err := runner.Run(request)
		if err != nil {
			return err
		}
		for i := range r.Lines {
			result.hasRejection = result.hasRejection || r.Lines[i].HasRejection()
			value = f.newJSONValue(&r.Lines[i], value.Links)
			_ = encoder.Encode(&value) // Encoding these types to a buffer cannot fail.
		}
	}
	return nil
}

// newJSONValue converts line. It reuses the memory of linkBuffer, which may be nil.
func (f *formatter) newJSONValue(line *report.Result, linkBuffer []jsonLink) jsonValue {
	value := jsonValue{
		Output:   line.Output,
		Warnings: f.newJSONWarnings(line.Warnings),
		Links:    f.newJSONLinks(line.Links, linkBuffer),
		Params:   f.newJSONParams(line.Params, nil),
	}
	if f.cmd.Repeat {
		value.Layers = new(line.LayerCount)
	}
	if len(line.Links) == 1 && line.Summary == line.Links[0].Summary {
		value.Summary = value.Links[0].Summary
	} else {
		value.Summary = f.writer.FormatSummary(line.Summary)
	}
	for _, change := range line.Changes {
		value.Changes = append(value.Changes, f.writer.FormatChange(change).Quoted())
	}
	if modes := line.ModeOutputs; modes != nil {
		value.Outputs = &jsonOutputs{modes[0].Output, modes[1].Output, modes[2].Output, modes[3].Output}
	}
	return value
}

func (f *formatter) formatDiffJSON(result *batchResult, request engine.Request) error {
	request.Parts = report.ForJSON &^ report.PerLine
	r, err := engine.Run(request)
	if err != nil {
		return err
	}
	differences := []jsonDifference{}
	for _, d := range r.Differences {
		difference := jsonDifference{d.Change, d.Part, d.Names, &d.First, &d.Second}
		if d.Change == diff.OnlyFirst {
			difference.Second = nil
		}
		if d.Change == diff.OnlySecond {
			difference.First = nil
		}
		differences = append(differences, difference)
	}
	var out []byte
	_ = newEncoder(&out).Encode(jsonValue{
		Output:   r.Output,
		Warnings: f.newJSONWarnings(r.Warnings),
		Links:    f.newJSONLinks(r.Links, nil),
		Diff:     &differences,
	})
	result.output = f.escapeInvisible(out)
	return nil
}

// An appendWriter appends to a slice. A [bytes.Buffer] would double its capacity, and the garbage collector
// scales the heap by the size of the live output buffers, including their unused part.
type appendWriter struct{ out *[]byte }

func (w appendWriter) Write(data []byte) (int, error) {
	*w.out = append(*w.out, data...)
	return len(data), nil
}

// newEncoder returns an encoder that appends to *out.
func newEncoder(out *[]byte) *json.Encoder {
	encoder := json.NewEncoder(appendWriter{out})
	encoder.SetEscapeHTML(false)
	return encoder
}

// escapeInvisible replaces control and invisible characters in data with \u escapes if stdout is a
// terminal, which would interpret them. The JSON still decodes to the same text.
func (f *formatter) escapeInvisible(data []byte) (out []byte) {
	if !f.isTerminal {
		return data
	}
	s := string(data)
	for i, r := textutil.IndexInvisible(s); i >= 0; i, r = textutil.IndexInvisible(s) {
		out = fmt.Appendf(out, `%s\u%04x`, s[:i], r)
		s = s[i+utf8.RuneLen(r):]
	}
	return append(out, s...)
}

func (f *formatter) newJSONWarnings(warnings []report.Warning) (list []jsonWarning) {
	for _, w := range warnings {
		list = append(list, jsonWarning{w.Code, w.Line, w.Column, f.writer.FormatWarning(w).Quoted(), w.OmittedCount})
	}
	return list
}

// newJSONLinks converts links. It reuses the memory of buffer and of its parameters.
func (f *formatter) newJSONLinks(links []report.Link, buffer []jsonLink) []jsonLink {
	list := slices.Grow(buffer[:0], len(links))[:len(links)]
	for i := range links {
		link := &links[i]
		list[i] = jsonLink{
			URL:         link.URL,
			Summary:     f.writer.FormatSummary(link.Summary),
			Scheme:      link.Scheme,
			Host:        link.Host,
			UnicodeHost: link.UnicodeHost,
			Port:        link.Port,
			Path:        link.Path,
			Fragment:    link.Fragment,
			Destination: link.Destination(),
			Via:         link.Redirectors,
			Clean:       link.CleanURL,
			Params:      f.newJSONParams(link.Params, list[i].Params),
		}
		if !link.Expires.IsZero() {
			list[i].Expires = link.Expires.Format(time.RFC3339)
		}
	}
	return list
}

func (f *formatter) newJSONParams(params []report.Param, buffer []jsonParam) []jsonParam {
	list := slices.Grow(buffer[:0], len(params))[:len(params)]
	for i := range params {
		param := &params[i]
		list[i] = jsonParam{
			Name:    param.Name,
			Value:   param.Value,
			In:      param.Component.String(),
			Meaning: f.writer.FormatExplanation(param.Explanation),
			Secret:  param.IsSecret,
			Params:  f.newJSONParams(param.Params, list[i].Params),
		}
	}
	return list
}
