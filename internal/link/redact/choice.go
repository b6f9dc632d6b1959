package redact

import (
	"crypto/sha256"
	"encoding/base64"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
)

// A Choice is a redacted ID or personal value that the user may select to share unredacted. A value that
// occurs several times is one choice, at its first occurrence.
type Choice struct {
	Position string       // identifies the value in the text; at most 75 digits, dots and hyphens
	Prefix   string       // the first characters, shown only to that user; ends in an ellipsis if truncated
	Node     *syntax.Node // the node of the copy that contains the value
}

const (
	maxPositionBytes = 75 // the limit for the value of a Slack checkbox
	maxPrefixRunes   = 12 // of [Choice.Prefix]
)

// A selector collects the choices, and deletes the spans of the values that are shared unredacted.
type selector struct {
	spans             secret.Spans // merged
	keepIDs           bool
	isVisibleByDigest map[string]bool // has a key for each member of Options.VisibleIDs and of idDigests
	idDigests         []string
	isSelected        map[string]bool // by [Choice.Position]
	isSelectedByValue map[string]bool // has a key for each value in choices
	choices           []Choice        // their nodes are those of the original tree
}

// applySelection deletes the spans that options exempt from redaction. It returns all choices under root,
// and [Copy.IDDigests].
func applySelection(spans secret.Spans, root *syntax.Node, options Options) (choices []Choice, idDigests []string) {
	if len(spans) == 0 {
		return nil, nil
	}
	s := selector{
		spans: spans, keepIDs: options.KeepIDs, isVisibleByDigest: map[string]bool{},
		isSelected: map[string]bool{}, isSelectedByValue: map[string]bool{},
	}
	for _, position := range options.Selected {
		s.isSelected[position] = true
	}
	for _, digest := range options.VisibleIDs {
		s.isVisibleByDigest[digest] = true
	}
	s.visit(root, false)
	return s.choices, s.idDigests
}

// visit processes the spans and children of n in text order. A value inside a redacted span is not a
// choice, unless the span has ExposesChildren set.
func (s *selector) visit(n *syntax.Node, inBase64 bool) {
	spans, children := s.spans[n], n.Children()
	var remaining []secret.Span
	for _, span := range spans {
		for len(children) > 0 && children[0].End() <= span.Start {
			s.visitIfUncovered(spans, &children[0], inBase64)
			children = children[1:]
		}
		count := 0
		for count < len(children) && children[count].Start() < span.End {
			count++
		}
		isUnredacted := s.tryUnredact(n, span, children[:count], inBase64)
		if !isUnredacted {
			remaining = append(remaining, span)
		}
	}
	for i := range children {
		s.visitIfUncovered(spans, &children[i], inBase64)
	}
	if remaining == nil {
		delete(s.spans, n)
	} else {
		s.spans[n] = remaining
	}
}

func (s *selector) visitIfUncovered(spans []secret.Span, child *syntax.Node, inBase64 bool) {
	if secret.FindSpanOverChild(spans, child) == nil {
		s.visit(child, inBase64)
	}
}

// tryUnredact reports whether span of n is shared unredacted, and if so deletes the spans of the children
// that it overlaps.
func (s *selector) tryUnredact(n *syntax.Node, span secret.Span, children []syntax.Node, inBase64 bool) bool {
	if span.ExposesChildren && s.hasSpans(&children[0]) {
		// The decoded values are the choices. The base64 text is shared only if all of them are selected.
		s.visit(&children[0], true)
		return !s.hasSpans(&children[0])
	}
	for i := range children {
		_, isLocked := s.spans.InspectSubtree(&children[i])
		span.IsLocked = span.IsLocked || isLocked || !span.Covers(&children[i])
	}
	if span.IsLocked {
		return false
	}
	isID := span.Class == secret.Opaque && !inBase64
	isVisibleID := isID && (s.keepIDs || s.lookUpID(n.Value[span.Start:span.End]))
	if !isVisibleID {
		isSelected := s.addChoice(n, span)
		if !isSelected {
			return false
		}
	}
	for i := range children {
		s.deleteSpans(&children[i])
	}
	return true
}

// lookUpID reports whether id is one of [Options.VisibleIDs]. If it is not, it records the digest of id.
func (s *selector) lookUpID(id string) (isVisible bool) {
	const digestBytes = 9 // short, because Slack stores the digests in size-limited fields
	sum := sha256.Sum256([]byte(id))
	digest := base64.RawURLEncoding.EncodeToString(sum[:digestBytes])
	isVisible, isRecorded := s.isVisibleByDigest[digest]
	if !isRecorded {
		s.isVisibleByDigest[digest] = false
		s.idDigests = append(s.idDigests, digest)
	}
	return isVisible
}

func (s *selector) hasSpans(n *syntax.Node) bool {
	class, _ := s.spans.InspectSubtree(n)
	return class != 0
}

func (s *selector) deleteSpans(n *syntax.Node) {
	delete(s.spans, n)
	for i := range n.Children() {
		s.deleteSpans(&n.Children()[i])
	}
}

// addChoice adds span of n to s.choices, unless its value is a duplicate, and reports whether it is selected.
func (s *selector) addChoice(n *syntax.Node, span secret.Span) bool {
	value := n.Value[span.Start:span.End]
	key := value + secret.GetEmailDomain(n.Value[span.End:]) // Email addresses may differ only in their domain.
	if isSelected, isOffered := s.isSelectedByValue[key]; isOffered {
		return isSelected
	}
	position := formatPosition(n, span)
	if len(position) > maxPositionBytes {
		return false
	}
	s.choices = append(s.choices, Choice{Position: position, Prefix: getDisplayPrefix(value), Node: n})
	s.isSelectedByValue[key] = s.isSelected[position]
	return s.isSelected[position]
}

// formatPosition returns the start offset of each node from the root to n, followed by the range of span:
// "0.24.3.0-32". The result depends only on the text, not on the other spans.
func formatPosition(n *syntax.Node, span secret.Span) string {
	offsets := []string{strconv.Itoa(span.Start) + "-" + strconv.Itoa(span.End)}
	for ; n.Parent != nil; n = n.Parent {
		offsets = append(offsets, strconv.Itoa(n.Start()))
	}
	slices.Reverse(offsets)
	return strings.Join(offsets, ".")
}

// getDisplayPrefix truncates value at maxPrefixRunes or at the first non-printable character, which could
// be a line break or a terminal control code.
func getDisplayPrefix(value string) string {
	var prefix []rune
	for _, r := range value {
		if len(prefix) == maxPrefixRunes || !unicode.IsPrint(r) {
			return string(prefix) + Ellipsis
		}
		prefix = append(prefix, r)
	}
	return string(prefix)
}
