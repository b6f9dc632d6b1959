package parser

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// findCurl matches a curl command. It requires an option or a target after "curl", which excludes prose that
// mentions curl.
func findCurl(p *parser, text string, offset, _ int) int {
	if !urlscan.HasPrefixFold(text[offset:], "curl") {
		return 0
	}
	if offset > 0 && strings.IndexByte("\"'`", text[offset-1]) >= 0 {
		text = text[:findClosingQuote(text, offset)]
	}
	end, count := 0, 0
	for word, wordEnd := range splitShellWords(text[offset:]) {
		count++
		isCurl := strings.EqualFold(strings.TrimSuffix(word.Value, ".exe"), "curl")
		if count == 1 && !isCurl || count == 2 && !isCurlOption(word.Value) && !isCurlTarget(word.Value) {
			p.consumeBudget(wordEnd)
			return 0
		}
		end = wordEnd
		if p.remainingBytes < 0 {
			return 0
		}
	}
	if count < 2 {
		return 0
	}
	return offset + end
}

// findClosingQuote returns the offset of the quote that closes the one at text[start-1], or len(text)
// if the string does not end on that line or contains escaped quotes.
func findClosingQuote(text string, start int) int {
	end := findLineOrQuoteEnd(text, start)
	if end == len(text) || text[end] != text[start-1] || text[end-1] == '\\' || urlscan.Blanks[text[end-1]] {
		return len(text)
	}
	return end
}

func isCurlOption(word string) bool {
	return strings.HasPrefix(word, "-") || strings.HasPrefix(word, "—")
}

// defaultCurlScheme is the prefix that curl assumes for a target without a scheme.
const defaultCurlScheme = "http://"

// isCurlTarget reports whether word is a link or a host. A host of one label must be "localhost" or have a port.
func isCurlTarget(word string) bool {
	if urlscan.IsLink(word) {
		return true
	}
	parts := splitCurlTarget(word)
	if parts.Host == "" || parts.HostOffset > 0 {
		return false
	}
	if parts.Port != "" {
		return urlscan.Digits.MatchesAll(parts.Port) && curlHostChars.MatchesAll(parts.Host)
	}
	return parts.Host == "localhost" || !strings.HasSuffix(parts.Host, ".") && urlscan.IsHostname(parts.Host)
}

var curlHostChars = urlscan.Alnum.With("-_.[]:")

// splitCurlTarget splits target, which has no scheme and starts with its authority.
func splitCurlTarget(target string) urlscan.Parts {
	parts := urlscan.Split(defaultCurlScheme + target)
	parts.Scheme = ""
	for _, offset := range []*int{
		&parts.UserOffset, &parts.PasswordOffset, &parts.HostOffset,
		&parts.PathOffset, &parts.QueryOffset, &parts.FragmentOffset,
	} {
		*offset = max(*offset-len(defaultCurlScheme), 0)
	}
	return parts
}

// A curlOption describes the argument of a curl option.
type curlOption struct {
	component syntax.Component
	name      string // the parameter name, if the argument does not contain one
}

var (
	curlOptions = map[string]curlOption{
		"H": {syntax.InHeader, ""}, "header": {syntax.InHeader, ""}, "proxy-header": {syntax.InHeader, ""},
		"e": {syntax.InHeader, "Referer"}, "referer": {syntax.InHeader, "Referer"},
		"A": {syntax.InHeader, "User-Agent"}, "user-agent": {syntax.InHeader, "User-Agent"},
		"b": {syntax.InCookie, ""}, "cookie": {syntax.InCookie, ""},
		"u": {syntax.InUserinfo, ""}, "user": {syntax.InUserinfo, ""},
		"U": {syntax.InUserinfo, ""}, "proxy-user": {syntax.InUserinfo, ""},
		"oauth2-bearer": {syntax.InHeader, "Authorization"}, "pass": {syntax.InUserinfo, "passphrase"},
		"d": {syntax.InBody, ""}, "data": {syntax.InBody, ""}, "data-raw": {syntax.InBody, ""},
		"data-binary": {syntax.InBody, ""}, "data-ascii": {syntax.InBody, ""}, "json": {syntax.InBody, ""},
		"F": {syntax.InBody, nameInValue}, "form": {syntax.InBody, nameInValue},
		"form-string": {syntax.InBody, nameInValue}, "data-urlencode": {syntax.InBody, nameInValue},
		"x": {syntax.InText, "proxy"}, "proxy": {syntax.InText, "proxy"},
		"url-query": {syntax.InQuery, nameInValue},
	}
	// curlSwitches take no value, so another option may follow in the same word, as in "-sSu".
	curlSwitches = urlscan.NewByteSet("sSLkvifIGgNjJOnq046#")
	// optionsBeforeTarget lists the long options that take no value, and "url", whose value is the target.
	optionsBeforeTarget = urlscan.NewWordSet(`url silent show-error location insecure verbose include fail head get
		globoff compressed`)
)

// nameInValue is the curlOption name for an argument that is a single "name=text" pair.
const nameInValue = "="

// splitCurlOption splits "-sSXPOST" into "sS", "X" and "POST", and "--request=POST"
// into "", "request" and "POST".
func splitCurlOption(word string) (switches, name, value string) {
	for _, dashes := range []string{"--", "—"} {
		if long, ok := strings.CutPrefix(word, dashes); ok {
			name, value, _ = strings.Cut(long, "=")
			return "", name, value
		}
	}
	nameStart := 1 + curlSwitches.PrefixLen(word[1:])
	valueStart := min(nameStart+1, len(word))
	return word[1:nameStart], word[nameStart:valueStart], word[valueStart:]
}

func parseCurl(p *parser, n *syntax.Node) bool {
	var pending curlOption // an option whose argument is the next word
	_, isDataInQuery := parseCurlMethod(n.Value)
	hasTarget, mayTakeValue := false, false
	for word := range splitShellWords(n.Value) {
		option, optionLen := pending, 0
		// A bare host is ambiguous after an unknown option, as in "-o out.zip", and in the text after the target.
		acceptsHost := word.Start > 0 && !hasTarget && !mayTakeValue
		mayTakeValue = false
		if option.component == 0 && isCurlOption(word.Value) {
			_, name, value := splitCurlOption(word.Value)
			option, optionLen = curlOptions[name], len(word.Value)-len(value)
			mayTakeValue = name != "" && value == "" && !optionsBeforeTarget[name]
		}
		if option.component == syntax.InBody && isDataInQuery {
			option.component = syntax.InQuery
		}
		pending = curlOption{}
		switch {
		case optionLen > 0 && optionLen == len(word.Value):
			pending = option
		case option.component != 0:
			// For parseCurlArgument, PairStart is the argument's offset in the word, and Name the option's
			// name.
			word.Kind, word.Format, word.Nested = syntax.Group, CurlArgument, true
			word.Component, word.PairStart, word.Name = option.component, optionLen, option.name
			p.addChild(word)
		case urlscan.IsLink(word.Value), acceptsHost && isCurlTarget(word.Value):
			hasTarget = true
			word.Kind, word.Format = syntax.Link, Link
			p.addChild(word)
		default:
			p.addChild(word)
		}
	}
	return true
}

func parseCurlArgument(p *parser, n *syntax.Node) bool {
	start, name := n.PairStart(), n.Name
	n.Name = ""
	value := n.Value[start:]
	switch {
	case name == nameInValue && strings.Contains(value, "="):
		p.addRawPair(value, start, "=")
	case name != "" && name != nameInValue:
		p.addChild(syntax.NodeSpec{Kind: syntax.Param, Name: name, Start: start, Raw: value})
	case n.Component == syntax.InHeader:
		p.addHeader(value, start)
	case n.Component == syntax.InCookie:
		p.addChild(syntax.NodeSpec{Kind: syntax.Group, Format: Cookies, Start: start, Raw: value})
	case n.Component == syntax.InUserinfo:
		user, password, _ := strings.Cut(value, ":")
		p.addChild(syntax.NodeSpec{Kind: syntax.User, Start: start, Raw: user})
		if password != "" {
			p.addChild(syntax.NodeSpec{Kind: syntax.Password, Start: len(n.Value) - len(password), Raw: password})
		}
	case urlscan.StartsWithPair(value):
		p.addChild(syntax.NodeSpec{Kind: syntax.Query, Format: Query, Start: start, Raw: value})
	default:
		p.addChild(syntax.NodeSpec{Kind: syntax.Text, Start: start, Raw: value})
	}
	return true
}

// addRawPair splits text at separator, and adds it as a parameter without an encoding. start is the offset
// of text in the current node.
func (p *parser) addRawPair(text string, start int, separator string) {
	name, value, _ := strings.Cut(text, separator)
	value = strings.TrimLeft(value, " ")
	end := start + len(text)
	if mayContainData(name) {
		p.addChild(syntax.NodeSpec{Kind: syntax.Name, Start: start, Raw: name})
	}
	p.addChild(syntax.NodeSpec{
		Kind: syntax.Param, Name: strings.TrimSpace(name),
		Start: end - len(value), Raw: value, PairStart: start, PairEnd: end,
	})
}
