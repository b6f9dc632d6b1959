package parser

import (
	"bufio"
	"fmt"
	"io"
	"mime/quotedprintable"
	"strings"
	"unicode/utf8"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// QuotedPrintableHeader is the header of a MIME part that is quoted-printable.
const QuotedPrintableHeader = "Content-Transfer-Encoding: quoted-printable"

// findQuotedPrintable matches a MIME part that starts with [QuotedPrintableHeader], or a line, with its soft-break
// continuations, that is clearly quoted-printable.
func findQuotedPrintable(p *parser, text string, offset, _ int) int {
	if !urlscan.IsLineStart(text, offset) {
		return 0
	}
	content := text[offset:]
	hasTransferHeader := urlscan.HasPrefixFold(content, QuotedPrintableHeader)
	if hasTransferHeader {
		content, _, _ = strings.Cut(content, "\n--") // MIME boundary
	} else {
		content = content[:logicalLineLen(content)]
	}
	if strings.Contains(content, "\n") && !p.consumeBudget(len(content)) ||
		!hasTransferHeader && !isLikelyQuotedPrintable(content) {
		return 0
	}
	if _, err := decodeQuotedPrintable(content[findBodyStart(content):]); err != nil {
		return 0
	}
	return offset + len(content)
}

// logicalLineLen returns the length of the first line of s, including the lines joined by soft breaks.
func logicalLineLen(s string) (length int) {
	for line, ending := range urlscan.Lines(s) {
		trimmed := strings.TrimRight(line, " ")
		nextLine := s[length+len(line)+len(ending):]
		if !strings.HasSuffix(trimmed, "=") || urlscan.SchemeLen(nextLine) > 0 && !strings.HasSuffix(trimmed, `3D"=`) {
			return length + len(trimmed)
		}
		length += len(line) + len(ending)
	}
	return length
}

// Encoders wrap lines at 76 characters, or up to 3 earlier to avoid splitting an escape.
const minMailLineLen, maxMailLineLen = 73, 76

var upperHex = urlscan.Digits.With("ABCDEF")

// isLikelyQuotedPrintable reports whether every "=" in s is an escape or a soft line break, and s has
// enough evidence to distinguish it from a query such as "q=3D+printer". Evidence is a soft line break, or
// an "=3D" followed by a value.
func isLikelyQuotedPrintable(s string) bool {
	score := 0
	for offset := urlscan.IndexOrEnd(s, '='); offset < len(s); offset += 1 + urlscan.IndexOrEnd(s[offset+1:], '=') {
		after := strings.TrimLeft(s[offset+1:], " \r")
		switch {
		case after == "":
		case after[0] == '\n':
			score++
			if offset-strings.LastIndexByte(s[:offset], '\n') >= minMailLineLen {
				score++
			}
		case !upperHex.MatchesAt(s, offset+1) || !upperHex.MatchesAt(s, offset+2):
			return false
		case strings.HasPrefix(after, `3D"`), strings.HasPrefix(after, "3Dhttp"):
			score += 2
		case strings.HasPrefix(after, "3D") && len(after) > 2 &&
			!strings.ContainsAny(after[2:3], "+& ") && !strings.HasPrefix(after, "3D%20"):
			score++
		}
	}
	return score >= 2
}

// EndsInSoftBreak reports whether line, examined without context, appears to end in a quoted-printable soft
// line break: it ends in "=", every other "=" starts an escape, and it contains "=3D" or has the length at
// which encoders wrap.
func EndsInSoftBreak(line string) bool {
	content, hasBreak := strings.CutSuffix(line, "=")
	if !hasBreak {
		return false
	}
	for _, afterEquals := range strings.Split(content, "=")[1:] {
		if !upperHex.MatchesAt(afterEquals, 0) || !upperHex.MatchesAt(afterEquals, 1) {
			return false
		}
	}
	return strings.Contains(line, "=3D") || minMailLineLen <= len(content) && len(line) <= maxMailLineLen
}

// findBodyStart returns the offset after the headers of a MIME part, or 0 if part does not start with
// [QuotedPrintableHeader].
func findBodyStart(part string) int {
	if !urlscan.HasPrefixFold(part, QuotedPrintableHeader) {
		return 0
	}
	offset := 0
	for line := range strings.Lines(part) {
		name, _, _ := strings.Cut(line, ": ")
		if !urlscan.NameChars.MatchesAll(name) && !urlscan.Blanks.MatchesAt(line, 0) {
			break
		}
		offset += len(line)
	}
	return offset
}

func decodeQuotedPrintable(s string) (string, error) {
	// quotedprintable.Reader fails on a line that is longer than its buffer.
	lines := bufio.NewReaderSize(strings.NewReader(s), len(s)+1)
	text, err := io.ReadAll(quotedprintable.NewReader(lines))
	return string(text), err
}

func parseQuotedPrintable(p *parser, n *syntax.Node) bool {
	start := findBodyStart(n.Value)
	text, _ := decodeQuotedPrintable(n.Value[start:]) // Validated by findQuotedPrintable.
	p.builder.RecordRemovedEncoding(QuotedPrintable)
	p.addChild(syntax.NodeSpec{
		Kind: syntax.Text, Start: start, Raw: n.Value[start:], Encoding: quotedPrintable{}, Value: text,
	})
	return true
}

type quotedPrintable struct{}

func (quotedPrintable) Encode(text string) string {
	var encoded strings.Builder
	for _, b := range []byte(text) {
		if b == '=' || b >= utf8.RuneSelf {
			fmt.Fprintf(&encoded, "=%02X", b)
		} else {
			encoded.WriteByte(b)
		}
	}
	return encoded.String()
}

func (quotedPrintable) Next(raw, text string) (rawLen, textLen int) {
	if _, ok := parseHex(raw, 1, 2); ok && raw[0] == '=' {
		return len("=XX"), 1
	}
	if raw[0] == '=' {
		after := strings.TrimLeft(raw[1:], " \t\r")
		if after == "" || after[0] == '\n' {
			return len(raw) - len(after) + 1, 0
		}
	}
	if text == "" || raw[0] != text[0] {
		return 1, 0 // The decoder drops trailing whitespace on a line.
	}
	return 1, 1
}
