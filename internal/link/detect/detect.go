// Package detect finds links in chat messages. Its results are plain strings, so that callers
// need not depend on the syntax tree.
package detect

import (
	"slices"
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
)

// ExtractLinks returns the distinct links in text, in order, if text is prose. It returns no links
// for structured text, such as JSON, a curl command or a wrapped link, which must be decoded in its entirety.
// isDecodable is false if text is prose without links, encoded words or percent-escapes.
//
// knownLinks are the links that the chat client detected in the message. They determine where a
// link in text ends, and are the result if text contains nothing to parse.
func ExtractLinks(text string, knownLinks []string, rules *ruleset.Set) (links []string, isDecodable bool) {
	analysis := lint.Analyze(text, parser.Options{}, rules)
	root := analysis.Root
	children := root.Children()
	isStructured := func(node syntax.Node) bool { return !isLink(node) && node.Format() != parser.EncodedWord }
	isDocument := root.Format() != parser.Text && children != nil
	isWrapped := lint.CheckLineBreaks(analysis) != nil
	if isDocument || isWrapped || slices.ContainsFunc(children, isStructured) || root.UnparsedLen() > 0 {
		return nil, true
	}

	isKnown := map[string]bool{}
	for _, link := range knownLinks {
		isKnown[link] = true
		if children == nil && strings.Contains(link, "://") {
			links = append(links, link)
		}
	}
	for i := range children {
		child := &children[i]
		if child.Kind == syntax.Link {
			links = append(links, extendToKnownLink(root.Value[child.Start():], len(child.Raw()), isKnown))
		} else if slices.ContainsFunc(child.Innermost().Children(), isLink) {
			links = append(links, child.Raw())
		}
	}
	return removeDuplicates(links), links != nil || children != nil || codec.IndexEscape(text) >= 0
}

func isLink(node syntax.Node) bool { return node.Kind == syntax.Link }

// extendToKnownLink returns the link text[:linkBytes], extended over trailing punctuation if that
// makes it one of the links in isKnown.
func extendToKnownLink(text string, linkBytes int, isKnown map[string]bool) string {
	const maxPunctuationBytes = 4
	for end := linkBytes; end <= min(linkBytes+maxPunctuationBytes, len(text)); end++ {
		if isKnown[text[:end]] {
			return text[:end]
		}
	}
	return text[:linkBytes]
}

// removeDuplicates keeps the first occurrence of each link. It modifies links in place.
func removeDuplicates(links []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(links, func(link string) bool {
		isDuplicate := seen[link]
		seen[link] = true
		return isDuplicate
	})
}

// A HostMismatch is link text that names a different host from the link's destination.
type HostMismatch struct {
	Shown  string // the host in the link text
	Actual string // the host of the destination, after unwrapping redirects
}

// FindHostMismatches returns a mismatch for each link in url whose destination linkText misrepresents.
func FindHostMismatches(url, linkText string, rules *ruleset.Set) []HostMismatch {
	var mismatches []HostMismatch
	for _, link := range lint.Analyze(url, parser.Options{ToLineEnd: true}, rules).Links() {
		if shown, isMisleading := lint.FindMisleadingHost(linkText, link); isMisleading {
			mismatches = append(mismatches, HostMismatch{Shown: shown, Actual: link.Target().Link.Hostname})
		}
	}
	return mismatches
}
