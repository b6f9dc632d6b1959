package redact

import (
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v3"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A yamlToken is a span of YAML that is not punctuation: the content of a scalar, a comment,
// a directive, an anchor, an alias or a tag.
type yamlToken struct {
	start, end    int
	reservedChars string     // characters that a replacement must not contain
	isBinary      bool       // the scalar must remain base64
	mapping       *yaml.Node // the parent mapping if the token is a key, or else nil
}

func (t yamlToken) containsEdit(edit syntax.Edit) bool {
	return t.start <= edit.Start && edit.End <= t.end
}

// A yamlTokenizer converts the line and column numbers of parsed nodes to tokens with byte offsets.
type yamlTokenizer struct {
	text                 string
	offset, line, column int // the cursor; line and column start at 1
	tokenizedEnd         int // offset up to which tokens is complete
	tokens               []yamlToken
}

// tokenizeYAML returns the tokens of text in order, or nil if text is not a YAML mapping or sequence.
func tokenizeYAML(text string) []yamlToken {
	content := strings.TrimPrefix(text, "\uFEFF")
	if !startsWithYAMLCollection(content) {
		return nil // Most text is rejected without the cost of a parser.
	}
	if strings.ContainsAny(text, "\u0085\u2028\u2029") {
		return nil // The parser counts these as line breaks, so its positions would be wrong.
	}
	t := yamlTokenizer{text: text, offset: len(text) - len(content), line: 1, column: 1}
	decoder := yaml.NewDecoder(strings.NewReader(text))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			t.addNonScalars(len(text))
			return t.tokens
		}
		if err != nil || !t.addNode(&document) {
			return nil
		}
	}
}

// startsWithYAMLCollection reports whether the first line of text that is neither blank nor a comment
// has a key or starts with a YAML indicator.
func startsWithYAMLCollection(text string) bool {
	for line := range urlscan.Lines(text) {
		line = line[urlscan.Blanks.PrefixLen(line):]
		if line != "" && line[0] != '#' {
			hasKey := strings.Contains(line, ": ") || strings.Contains(line, ":\t") || strings.HasSuffix(line, ":")
			return hasKey || strings.ContainsAny(line[:1], "-[{%!&?")
		}
	}
	return false
}

// addNode adds the tokens up to the last scalar under parent. It returns false if a scalar is not
// at the position that the parser reported.
func (t *yamlTokenizer) addNode(parent *yaml.Node) bool {
	for i, child := range parent.Content {
		if !t.addNode(child) {
			return false
		}
		if child.Kind != yaml.ScalarNode || strings.TrimSpace(child.Value) == "" {
			continue
		}
		token, ok := t.locateScalar(child, parent.Style&yaml.FlowStyle != 0)
		if !ok {
			return false
		}
		if parent.Kind == yaml.MappingNode && i%2 == 0 {
			token.mapping = parent
		}
		t.addNonScalars(token.start)
		t.tokens = append(t.tokens, token)
		t.tokenizedEnd = token.end
	}
	return true
}

// locateScalar returns the token of scalar's content, or false if the text at its position differs.
func (t *yamlTokenizer) locateScalar(scalar *yaml.Node, isInFlow bool) (token yamlToken, ok bool) {
	text, start := t.text, t.seekContent(scalar)
	if start < t.tokenizedEnd || start == len(text) {
		return token, false
	}
	token = yamlToken{start: start, end: start, reservedChars: " ", isBinary: scalar.Tag == "!!binary"}
	if scalar.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 {
		token.reservedChars = text[start : start+1]
		token.start++
		token.end = token.start + measureYAMLQuoted(text[token.start:], text[start])
		return token, text[start] == '"' || text[start] == '\''
	}
	if isInFlow {
		token.reservedChars = " ,[]{}"
	}
	// Folding changes only whitespace, so the source has the same words as the value.
	for word := range strings.FieldsFuncSeq(scalar.Value, func(r rune) bool { return r <= ' ' }) {
		token.end += urlscan.Whitespace.PrefixLen(text[token.end:])
		if !strings.HasPrefix(text[token.end:], word) {
			return token, false
		}
		token.end += len(word)
	}
	return token, true
}

// seekContent moves the cursor to node, and returns the offset of node's content, after its anchor,
// tag and block header.
func (t *yamlTokenizer) seekContent(node *yaml.Node) int {
	text := t.text
	if t.line < node.Line { // Lines scans the whole line, which must not be repeated for each node on it.
		for line, ending := range urlscan.Lines(text[t.offset:]) {
			t.offset += len(line) + len(ending)
			t.line, t.column = t.line+1, 1
			if t.line == node.Line {
				break
			}
		}
	}
	for ; t.column < node.Column; t.column++ {
		_, size := utf8.DecodeRuneInString(text[t.offset:])
		t.offset += size
	}
	offset := t.offset
	for offset < len(text) && (text[offset] == '&' || text[offset] == '!') {
		offset += urlscan.Whitespace.Index(text[offset:])
		offset += urlscan.Whitespace.PrefixLen(text[offset:])
	}
	if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
		offset += urlscan.IndexLineBreak(text[offset:])
	}
	return offset + urlscan.Whitespace.PrefixLen(text[offset:])
}

// measureYAMLQuoted returns the offset of the quote that closes s. A backslash escapes only in double quotes.
func measureYAMLQuoted(s string, quote byte) int {
	for i := 0; i < len(s); i++ {
		if quote == '"' && s[i] == '\\' || quote == '\'' && strings.HasPrefix(s[i:], "''") {
			i++
		} else if s[i] == quote {
			return i
		}
	}
	return len(s)
}

var (
	nonScalarIndicators  = urlscan.NewByteSet("#&*!%")
	nonScalarTerminators = urlscan.Whitespace.With(",[]{}")
)

// addNonScalars adds the comments, directives, anchors, aliases and tags between the last token and end.
func (t *yamlTokenizer) addNonScalars(end int) {
	text := t.text[:end]
	for offset := t.tokenizedEnd; ; {
		offset += nonScalarIndicators.Index(text[offset:])
		if offset == end {
			return
		}
		length := nonScalarTerminators.Index(text[offset:])
		token := yamlToken{start: offset, end: offset + length, reservedChars: Ellipsis}
		if text[offset] == '#' {
			token = yamlToken{start: offset + 1, end: offset + urlscan.IndexLineBreak(text[offset:])}
		}
		t.tokens = append(t.tokens, token)
		offset = token.end
	}
}
