package link

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io"
	"math/rand/v2"
	"mime/quotedprintable"
	"regexp"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"
)

// This file has the containers of the edit property tests that span lines.

// lineBreaks maps a placeholder in a container's text to the line break that it may become.
var lineBreaks = map[rune]struct {
	text string
	odds int // one placeholder in this many becomes a line break
}{
	'¶': {"\n  ", 2},
	'␣': {"\\\n  ", 2},
	'≡': {"=\r\n", 12},
	'↲': {"\r\n ", 12},
}

var shellContinuation = regexp.MustCompile(`\\\n *`)

// generateLineBreaks replaces each placeholder in text with a line break or with nothing.
func generateLineBreaks(random *rand.Rand, text string) string {
	var result strings.Builder
	for _, char := range text {
		lineBreak, isPlaceholder := lineBreaks[char]
		if !isPlaceholder {
			result.WriteRune(char)
		} else if random.IntN(lineBreak.odds) == 0 {
			result.WriteString(lineBreak.text)
		}
	}
	return result.String()
}

// appendWords appends text with its whitespace normalized, unless it is blank.
func appendWords(texts []string, text string) []string {
	if words := strings.Fields(text); len(words) > 0 {
		return append(texts, strings.Join(words, " "))
	}
	return texts
}

func newYAMLContainer(name, template string) container {
	parse := func(text string) []string {
		var fields struct{ A, URL, B string }
		if yaml.Unmarshal([]byte(text), &fields) != nil {
			return nil
		}
		return []string{fields.A, fields.URL, fields.B}
	}
	format := func(a, link, b string) string { return fmt.Sprintf(template, a, link, b) }
	return container{name, format, parse, 5}
}

func newGoContainer(name, template string) container {
	parse := func(text string) (values []string) {
		file, err := parser.ParseFile(token.NewFileSet(), "", text, 0)
		if err != nil || len(file.Imports) > 0 && file.Imports[0].Path.Value != `"a.example/m"` {
			return nil
		}
		for node := range ast.Preorder(file.Decls[len(file.Decls)-1]) {
			if literal, isLiteral := node.(*ast.BasicLit); isLiteral {
				value, _ := strconv.Unquote(literal.Value)
				values = append(values, value)
			}
		}
		return values
	}
	format := func(a, link, b string) string { return fmt.Sprintf(template, a, link, b) }
	return container{name, format, parse, 5}
}

const mailHeader = "Content-Transfer-Encoding: quoted-printable\r\n\r\n"

var sentencePattern = regexp.MustCompile(`^(.*) see (\S*) now (.*)$`)

func splitSentence(text string) []string {
	match := sentencePattern.FindStringSubmatch(text)
	return match[min(1, len(match)):]
}

func formatQuotedPrintable(a, link, b string) string {
	text := mailHeader
	for _, char := range []byte(a + " see " + link + " now " + b) {
		if char == '=' || char > '~' {
			text += fmt.Sprintf("≡=%02X", char)
		} else {
			text += "≡" + string(char)
		}
	}
	return text
}

func parseQuotedPrintable(text string) []string {
	body, _ := io.ReadAll(quotedprintable.NewReader(strings.NewReader(strings.TrimPrefix(text, mailHeader))))
	return splitSentence(string(body))
}

func formatCalendar(a, link, b string) string {
	return "DESCRIPTION:" + strings.Join(strings.Split(a+" see "+link+" now "+b, ""), "↲") + "\r\nEND:VEVENT"
}

func parseCalendar(text string) []string {
	property, _, _ := strings.Cut(strings.ReplaceAll(text, "\r\n ", ""), "\r\n")
	return splitSentence(strings.TrimPrefix(property, "DESCRIPTION:"))
}
