package redirector

import (
	"fmt"
	"slices"
	"strings"

	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// An extractor locates the destination in link. It returns an empty url if there is none.
type extractor func(link redirectURL) destination

// A redirectURL is the input of an [extractor].
type redirectURL struct {
	text string
	*syntax.LinkParts
	decoder Decoder
}

// A destination is a URL, and the byte range of the redirect URL that encodes it.
type destination struct {
	url        string
	start, end int
	otherURL   string // a different destination in the same redirect URL, if any
}

// merge combines d with a later occurrence, keeping the first URL and the first one that differs from it.
func (d destination) merge(next destination) destination {
	if d.url == "" {
		return next
	}
	if d.otherURL == "" && next.url != d.url {
		d.otherURL = next.url
	}
	return d
}

// compileExtractor returns the extractor that rule specifies, or nil if it specifies none.
func compileExtractor(rule ruleset.Redirector) extractor {
	switch {
	case rule.Param != "":
		return func(link redirectURL) destination { return link.extractParam(rule.Param, rule.AltParams) }
	case rule.Segment > 0:
		return func(link redirectURL) destination { return link.extractSegment(rule.Segment) }
	case rule.FromSegment > 0:
		return func(link redirectURL) destination { return link.decodeRange(link.findPathSuffix(rule.FromSegment)) }
	case rule.After != "":
		return func(link redirectURL) destination { return link.extractAfter(rule.After) }
	case rule.Extractor == "":
		return nil
	}
	extract := extractorsByName[rule.Extractor]
	if extract == nil {
		panic(fmt.Sprintf("redirector %q: unknown extractor %q", rule.Name, rule.Extractor))
	}
	return extract
}

// extractParam returns the value of the query parameter called name, or of one in altNames if that value is a web URL.
func (link redirectURL) extractParam(name string, altNames []string) destination {
	var found destination
	for pair := range urlscan.Pairs(link.Query) {
		pairName := urlscan.Decode(pair.Name, nil)
		isPrimary := strings.EqualFold(pairName, name)
		isAlternative := slices.ContainsFunc(altNames, func(altName string) bool {
			return strings.EqualFold(pairName, altName)
		})
		if !isPrimary && !isAlternative {
			continue
		}
		candidate := link.decodeRange(link.QueryOffset+pair.ValueOffset(), link.QueryOffset+pair.End)
		if isPrimary || isWebURL(candidate.url) {
			found = found.merge(candidate)
		}
	}
	return found
}

// extractSegment returns the path segment with the 1-based number. The path is split before it is decoded.
func (link redirectURL) extractSegment(number int) destination {
	start, pathEnd := link.findPathSuffix(number)
	return link.decodeRange(start, start+urlscan.IndexOrEnd(link.text[start:pathEnd], '/'))
}

var encodedURLTerminators = urlscan.NewByteSet("?&#")

// extractAfter returns the URL, percent-encoded or not, that follows delimiter. The delimiter is in the path, or is the
// "?" that ends it.
func (link redirectURL) extractAfter(delimiter string) destination {
	index := strings.Index(link.text[link.PathOffset:], delimiter)
	if index < 0 || index > len(link.Path) {
		return destination{}
	}
	start := link.PathOffset + index + len(delimiter)
	if HasHTTPPrefix(link.text[start:]) {
		return link.extractRawSuffix(start) // Any query and fragment belong to the destination.
	}
	return link.decodeRange(start, start+encodedURLTerminators.Index(link.text[start:]))
}

// decodeRange returns the percent-decoded link.text[start:end].
func (link redirectURL) decodeRange(start, end int) destination {
	return destination{url: urlscan.DecodeLink(link.text[start:end]), start: start, end: end}
}

// extractRawSuffix returns link.text[start:] without decoding it.
func (link redirectURL) extractRawSuffix(start int) destination {
	return destination{url: link.text[start:], start: start, end: len(link.text)}
}

// findPathSuffix returns the range in link.text from the path segment with the 1-based number to the end of the path.
// The range is empty if the path has fewer segments.
func (link redirectURL) findPathSuffix(number int) (start, end int) {
	end = link.PathOffset + len(link.Path)
	segments := strings.SplitN(link.Path, "/", number+1)
	if len(segments) <= number {
		return end, end
	}
	return end - len(segments[number]), end
}
