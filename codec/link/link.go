// Package link parses URLs as servers and browsers do, without network access: their components, their
// parameters at every depth, the destination of a redirect URL, and which values are secrets.
//
// [Read] accepts any text and never fails. [Mask] redacts a text so that it can be shared, and [Diff]
// compares two links. [Set], [Remove], [Fix] and [Clean] edit the links in a text, and preserve every other byte.
package link

import (
	"time"

	"golang.org/x/text/encoding"

	"urlbot/internal/link/diff"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/redact"
	"urlbot/internal/link/syntax"
	"urlbot/internal/report"
)

// Options control how a text is parsed.
type Options struct {
	// Charset is the encoding of escaped bytes. Nil means the charset that a link
	// declares for its query, or else UTF-8.
	Charset encoding.Encoding
	// Whole makes a link at the start of a line extend to the end of that line, including spaces.
	// Edits then treat it as a single URL.
	Whole bool
	// Numbered makes [Mask] give each distinct secret a different number, so that
	// masked links can still be compared.
	Numbered bool
	// Rules extend the built-in rules. They may be nil.
	Rules *Rules
}

func (o Options) analyze(text string) *lint.Analysis {
	return lint.Analyze(text, parser.Options{Charset: o.Charset, ToLineEnd: o.Whole}, o.getRuleSet())
}

// A Reading is the result of [Read].
type Reading struct {
	Links    []Link
	Params   []Param // the parameters outside any link, such as a token's claims
	Findings []Finding
}

// A Link is a URL, a path with a query, or a bare query. For a redirect URL,
// the fields from Scheme on describe the destination.
type Link struct {
	Start, End  int      // byte offsets into the text
	URL         string   // as written; decoded if it was encoded in the text
	Destination string   // set for a redirect URL: the innermost destination
	Via         []string // the names of the redirectors, outermost first

	Scheme      string
	User        string
	Host        string // in ASCII, as a browser would resolve it
	UnicodeHost string // set if Host is punycode
	Port        string
	Path        string // decoded
	Fragment    string // decoded, without its parameters
	Params      []Param

	Expires time.Time // the expiry time of a signed URL
	Clean   string    // the URL without tracking parameters; empty if it has none or is signed

	node *syntax.Node // for Get and Diff
}

// getNode returns the syntax tree of l, which is an empty link unless l comes from [Read].
func (l Link) getNode() *syntax.Node {
	if l.node == nil {
		empty := Options{}.analyze("").Root.CloneWith("", nil)
		empty.Link = &syntax.LinkParts{}
		return &empty
	}
	return l.node
}

// A Param is a named value in a link, or in a format nested in one.
type Param struct {
	Name, Value string    // decoded once, as a server receives them
	In          string    // such as "query" or "fragment"
	Readable    string    // set if Value is itself encoded: the value without any encoding
	Time        time.Time // set if the value is or contains a timestamp
	Secret      bool      // the value is a credential, or contains one
	Params      []Param   // of the link, JSON document or token in Value
}

// A Finding is a warning about a link.
type Finding struct {
	Code   Code
	At     int    // byte offset into the text
	Name   string // the parameter, the service, or the apparent host
	Detail string // the actual host, or the misplaced delimiter
}

// Read finds and parses each link in text, including links that are themselves encoded.
// Its running time is linear in the length of text.
func Read(text string, o Options) Reading {
	analysis := o.analyze(text)
	// The checks parse every value, which makes the links safe for concurrent use.
	findings := analysis.RunChecks(lint.AllChecks...)
	r := report.Build(&report.Source{
		Job:        report.Decoding,
		Parts:      report.ForAPI,
		Analysis:   analysis,
		Findings:   findings,
		Conversion: report.Conversion{Params: analysis.DisplayedParams(analysis.Root)},
	})
	reading := Reading{Params: convertParams(r.Params)}
	for i, node := range analysis.Links() {
		reading.Links = append(reading.Links, convertLink(&r.Links[i], node))
	}
	for _, f := range findings {
		reading.Findings = append(reading.Findings, Finding{Code: f.Code, At: f.Offset, Name: f.Name, Detail: f.Detail})
	}
	return reading
}

func convertLink(link *report.Link, node *syntax.Node) Link {
	return Link{
		Start:       link.Start,
		End:         link.End,
		URL:         link.URL,
		Destination: link.Destination(),
		Via:         link.Redirectors,
		Scheme:      link.Scheme,
		User:        link.User,
		Host:        link.Host,
		UnicodeHost: link.UnicodeHost,
		Port:        link.Port,
		Path:        link.Path,
		Fragment:    link.Fragment,
		Params:      convertParams(link.Params),
		Expires:     link.Expires,
		Clean:       link.CleanURL,
		node:        node,
	}
}

func convertParams(params []report.Param) []Param {
	if len(params) == 0 {
		return nil
	}
	converted := make([]Param, len(params))
	for i := range params {
		param := &params[i]
		converted[i] = Param{
			Name:   param.Name,
			Value:  param.Value,
			In:     param.Component.String(),
			Time:   param.Annotation.Time,
			Secret: param.IsSecret,
			Params: convertParams(param.Params),
		}
		if param.IsEncoded {
			converted[i].Readable = param.Innermost
		}
	}
	return converted
}

// Redacted is the text with which [Mask] replaces a secret.
const Redacted = redact.Redacted

// Mask returns text in a form that can be shared, and the number of values that it redacted or truncated.
// Secrets and personal data become [Redacted] at any depth, as does every other occurrence of a secret.
// Opaque values are truncated to a short prefix. A redirect URL is replaced by its destination.
//
// Mask covers URLs, forms, headers, cookies, JSON, and "name=value" or "name: value" fields.
// It cannot promise to find a password in free text or source code.
func Mask(text string, o Options) (masked string, count int) {
	parseOptions := parser.Options{Charset: o.Charset, ToLineEnd: o.Whole, ScaleLimits: true}
	return lint.Analyze(text, parseOptions, o.getRuleSet()).Mask(redact.Options{Numbered: o.Numbered})
}

// A Difference is a component or parameter in which two links differ.
type Difference struct {
	Change        string   // "changed", "only_first", "only_second", "respelled" or "reordered"
	Part          string   // "scheme", "host", "path" and so on; empty for a parameter
	Names         []string // of a parameter, outermost first
	First, Second string
}

// Diff returns the differences between a and b, including those in nested parameters. Repeated names are
// paired in order. A Link that does not come from [Read] is treated as empty.
func Diff(a, b Link) (differences []Difference) {
	for _, d := range diff.CompareLinks(a.getNode(), b.getNode()) {
		differences = append(differences, Difference{string(d.Change), d.Part, d.Names, d.First, d.Second})
	}
	return differences
}
