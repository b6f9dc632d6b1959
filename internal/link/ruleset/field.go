package ruleset

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// parseDocument returns the root node of the only YAML document in data.
func parseDocument(data []byte) (*yaml.Node, *Error) {
	decoder := yaml.NewDecoder(bytes.NewReader(data))
	var document, secondDocument yaml.Node
	err := decoder.Decode(&document)
	if errors.Is(err, io.EOF) {
		return nil, &Error{Kind: Missing, Key: "version"}
	}
	if err != nil {
		return nil, newSyntaxError(err)
	}
	err = decoder.Decode(&secondDocument)
	if !errors.Is(err, io.EOF) {
		return nil, &Error{Kind: SecondDocument, Line: secondDocument.Line}
	}
	return document.Content[0], nil
}

// A field is a YAML value, with the key and line number to report in an error. Its node is nil if the key is absent.
type field struct {
	key  string
	line int
	node *yaml.Node
}

func newField(key string, node *yaml.Node) field {
	line := node.Line
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	return field{key, line, node}
}

func (f field) isEmpty() bool {
	if f.node == nil || f.node.Tag == "!!null" {
		return true
	}
	return f.node.Kind == yaml.ScalarNode && strings.TrimSpace(f.node.Value) == ""
}

func (d *userDecoder) recordError(kind ErrorKind, f field) { d.recordLimitError(kind, f, 0) }

func (d *userDecoder) recordLimitError(kind ErrorKind, f field, limit int) {
	if d.err == nil {
		d.err = &Error{Kind: kind, Line: f.line, Key: f.key, Limit: limit}
	}
}

// readMapping returns a field for each of keys, which it matches case-insensitively.
// Any other key in mapping, or a duplicate, is an error.
func (d *userDecoder) readMapping(mapping field, keys ...string) map[string]field {
	fields := map[string]field{}
	for _, key := range keys {
		fields[key] = field{key: key, line: mapping.line}
	}
	if mapping.node.Kind != yaml.MappingNode {
		d.recordError(NotAMapping, mapping)
		return fields
	}
	for i := 0; i < len(mapping.node.Content); i += 2 {
		keyNode, value := mapping.node.Content[i], mapping.node.Content[i+1]
		key := strings.ToLower(keyNode.Value)
		existing, isKnown := fields[key]
		switch {
		case !isKnown:
			d.recordError(UnknownKey, field{key: keyNode.Value, line: keyNode.Line})
		case existing.node != nil:
			d.recordError(RepeatedKey, field{key: key, line: keyNode.Line})
		default:
			fields[key] = newField(key, value)
		}
	}
	return fields
}

// readList returns the items of an optional list. They count toward MaxEntries each time the list is read, so that
// YAML aliases cannot expand a small file without limit.
func (d *userDecoder) readList(list field) (items []field) {
	if list.isEmpty() || d.err != nil {
		return nil
	}
	if list.node.Kind != yaml.SequenceNode {
		d.recordError(NotAList, list)
		return nil
	}
	d.entryCount += len(list.node.Content)
	if d.entryCount > MaxEntries {
		d.recordLimitError(TooMany, list, MaxEntries)
		return nil
	}
	for _, node := range list.node.Content {
		items = append(items, newField(list.key, node))
	}
	return items
}

// readString returns a required scalar. It rejects a leading curly quote, which YAML treats as part of the value, and
// control characters, such as "\b" in double quotes. Either would silently produce an entry that never matches.
func (d *userDecoder) readString(f field) string {
	if f.isEmpty() {
		d.recordError(Missing, f)
		return ""
	}
	text := strings.TrimSpace(f.node.Value)
	switch {
	case f.node.Kind != yaml.ScalarNode:
		d.recordError(NotAString, f)
	case strings.IndexAny(text, "‘’“”„") == 0, strings.ContainsFunc(text, unicode.IsControl):
		d.recordError(OddQuotes, f)
	}
	return text
}
