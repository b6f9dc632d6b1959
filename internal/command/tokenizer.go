package command

import (
	"strings"
	"unicode/utf8"
)

// A tokenizer reads the tokens of a command. The peek methods return "" at the end of the input.
type tokenizer interface {
	peek() string
	peekSecond() string
	skip()
	readValue() string // consumes the next token as the value of an option
	clone() tokenizer
	keepFirst() // discards every token after the next one
}

// A textTokenizer splits the text of a Slack command at whitespace.
type textTokenizer struct{ remaining string }

const separators = " \t\r\n\u00A0"

// peek searches for each separator in turn. On a long URL that is many times faster than
// strings.IndexAny with a non-ASCII set.
func (t *textTokenizer) peek() string {
	token := strings.TrimLeft(t.remaining, separators)
	for _, separator := range separators {
		token, _, _ = strings.Cut(token, string(separator))
	}
	return token
}

func (t *textTokenizer) peekSecond() string {
	lookahead := *t
	lookahead.skip()
	return lookahead.peek()
}

func (t *textTokenizer) skip() {
	text := strings.TrimLeft(t.remaining, separators)
	t.remaining = strings.TrimLeft(text[len(t.peek()):], separators)
}

func (t *textTokenizer) clone() tokenizer { return &textTokenizer{t.remaining} }
func (t *textTokenizer) keepFirst()       { t.remaining = t.peek() }

// closingQuotes maps an opening quote to the quotes that can close it. Smart punctuation can
// convert either of a pair.
var closingQuotes = map[rune]string{'"': `"”“`, '“': `”“"`, '„': "“”", '\'': "'’", '‘': "’'", '`': "`"}

// readValue accepts straight or curly quotes around the value, or around the part after an "=".
// It removes them, and the quoted text may contain separators.
func (t *textTokenizer) readValue() string {
	token := t.peek()
	text := strings.TrimLeft(t.remaining, separators)
	for offset, r := range token {
		if closingQuotes[r] == "" || offset > 0 && token[offset-1] != '=' {
			continue
		}
		quoted := text[offset+utf8.RuneLen(r):]
		if quoteStart, quoteEnd := findClosingQuote(quoted, closingQuotes[r]); quoteStart >= 0 {
			t.remaining = strings.TrimLeft(quoted[quoteEnd:], separators)
			return token[:offset] + quoted[:quoteStart]
		}
		break
	}
	t.skip()
	return token
}

// findClosingQuote returns the byte range of the first rune of text that is in quotes and is
// followed by a separator or the end of text. It returns -1, -1 if there is none.
func findClosingQuote(text, quotes string) (start, end int) {
	for offset, r := range text {
		end = offset + utf8.RuneLen(r)
		if strings.ContainsRune(quotes, r) && strings.IndexAny(text[end:min(end+2, len(text))]+" ", separators) == 0 {
			return offset, end
		}
	}
	return -1, -1
}

// An argsTokenizer reads command-line arguments, which the shell has already split and unquoted.
type argsTokenizer struct{ remaining []string }

func (t *argsTokenizer) peekAt(index int) string {
	if index < len(t.remaining) {
		return t.remaining[index]
	}
	return ""
}

func (t *argsTokenizer) peek() string       { return t.peekAt(0) }
func (t *argsTokenizer) peekSecond() string { return t.peekAt(1) }
func (t *argsTokenizer) clone() tokenizer   { return &argsTokenizer{t.remaining} }
func (t *argsTokenizer) keepFirst()         { t.remaining = []string{t.peek()} }
func (t *argsTokenizer) skip()              { t.remaining = t.remaining[min(len(t.remaining), 1):] }

func (t *argsTokenizer) readValue() string {
	value := t.peek()
	t.skip()
	return value
}
