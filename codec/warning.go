package codec

// A Code identifies a kind of [Warning]. Its string value is stable.
type Code string

const (
	// StrayPercent is a "%" that does not start an escape. It is left unchanged.
	StrayPercent Code = "stray_percent"
	// InvalidUTF8 is a byte sequence that is invalid in UTF-8, or in [DecodeOptions.Charset] if that is
	// set. It is replaced by one U+FFFD.
	InvalidUTF8 Code = "invalid_utf8"
	// PercentU is a nonstandard %uXXXX escape. It is decoded as UTF-16.
	PercentU Code = "percent_u"
)

// String returns the code's name, such as "stray_percent".
func (c Code) String() string { return string(c) }

// A Warning describes one malformed sequence in the input to [Decode].
type Warning struct {
	Code       Code
	Start, End int // byte offsets into the input, End exclusive
}
