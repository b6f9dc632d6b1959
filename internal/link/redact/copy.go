package redact

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A Copy is a syntax tree whose sensitive values are replaced. Each redirect URL in it is replaced by its
// destination.
type Copy struct {
	*syntax.Tree
	Spans                         secret.Spans // the replaced ranges, by node of the copy
	Choices                       []Choice     // in text order, including the selected ones
	RedactedCount, TruncatedCount int          // numbers of values
	// IDDigests has a digest of each distinct ID that is truncated, but that [Options.KeepIDs] would keep.
	IDDigests []string

	detector  *secret.Detector
	original  secret.Input
	options   Options
	nodesByID map[syntax.ID]*syntax.Node // built by the first call of findCopiedNode
}

// buildTree builds c.Tree with the edits of m, and makes c.Spans and c.Choices refer to its nodes.
func (c *Copy) buildTree(m *masker) {
	m.edits = map[*syntax.Node][]syntax.Edit{}
	m.maskNode(c.original.Tree.Root)
	c.Tree = syntax.NewFromClone(c.copyNode(m, c.original.Tree.Root), c.original.Tree.RemovedEncodings)
	c.RedactedCount, c.TruncatedCount = m.redactedCount, m.truncatedCount

	c.Spans = secret.Spans{}
	for n, spans := range m.spans {
		if copied := c.findCopiedNode(n); copied != nil {
			c.Spans[copied] = shiftSpans(spans, m.edits[n])
		}
	}
	for i := range c.Choices {
		c.Choices[i].Node = c.findCopiedNode(c.Choices[i].Node)
	}
}

// findCopiedNode returns the copy of original, or nil if original is inside a redacted or removed value.
func (c *Copy) findCopiedNode(original *syntax.Node) *syntax.Node {
	if c.nodesByID == nil {
		c.nodesByID = make(map[syntax.ID]*syntax.Node, len(c.Nodes()))
		for _, n := range c.Nodes() {
			c.nodesByID[n.ID] = n
		}
	}
	return c.nodesByID[original.ID]
}

// Contains reports whether the node original has a counterpart in the copy.
func (c *Copy) Contains(original *syntax.Node) bool { return c.findCopiedNode(original) != nil }

// copyNode returns the redacted copy of n. m.maskNode must have recorded the edits of n.
func (c *Copy) copyNode(m *masker, n *syntax.Node) syntax.Node {
	edits := m.edits[n]
	value := syntax.Splice(n.Value, edits)
	copied := n.CloneWith(value, c.copyChildren(m, n, len(value)))
	if n.Link != nil && edits != nil {
		copied.Link = c.copyLinkParts(n, value)
	}
	return copied
}

// copyChildren returns the redacted children of n. valueLength is the length of n's redacted Value.
func (c *Copy) copyChildren(m *masker, n *syntax.Node, valueLength int) []syntax.Node {
	spans, offsets := m.spans[n], syntax.NewOffsetMap(m.edits[n])
	children := slices.Grow([]syntax.Node(nil), len(n.Children()))
	for i := range n.Children() {
		child := &n.Children()[i]
		if overlap := secret.FindSpanOverChild(spans, child); overlap != nil {
			children = c.appendExposedNodes(children, m, child, overlap.ExposesChildren)
			continue
		}
		copied := c.copyNode(m, child)
		copied.Name = getRedactedName(m, n, i)
		if child.Kind == syntax.Destination {
			copied.SetRange(0, valueLength)
		} else {
			copied.SetRange(offsets.ToEdited(child.Start()), offsets.ToEdited(child.End()))
		}
		children = append(children, copied)
	}
	return children
}

// getRedactedName returns the redacted name of child i of parent. A name is either part of parent's own
// text, or the preceding sibling node.
func getRedactedName(m *masker, parent *syntax.Node, i int) string {
	child := &parent.Children()[i]
	span := secret.FindOverlappingSpan(m.spans[parent], child.PairStart(), child.Start())
	if span != nil && child.PairEnd() > 0 {
		kept, replacement := m.getReplacement(parent, *span)
		return kept + replacement
	}
	if i > 0 {
		if name := &parent.Children()[i-1]; name.Kind == syntax.Name && m.edits[name] != nil {
			return syntax.Splice(name.Value, m.edits[name])
		}
	}
	return child.Name
}

// publicTokenFields are the JWT claims and SAML fields that are shared although the token is redacted.
var publicTokenFields = strings.Fields("iss aud exp iat nbf issuer audience status notbefore notonorafter issueinstant")

// appendExposedNodes appends the copy of n, which is inside a redacted span, if isExposed is set or n is
// one of publicTokenFields. Otherwise it appends the descendants that are such fields.
func (c *Copy) appendExposedNodes(kept []syntax.Node, m *masker, n *syntax.Node, isExposed bool) []syntax.Node {
	inToken := n.Parent.Format() == parser.XML || n.Parent.Parent != nil && n.Parent.Parent.Format() == parser.JWT
	isPublicField := inToken && n.Kind == syntax.Field && slices.Contains(publicTokenFields, n.NormalizedName())
	if isExposed || isPublicField || secret.IsPublicSAMLField(n) {
		m.maskUncounted(n)
		return append(kept, c.copyNode(m, n))
	}
	if n.Kind == syntax.Layer || n.Kind == syntax.Group {
		for i := range n.Children() {
			kept = c.appendExposedNodes(kept, m, &n.Children()[i], false)
		}
	}
	return kept
}

// copyLinkParts returns the components of masked, the redacted text of the link n.
func (c *Copy) copyLinkParts(n *syntax.Node, masked string) *syntax.LinkParts {
	link := *n.Link
	link.Parts = urlscan.Split(masked)
	if link.Host != n.Link.Host {
		link.Hostname, link.UnicodeHost = strings.ToLower(link.Host), ""
	}
	link.ConflictingDestinations = nil
	for _, destination := range n.Link.ConflictingDestinations {
		link.ConflictingDestinations = append(link.ConflictingDestinations, c.maskText(destination))
	}
	return &link
}

// shiftSpans converts spans to offsets in the text after edits, and omits the removed ones.
func shiftSpans(spans []secret.Span, edits []syntax.Edit) (shifted []secret.Span) {
	offsets := syntax.NewOffsetMap(edits)
	for _, span := range spans {
		if span.Class != removed {
			start, end := offsets.ToEdited(span.Start), offsets.ToEdited(span.End)
			shifted = append(shifted, secret.Span{
				Class: span.Class, Start: start, End: end, ExposesChildren: span.ExposesChildren,
			})
		}
	}
	return shifted
}

// RedactText returns the redacted form of a parameter name or a host name that a warning quotes.
func (c *Copy) RedactText(text string) string {
	if text == "" {
		return ""
	}
	for _, n := range c.original.Tree.Nodes() {
		hasHost := n.Link != nil && (text == n.Link.Hostname || text == n.Link.UnicodeHost)
		if !hasHost || n.IsRedirect() || !c.Contains(n) {
			continue
		}
		copied := c.findCopiedNode(n).Link
		if text == n.Link.Hostname {
			return copied.Hostname
		}
		return cmp.Or(copied.UnicodeHost, copied.Hostname)
	}
	return c.maskText(text)
}

func (c *Copy) maskText(text string) string {
	tree := parser.Parse(text, parser.Options{})
	input := secret.Input{Tree: tree, Secrets: c.detector.FindSecrets(tree), Trackers: c.original.Trackers}
	masked, _ := Mask(c.detector, input, Options{Numbered: c.options.Numbered, Secrets: c.options.Secrets})
	return masked
}

// ContainsSecret reports whether text contains a detected secret that is not also part of a scheme or a
// host. It is the final check before posting.
func (c *Copy) ContainsSecret(text string) bool {
	var allowed map[string]bool
	for start, end := range c.options.Secrets.FindAll(text) {
		if allowed == nil {
			allowed = c.findExemptSecrets()
		}
		if !allowed[text[start:end]] {
			return true
		}
	}
	return false
}

func (c *Copy) findExemptSecrets() map[string]bool {
	var exemptText strings.Builder
	exemptText.WriteString("password\n") // This is a parameter name even if it is also the password.
	for _, n := range c.Nodes() {
		if n.Link != nil {
			fmt.Fprintf(&exemptText, "%s://%s:%s %s\n", n.Link.Scheme, n.Link.Host, n.Link.Port, n.Link.Hostname)
		}
	}
	found := map[string]bool{}
	for start, end := range c.options.Secrets.FindAll(exemptText.String()) {
		found[exemptText.String()[start:end]] = true
	}
	return found
}
