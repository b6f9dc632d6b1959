package lint

import (
	"urlbot/codec"
	"urlbot/internal/link/syntax"
)

// A Finding is a warning about a node.
type Finding struct {
	Code         codec.Code
	Reason       Reason
	Node         *syntax.Node
	NodeOffset   int    // byte offset in Node.Value
	Offset       int    // the corresponding byte offset in the input; set by [Analysis.RunChecks]
	Name, Detail string // message arguments; see the codes and reasons
	// Repair is nil unless the error has an unambiguous repair. It is a function so that the
	// edits are computed only when they are applied.
	Repair func() []syntax.Edit
}

// The warning codes. Their values are public API. The comments give the meaning of
// Finding.Name and Finding.Detail where these are set.
const (
	StillEncoded       codec.Code = "still_encoded"        // Name: parameter, if any
	PlusAsSpace        codec.Code = "plus_as_space"        // Name: parameter
	HTMLEscaped        codec.Code = "html_escaped"         // Detail: the escaped separator
	SecondQuestionMark codec.Code = "second_question_mark" // Name: the parameter after the "?"
	EntityInName       codec.Code = "eaten_name"           // Name: intended name; Detail: the entity's character
	ShellEscaped       codec.Code = "shell_escaped"
	RawSpace           codec.Code = "raw_space"
	TruncatedEscape    codec.Code = "cut_short"
	SplitValue         codec.Code = "cut_value"        // Name: parameter; Detail: the unencoded delimiter
	ContainsSecret     codec.Code = "secret"           // Name: parameter, if any
	LookalikeHost      codec.Code = "lookalike_host"   // Name: Unicode host; Detail: ASCII host
	UserinfoHost       codec.Code = "userinfo_host"    // Name: userinfo; Detail: actual host
	DisguisedHost      codec.Code = "disguised_host"   // Name: imitated domain, if any; Detail: actual host
	MisleadingLabel    codec.Code = "misleading_label" // Name: host in the link text; Detail: actual host
	OpaqueRedirect     codec.Code = "opaque_wrapper"   // Name: redirector
	BrokenRedirect     codec.Code = "broken_wrapper"   // Name: redirector
	TwoDestinations    codec.Code = "two_destinations" // Name, Detail: the hosts, or the URLs if the hosts are equal
	RawPassword        codec.Code = "raw_password"
	CampaignLost       codec.Code = "campaign_lost"  // Name: UTM parameter; Detail: the preceding delimiter
	UTMParam           codec.Code = "campaign_label" // Name: UTM parameter; Detail: depends on the Reason
	TruncatedLink      codec.Code = "truncated_link"
	Mojibake           codec.Code = "mojibake"           // Name: parameter, if any; Detail: the intended text
	LineBreakInLink    codec.Code = "line_break_in_link" // Detail: the link with its lines joined

	SurroundingWhitespace codec.Code = "surrounding_whitespace" // Name: parameter, if any; Detail: the character
)

// A Reason distinguishes variants of one code. It is 0 for most findings.
type Reason uint8

// The reasons. Each comment starts with the code to which the reason applies.
const (
	SplitWords      Reason = iota + 1 // SplitValue: the value is natural-language text, not a URL
	SplitFileName                     // SplitValue: a "#" occurs in a file name
	EndsAtSpace                       // RawSpace: the remainder of the line appears to belong to the URL
	Subdomain                         // DisguisedHost: a well-known domain is used as a subdomain
	Imitation                         // LookalikeHost: Name is the imitated domain, and Detail is the host
	UTMMisspelled                     // UTMParam: Detail is the correct name
	UTMRepeated                       // UTMParam: the parameter occurs twice in one query
	UTMUnfilled                       // UTMParam: the value is empty or a placeholder
	UTMMissing                        // UTMParam: Detail lists the links without the parameter
	UTMCaseMismatch                   // UTMParam: Detail lists the links whose value differs in letter case

	ReasonCount
)

// A findingList accumulates the findings of one check.
type findingList []Finding

// add appends a finding at a byte offset in n.Value, and returns it.
func (list *findingList) add(code codec.Code, n *syntax.Node, offset int, name, detail string) *Finding {
	*list = append(*list, Finding{Code: code, Node: n, NodeOffset: offset, Name: name, Detail: detail})
	return &(*list)[len(*list)-1]
}

// setRepair sets f.Repair, unless f.Node is nested in a value; see [isTopLevelComponent].
func (f *Finding) setRepair(repair func() []syntax.Edit) {
	if isTopLevelComponent(f.Node) {
		f.Repair = repair
	}
}

// replaceRaw returns an edit that replaces the encoded text of n in its parent with raw.
func replaceRaw(n *syntax.Node, raw string) []syntax.Edit {
	return []syntax.Edit{{Node: n.Parent, Start: n.Start(), End: n.End(), Text: raw}}
}

// A confidence is the result of a heuristic.
type confidence uint8

const (
	unlikely confidence = iota
	likely
	certain
)
