package edit

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"
)

// A JSONError reports that the JSON object in the input of [ParsePairs] is invalid.
type JSONError struct {
	Line int // one-based
}

func (e *JSONError) Error() string { return fmt.Sprintf("invalid JSON on line %d", e.Line) }

// startsWithObject reports whether text starts like a JSON object, valid or not, rather than with a
// placeholder such as "{name}" or "{{base}}".
func startsWithObject(text string) bool {
	return strings.HasPrefix(text, "{") && objectStartPattern().MatchString(text)
}

var objectStartPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^\{\s*(["'“„‘}]|\w+\s*:|$)`)
})

// parseJSONPairs returns the members of the JSON object in text, which starts on line firstLine, in order.
// An array repeats its name, a nested object uses "name[key]", and null is an empty value.
func parseJSONPairs(text string, firstLine int) ([]Pair, error) {
	text = strings.TrimSpace(text)
	if offset := findJSONError(text); offset >= 0 {
		return nil, &JSONError{Line: firstLine + strings.Count(text[:offset], "\n")}
	}
	// Each pair repeats the names of its ancestors, so the output could be quadratic in the input.
	const maxExpansion, minLimitBytes = 16, 1 << 20
	f := jsonFlattener{decoder: json.NewDecoder(strings.NewReader(text))}
	f.remainingBytes = max(maxExpansion*len(text), minLimitBytes)
	f.decoder.UseNumber()
	f.readToken()
	for f.hasMore() {
		key, _ := f.readToken().(string)
		f.addValue(key, f.readToken())
	}
	if f.remainingBytes < 0 {
		return nil, &Error{Kind: LimitExceeded, Line: firstLine}
	}
	return f.pairs, nil
}

// findJSONError returns the offset of a syntax error or of invalid UTF-8 in text, or -1 if text is valid JSON.
func findJSONError(text string) int {
	if err, ok := errors.AsType[*json.SyntaxError](json.Unmarshal([]byte(text), new(json.RawMessage))); ok {
		return max(int(err.Offset)-1, 0)
	}
	if !utf8.ValidString(text) { // The decoder would replace the bytes silently.
		return strings.IndexRune(text, utf8.RuneError)
	}
	return -1
}

// A jsonFlattener converts valid JSON to pairs.
type jsonFlattener struct {
	decoder        *json.Decoder
	pairs          []Pair
	remainingBytes int // the size budget for names; negative once it is exceeded
}

func (f *jsonFlattener) readToken() json.Token {
	token, _ := f.decoder.Token()
	return token
}

func (f *jsonFlattener) hasMore() bool { return f.remainingBytes >= 0 && f.decoder.More() }

// addValue adds the pairs for the value that starts with token.
func (f *jsonFlattener) addValue(name string, token json.Token) {
	f.remainingBytes -= len(name)
	switch token {
	case json.Delim('{'):
		for f.hasMore() {
			key, _ := f.readToken().(string)
			f.addValue(name+"["+key+"]", f.readToken())
		}
		f.readToken()
	case json.Delim('['):
		for index := 0; f.hasMore(); index++ {
			element, elementName := f.readToken(), name
			if _, isContainer := element.(json.Delim); isContainer { // Only an index keeps its members together.
				elementName += "[" + strconv.Itoa(index) + "]"
			}
			f.addValue(elementName, element)
		}
		f.readToken()
	case nil:
		f.pairs = append(f.pairs, Pair{Name: name})
	default:
		f.pairs = append(f.pairs, Pair{name, fmt.Sprint(token)})
	}
}
