package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// addLink adds the link in the range [start, end) of the current node, and detects its encoding.
func (p *parser) addLink(start, end int) {
	parent := p.builder.Node
	raw := parent.Value[start:end]
	if hasDefangedPrefix(raw) {
		p.addChild(syntax.NodeSpec{Kind: syntax.Group, Format: Defanged, Start: start, Raw: raw})
		return
	}
	link := syntax.NodeSpec{Kind: syntax.Link, Format: Link, Start: start, Raw: raw}
	inAnchor := parent.Kind == syntax.LinkText && parent.Parent.Format() == HTML
	switch {
	case escapesQuestionMark(raw):
		link.Encoding, link.Value = shellEscapes, shellEscapes.decode(raw)
	case hasSourceEscapes(raw):
		link.Encoding, link.Value = sourceEscapes, sourceEscapes.decode(raw)
		p.builder.RecordRemovedEncoding(Escaped)
	case inAnchor || p.usesEntities(start, end):
		link.Encoding, link.Value = entityEncoding, p.decodeEntities(raw)
	case urlscan.StripTabsAndNewlines(raw) != raw:
		link.Encoding, link.Value = TabStripping, urlscan.StripTabsAndNewlines(raw)
	}
	p.addChild(link)
}

func parseLink(p *parser, n *syntax.Node) bool {
	link := n.Link
	link.Parts, link.Charset = urlscan.Split(n.Value), p.Charset
	if n.Parent.Format() == Curl && !urlscan.IsLink(n.Value) {
		link.Parts = splitCurlTarget(n.Value)
	}
	link.Hostname, link.UnicodeHost = urlscan.NormalizeHost(link.Host)
	if p.addDestination(n) {
		return true
	}
	p.reserveChildren(estimateChildCount(link))
	p.addComponent(syntax.User, syntax.InUserinfo, link.User, link.UserOffset)
	if link.Password != "" && link.AllowsRawPassword(n.Value) {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Password, Component: syntax.InUserinfo, Start: link.PasswordOffset, Raw: link.Password,
		})
	} else {
		p.addComponent(syntax.Password, syntax.InUserinfo, link.Password, link.PasswordOffset)
	}
	if link.Host != "" {
		host := pathEncoding.newSpec(syntax.Host, link.Host, link.HostOffset)
		if !strings.ContainsAny(host.Value, "=%") {
			host.Format = Plain
		}
		p.addChild(host)
	}
	if link.HasProperties(n.Value) {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Group, Format: Properties, Component: syntax.InPath,
			Start: link.PathOffset, Raw: link.Path,
		})
	} else {
		p.addSegments(link.Path, link.PathOffset, syntax.InPath)
	}
	if link.Query != "" {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Query, Format: Query, Component: syntax.InQuery,
			Start: link.QueryOffset, Raw: link.Query,
		})
	}
	if link.Fragment != "" {
		p.addChild(syntax.NodeSpec{
			Kind: syntax.Fragment, Format: Fragment, Component: syntax.InFragment,
			Start: link.FragmentOffset, Raw: link.Fragment,
		})
	}
	return true
}

// estimateChildCount returns the approximate number of child nodes of link, for preallocation.
func estimateChildCount(link *syntax.LinkParts) int {
	segments, _, _ := strings.Cut(link.Path, "://")
	count := strings.Count(strings.TrimSuffix(segments, "/"), "/")
	for _, part := range []string{link.Host, link.Query, link.Fragment} {
		if part != "" {
			count++
		}
	}
	return count
}

// GetBaseURL returns the undecoded text of link without its query and fragment parameters.
func GetBaseURL(link *syntax.Node) string {
	base := link.Value[:link.Link.PathOffset+len(link.Link.Path)]
	if route := GetRoute(link.Link.Fragment); route != "" {
		return base + "#" + route
	}
	return base
}

func (p *parser) addComponent(kind syntax.Kind, component syntax.Component, raw string, start int) {
	if raw != "" {
		part := p.getPercentEncoding(false).newSpec(kind, raw, start)
		part.Component = component
		p.addChild(part)
	}
}

// addSegments adds the segments of path, which starts at offset in the current node.
func (p *parser) addSegments(path string, offset int, component syntax.Component) {
	for start := 0; start < len(path) && p.truncatedAt < 0; {
		end := start + urlscan.IndexOrEnd(path[start:], '/')
		if strings.HasSuffix(path[start:end], ":") && strings.HasPrefix(path[end:], "//") {
			// Web archives and proxies embed an unencoded URL in the path.
			p.addChild(syntax.NodeSpec{
				Kind: syntax.Segment, Component: component, Start: offset + start, Raw: path[start:],
			})
			return
		}
		if segment := path[start:end]; hasMatrixParams(segment) {
			p.addChild(syntax.NodeSpec{
				Kind: syntax.Group, Format: MatrixParams, Component: component, Start: offset + start, Raw: segment,
			})
		} else {
			p.addComponent(syntax.Segment, component, segment, offset+start)
		}
		start = end + 1
	}
}

// TabStripping is the encoding of a link that contains tabs or line breaks, which browsers ignore.
var TabStripping syntax.Encoding = &escapeEncoding{newEscapeDecoder("\t", "", "\r", "", "\n", ""), identity}
