package link

import (
	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/syntax"
)

// A Code identifies a kind of [Finding]. Its value is stable, and docs/reference.md describes each.
type Code = codec.Code

// The codes.
const (
	StillEncoded       = lint.StillEncoded
	PlusAsSpace        = lint.PlusAsSpace
	HTMLEscaped        = lint.HTMLEscaped
	SecondQuestionMark = lint.SecondQuestionMark
	EatenName          = lint.EntityInName
	ShellEscaped       = lint.ShellEscaped
	RawSpace           = lint.RawSpace
	StrayPercent       = codec.StrayPercent
	CutShort           = lint.TruncatedEscape
	CutValue           = lint.SplitValue
	Secret             = lint.ContainsSecret
	LookalikeHost      = lint.LookalikeHost
	UserinfoHost       = lint.UserinfoHost
	DisguisedHost      = lint.DisguisedHost
	MisleadingLabel    = lint.MisleadingLabel
	OpaqueWrapper      = lint.OpaqueRedirect
	BrokenWrapper      = lint.BrokenRedirect
	TwoDestinations    = lint.TwoDestinations
	RawPassword        = lint.RawPassword
	CampaignLost       = lint.CampaignLost
	CampaignLabel      = lint.UTMParam
	TooDeep            = syntax.TooDeep
	TooManyRows        = syntax.TooManyParams
	TooLarge           = syntax.TooLarge
	Mojibake           = lint.Mojibake
	LineBreakInLink    = lint.LineBreakInLink

	SurroundingWhitespace = lint.SurroundingWhitespace
)
