// Package parser builds the syntax tree of a text; it performs no validation. Each format has a file with
// functions that detect it and add child nodes. Formats can nest in any order, and share one parse budget.
// They are declared in formats.go and registered in handlers.go.
package parser

import (
	"cmp"
	"strings"

	"golang.org/x/text/encoding"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// Options configures [Parse].
type Options struct {
	// Charset is the encoding of percent-escaped bytes. Nil means the charset that a query declares, or
	// else UTF-8.
	Charset encoding.Encoding
	// ToLineEnd extends a link at the start of a line to the end of that line, including spaces.
	ToLineEnd bool
	// Lines parses each line independently, as for a stream.
	Lines bool
	// ScaleLimits raises the limits in proportion to the text length, for operations that must process
	// every link. The fixed limits keep the result small enough to display.
	ScaleLimits bool
	// Rules defines the redirectors. Nil means [ruleset.Builtin].
	Rules *ruleset.Set
	// Arena, if set, provides the memory of the nodes. The tree is valid until it is reset.
	Arena *syntax.Arena
}

// A parser parses the nodes of one tree, and tracks the remaining budget.
type parser struct {
	Options

	textLen               int
	remainingParams       int // parameters, fields and links
	remainingNodes        int
	remainingBytes        int // bytes to scan; negative once exhausted
	remainingInflateBytes int // bytes of decompressed output

	builder     syntax.NodeBuilder // wraps the current node
	truncatedAt int                // offset of the first child that exceeded a limit, or -1

	markup     *urlscan.Markup // cached for markupNode
	markupNode *syntax.Node
}

// bytesPerNode is the number of input bytes that raise the node limit by one under [Options.ScaleLimits].
const bytesPerNode = 4

// Parse returns the lazily parsed tree of text. It accepts any input, and parsing the entire tree takes
// linear time.
func Parse(text string, options Options) *syntax.Tree {
	if !isASCIICompatible(options.Charset) {
		options.Charset = nil // It would corrupt parameter names, and so defeat secret detection.
	}
	p := &parser{Options: options, textLen: len(text)}
	p.ResetBudget()
	if options.Lines {
		return syntax.New(text, Lines, p, options.Arena)
	}
	return syntax.New(text, unknown, p, options.Arena)
}

// ResetBudget implements [syntax.Parser].
func (p *parser) ResetBudget() {
	p.remainingParams, p.remainingNodes = syntax.MaxParams, syntax.MaxNodes
	p.remainingInflateBytes = syntax.MaxDecompressedBytes
	p.remainingBytes = 4*p.textLen + 2*syntax.MaxDecompressedBytes
	if p.ScaleLimits {
		p.remainingParams += p.textLen / bytesPerNode
		p.remainingNodes += p.textLen / bytesPerNode
		p.remainingInflateBytes += p.textLen
		// Each nesting level can rescan the entire text.
		p.remainingBytes = max(p.remainingBytes, (4+syntax.MaxDepth)*p.textLen)
	}
}

// ParseChildren implements [syntax.Parser]. It leaves the node unparsed if a limit is exceeded.
func (p *parser) ParseChildren(builder syntax.NodeBuilder) syntax.Format {
	n := builder.Node
	assigned := n.Format()
	switch {
	case assigned == Plain, assigned == unknown && isShortPlainText(n.Value):
		return Plain
	case n.Depth > syntax.MaxDepth:
		builder.StopAtLimit(syntax.TooDeep, 0)
		return Plain
	case len(n.Value) > syntax.MaxTextBytes, n.Kind.IsLevel() && !p.consumeBudget(len(n.Value)):
		builder.StopAtLimit(syntax.TooLarge, 0)
		return Plain
	}
	p.builder, p.truncatedAt = builder, -1
	format := p.parseAs(n, assigned)
	if p.truncatedAt >= 0 {
		builder.StopAtLimit(syntax.TooManyParams, p.truncatedAt)
	}
	return format
}

// minBase64Len is the length of the shortest base64 string that can contain a "name=secret" pair.
const minBase64Len = 10

var wordChars = urlscan.Alnum.With("-_ ")

// isShortPlainText reports whether s is too short to be base64 and has no delimiter of any format.
func isShortPlainText(s string) bool {
	return len(s) < minBase64Len && wordChars.PrefixLen(s) == len(s)
}

// parseAs parses n in the format that its parent assigned, or detects the format if that is unknown. It
// returns the format used.
func (p *parser) parseAs(n *syntax.Node, assigned syntax.Format) syntax.Format {
	if assigned == unknown {
		return p.detectAndParse(n)
	}
	if formatHandlers[assigned].parse(p, n) {
		return assigned
	}
	p.builder.MarkUnparsed(0) // Parsing it as Text would find the same substring again, forever.
	return Plain
}

// detectAndParse parses n in the first auto-detected format that matches, or else as Text.
func (p *parser) detectAndParse(n *syntax.Node) syntax.Format {
	if strings.HasPrefix(n.Value, "https://") { // Fast path: a URL matches no auto-detected format.
		parseText(p, n)
		return Text
	}
	for format := range handlerIndex.autoDetected.All() {
		if formatHandlers[format].parse(p, n) {
			return format
		}
	}
	parseText(p, n)
	return Text
}

// addChild appends child to the current node. It returns false if the node or parameter limit is reached.
func (p *parser) addChild(child syntax.NodeSpec) bool {
	isParam := child.Kind == syntax.Param || child.Kind == syntax.Field || child.Kind == syntax.Link
	if p.truncatedAt < 0 && (p.remainingNodes == 0 || isParam && p.remainingParams == 0) {
		p.truncatedAt = child.Start
		if child.PairEnd > 0 {
			p.truncatedAt = child.PairStart
		}
	}
	if p.truncatedAt >= 0 {
		return false
	}
	p.remainingNodes--
	if isParam {
		p.remainingParams--
	}
	switch child.Kind {
	case syntax.User:
		child.Name = "user"
	case syntax.Password:
		child.Name = "password"
	case syntax.Segment:
		child.Name = cmp.Or(child.Component, p.builder.Node.Component).String()
	}
	p.builder.Add(&child)
	return true
}

// reserveChildren preallocates capacity for count children, up to the node limit.
func (p *parser) reserveChildren(count int) { p.builder.Grow(min(count, p.remainingNodes)) }

// consumeBudget subtracts byteCount from the scan budget, and reports whether the budget was sufficient.
// The budget limits the total cost of failed detection attempts and of deep nesting.
func (p *parser) consumeBudget(byteCount int) bool {
	p.remainingBytes -= byteCount
	return p.remainingBytes >= 0
}
