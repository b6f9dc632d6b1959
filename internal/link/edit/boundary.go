package edit

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file decides whether an edit stays inside its link. The end of a link in text is estimated,
// so an edit near it is allowed only if the affected characters are on an allowlist.

var (
	safeChars = urlscan.Alnum.With("-._~%+=*/:@")
	// A repair replaces single characters and deletes no value, so more characters are safe for it.
	repairSafeChars = safeChars.With(" #&!$'{}")
	// proofpointSafeChars are safe in the suffix that follows the destination of a Proofpoint link.
	proofpointSafeChars = safeChars.With("!")
)

// checkBoundary rejects edits that may modify the text adjacent to link. The edits are sorted,
// and their offsets are relative to link.Value.
func (c *linkContext) checkBoundary(link *syntax.Node, edits []syntax.Edit, operation operation, job *Job) *Error {
	if c.extent == delimited {
		return nil
	}
	if strings.Count(link.Raw(), "\t") > strings.Count(link.Value, "\t") { // The parser removed a tab, as browsers do.
		return &Error{Kind: RawSpace}
	}
	if c.extent == declared && operation != opClean {
		return nil
	}
	last := edits[len(edits)-1]
	spaceOffset := link.Link.PathOffset + urlscan.IndexOrEnd(link.Value[link.Link.PathOffset:], ' ')
	allowsSpaces := operation == opRepair || c.position == urlscan.AloneOnLine && job.Options.ToLineEnd ||
		link.Link.HasProperties(link.Value)
	if last.End > spaceOffset && !allowsSpaces {
		return &Error{Kind: RawSpace, Name: " "}
	}
	unsafe := ""
	if c.extent == inText {
		unsafe = c.findUnsafeText(link, edits, operation)
	}
	if operation == opClean && c.position == urlscan.AloneOnLine && (c.extent == declared || unsafe != "") {
		if delimiter := findListDelimiter(link); last.End > delimiter {
			return newBoundaryError(AmbiguousTrackerEnd, link.Value[delimiter:])
		}
	}
	switch {
	case unsafe != "" && c.position == urlscan.AloneOnLine:
		return newBoundaryError(AmbiguousFieldDelimiter, unsafe)
	case unsafe != "":
		return newBoundaryError(AmbiguousEnd, unsafe)
	case operation != opRepair && c.splitsFileName(link, last):
		return &Error{Kind: RawSpace}
	}
	return nil
}

// newBoundaryError returns an error that names the first character of text.
func newBoundaryError(kind ErrorKind, text string) *Error {
	char, _ := utf8.DecodeRuneInString(text)
	return &Error{Kind: kind, Name: string(char)}
}

// findUnsafeText returns the text from the first character that makes edits unsafe, or "" if they are safe.
func (c *linkContext) findUnsafeText(link *syntax.Node, edits []syntax.Edit, operation operation) string {
	text, last := link.Value, edits[len(edits)-1]
	if operation == opRepair {
		offset := c.findRepairLimit(link)
		// The character at offset may itself be the defect, such as a second "?".
		if last.End <= offset || last.Start == offset {
			return ""
		}
		return text[offset:]
	}
	if secondURLOffset := findSecondURL(link); last.End > secondURLOffset {
		return text[secondURLOffset:]
	}
	if unsafe := c.findClosingDelimiter(link, last); unsafe != "" {
		return unsafe
	}
	if last.End == len(text) {
		if unsafe := c.findSharedSyntax(text); unsafe != "" {
			return unsafe
		}
	}
	if link.IsRedirect() { // Any edit replaces the entire link.
		return findUnsafeInRedirect(link)
	}
	confirmedEnd := findConfirmedEnd(link)
	for _, edit := range edits {
		unsafe := ""
		switch {
		case edit.End <= confirmedEnd:
		case edit.Start == edit.End:
			unsafe = findUnsafeAtEnd(text[findLastValue(link, len(text)):])
		default:
			unsafe = findUnsafeSuffix(c.getDeletedValue(link, edit), &safeChars)
		}
		if unsafe != "" {
			return unsafe
		}
	}
	return ""
}

// findRepairLimit returns the offset in link after which a repair is rejected.
func (c *linkContext) findRepairLimit(link *syntax.Node) int {
	text := link.Value
	switch c.position {
	case urlscan.Enclosed:
		return findSecondURL(link)
	case urlscan.AloneOnLine:
		return findListDelimiter(link)
	}
	unsafe := findUnsafeSuffix(text[findLastValue(link, len(text)):], &repairSafeChars)
	return min(len(text)-len(unsafe), findSecondURL(link))
}

// findUnsafeSuffix returns the suffix of text from its first unsafe character, or "" if text is safe.
// Besides chars, Latin letters, balanced parentheses and apostrophes between letters are safe.
func findUnsafeSuffix(text string, chars *urlscan.ByteSet) string {
	depth, firstUnclosed := 0, len(text)
	for offset := chars.PrefixLen(text); offset < len(text); offset += chars.PrefixLen(text[offset:]) {
		char, size := utf8.DecodeRuneInString(text[offset:])
		switch {
		case unicode.In(char, unicode.Latin, unicode.Inherited):
		case char == '(':
			depth++
			firstUnclosed = min(firstUnclosed, offset)
		case char == ')' && depth > 0:
			depth--
			if depth == 0 {
				firstUnclosed = len(text)
			}
		case (char == '\'' || char == '’') && isBetweenLetters(text[:offset], text[offset+size:]):
		default:
			return text[offset:]
		}
		offset += size
	}
	if strings.HasSuffix(text, ".") || strings.HasSuffix(text, ":") {
		firstUnclosed = min(firstUnclosed, len(text)-1)
	}
	return text[firstUnclosed:]
}

func isBetweenLetters(before, after string) bool {
	previous, _ := utf8.DecodeLastRuneInString(before)
	next, _ := utf8.DecodeRuneInString(after)
	return unicode.IsLetter(previous) && unicode.IsLetter(next)
}

// findUnsafeAtEnd is findUnsafeSuffix for the end of a link, where one "#" is safe too.
func findUnsafeAtEnd(tail string) string {
	return findUnsafeSuffix(strings.Replace(tail, "#", "/", 1), &safeChars)
}

// findUnsafeInRedirect is findUnsafeSuffix for the end of a redirect URL, where its own syntax is safe too.
func findUnsafeInRedirect(link *syntax.Node) string {
	text, destination := link.Value, link.Child(syntax.Destination)
	if suffix, isProofpoint := strings.CutPrefix(text[destination.End():], "__;"); isProofpoint {
		return findUnsafeSuffix(strings.TrimSuffix(suffix, "$"), &proofpointSafeChars)
	}
	start := findLastValue(link, len(text))
	tail := text[start:]
	if start < destination.End() {
		tail = strings.Replace(text[start:destination.End()], "?", "/", 2) + text[destination.End():]
	}
	return findUnsafeAtEnd(tail)
}

// findConfirmedEnd returns the offset of the last name in link that follows a "&". The text before
// that offset is certainly part of the link.
func findConfirmedEnd(link *syntax.Node) int {
	text, parts := link.Value, link.Link
	separator := byte('&')
	if parts.HasProperties(text) {
		separator = ';'
	}
	for offset := len(text) - 1; offset >= 0; offset-- {
		if text[offset] != separator {
			continue
		}
		if nameStart, isPair := findPairAfter(text, offset); isPair {
			return nameStart
		}
	}
	return parts.HostOffset // A password is delimited by its "@".
}

// findPairAfter returns the offset after the separator at text[offset], which may be an entity such
// as "&amp;", and whether "name=" starts there.
func findPairAfter(text string, offset int) (nameStart int, isPair bool) {
	nameStart = offset + max(urlscan.SeparatorLen(text[offset:]), 1)
	return nameStart, urlscan.StartsWithPair(text[nameStart:])
}

// pairPrefixes can precede a name outside a query. In a query, only "&" can.
var pairPrefixes = urlscan.NewByteSet("&?#;")

// findLastValue returns the offset after the last "name=" in link.Value[:end]. If there is none,
// it returns the offset after the scheme, or after an authority that has punctuation of its own.
func findLastValue(link *syntax.Node, end int) int {
	text, parts := link.Value[:end], link.Link
	for offset := end - 1; offset >= parts.PathOffset; offset-- {
		if !pairPrefixes[text[offset]] {
			continue
		}
		inQuery := parts.QueryOffset <= offset && offset < parts.QueryOffset+len(parts.Query)
		if inQuery && text[offset] != '&' {
			continue
		}
		if nameStart, isPair := findPairAfter(text, offset); isPair {
			return nameStart + urlscan.QueryNameChars.PrefixLen(text[nameStart:]) + len("=")
		}
	}
	switch {
	case urlscan.StartsWithPair(text):
		return urlscan.QueryNameChars.PrefixLen(text) + len("=")
	case parts.Password != "" || strings.HasPrefix(parts.Host, "["):
		return min(parts.PathOffset, end)
	}
	return min(parts.UserOffset, end)
}

// getDeletedValue returns the last value that edit deletes from link, without its name and separators.
func (c *linkContext) getDeletedValue(link *syntax.Node, edit syntax.Edit) string {
	valueStart := findLastValue(link, edit.End)
	deleted := link.Value[max(edit.Start, valueStart):edit.End]
	if edit.Start > valueStart && (deleted[0] == '&' || deleted[0] == '?') { // a name with no value
		deleted = deleted[1:]
	}
	if c.position != urlscan.AloneOnLine && !urlscan.QueryNameChars.MatchesAt(link.Value, edit.End) {
		return deleted // A final "&" may be a shell's operator.
	}
	return strings.TrimSuffix(strings.TrimSuffix(deleted, "&amp;"), "&")
}

// secondURLPrefixes can precede a URL that is nested in a link, and so are not delimiters.
var secondURLPrefixes = safeChars.With("?#&")

// findSecondURL returns the offset of the first delimiter in link that precedes another URL, or len(link.Value).
func findSecondURL(link *syntax.Node) int {
	text := link.Value
	for offset := link.Link.PathOffset; ; {
		distance := strings.Index(text[offset:], "://")
		if distance < 0 {
			return len(text)
		}
		delimiter := offset + distance - urlscan.Letters.SuffixLen(text[:offset+distance]) - 1
		offset += distance + len("://")
		// Quotes and brackets are not delimiters after "=" or ":", as in `?to=["https://…"]`.
		opening := delimiter - openingDelimiters.SuffixLen(text[:delimiter+1])
		switch {
		case opening < 0 || secondURLPrefixes[text[delimiter]] || text[opening] == '=' || text[opening] == ':':
		case listDelimiters[text[opening]]:
			return opening
		default:
			return min(opening+1, delimiter)
		}
	}
}

var (
	openingDelimiters = urlscan.NewByteSet(`"'[(`)
	listDelimiters    = urlscan.NewByteSet(",;|")
	plainValueChars   = urlscan.TokenChars.With("%")
)

// findListDelimiter returns the offset in link of a character that suggests a list or a table row rather
// than one URL, or len(link.Value). It examines the last value only. Commas inside brackets are data.
func findListDelimiter(link *syntax.Node) int {
	text, parts := link.Value, link.Link
	if parts.HasProperties(text) {
		return len(text)
	}
	start := findLastValue(link, len(text))
	if suffix := strings.LastIndex(text, "__;"); suffix >= start && link.IsRedirect() { // Proofpoint's syntax
		start = suffix + len("__;")
	}
	isAnchor := urlscan.Letters.MatchesAt(parts.Fragment, 0) || strings.HasPrefix(parts.Fragment, "/")
	if isAnchor && !listDelimiters.MatchesAt(text, parts.FragmentOffset-len(",#")) {
		start = max(start, parts.FragmentOffset)
	}
	delimiter, depth := len(text), 0
	for offset, char := range text[start:] {
		switch {
		case char < utf8.RuneSelf && plainValueChars[char]: // Fast path: no case below matches these.
		case strings.ContainsRune("([{", char):
			depth++
		case depth > 0 && strings.ContainsRune(")]}", char):
			depth--
			if depth == 0 {
				delimiter = len(text)
			}
		case strings.ContainsRune(",;)}<，、。", char), char == '"' && strings.Count(text[start:], `"`)%2 == 1:
			delimiter = min(delimiter, start+offset)
			if depth == 0 {
				return min(delimiter, findSecondURL(link))
			}
		}
	}
	return min(delimiter, findSecondURL(link))
}
