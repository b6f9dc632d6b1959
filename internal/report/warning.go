package report

import (
	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/syntax"
)

// A Warning describes a problem at one position of the input. Its text is in the message catalogs, under
// "warning.<code>.message" and "warning.<code>.hint".
type Warning struct {
	Code         codec.Code
	Reason       lint.Reason
	Line, Column int    // one-based, in characters; 0 if the warning has no position in the input
	Name, Detail string // the arguments of the message
	OmittedCount int    // the number of later warnings with this code that are not listed
	IsFixable    bool   // --fix repairs the cause
	// IsOptionApplied is whether the response already has the effect of the option that the hint would suggest.
	IsOptionApplied bool
}

// The codes of the warnings that the engine produces. Packages codec and lint define the others.
const (
	HiddenCharacters codec.Code = "hidden_characters" // Name is the parameter, if any; Detail is the character
	ComposerChanged  codec.Code = "composer_changed"
	AlreadyEncoded   codec.Code = "already_encoded"
	WholeURL         codec.Code = "whole_url"
	DelimiterKept    codec.Code = "delimiter_kept"
	BrokenSignature  codec.Code = "breaks_signature"
	OptionAfterInput codec.Code = "late_option"
	RepeatedName     codec.Code = "repeated_name" // Detail is the number of values
)

// The parser's limits.
const (
	MaxDepth    = syntax.MaxDepth
	MaxParams   = syntax.MaxParams
	MaxInflated = syntax.MaxDecompressedBytes
)

// The codes of the warnings for exceeding those limits.
const (
	TooDeep       = syntax.TooDeep
	TooManyParams = syntax.TooManyParams
	TooLarge      = syntax.TooLarge
)
