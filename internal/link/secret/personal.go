package secret

import (
	"strconv"
	"strings"
	"sync"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/tracker"
	"urlbot/internal/link/urlscan"
)

// addPersonalSpans adds the personal data that its name, position or format identifies.
func (d *Detector) addPersonalSpans(spans Spans, input Input, params paramRules, exempt nodeSet) {
	s := search{detector: d, class: Personal, paramRules: params, spans: spans, personalGroups: map[*syntax.Node]bool{}}
	for _, n := range input.Tree.Nodes() {
		s.searchPatterns(n, getPersonalPatterns())
		switch {
		case n.Kind == syntax.Host || n.IsRedirect() || isPlaceholder(n.Value):
		case n.Kind == syntax.Segment && exempt[n] && urlscan.Digits.MatchesAll(n.Value):
			// It is the ID of a tool's record, even if it has the checksum of a card number or a CPF by chance.
		case isRecipientID(n, input.Trackers):
			spans.addEntireValue(n, Personal)
		case !isMailtoAddress(n):
			previousCount := len(spans[n])
			s.searchPersonalData(n)
			if param := n.EnclosingParam(); len(spans[n]) > previousCount && param != nil {
				_, group := resolveNameAndGroup(param)
				s.personalGroups[group] = true
			}
		}
	}
	if len(s.personalGroups) == 0 {
		return
	}
	// An ambiguous name, such as "name", may precede the sibling that makes it personal.
	for _, n := range input.Tree.Nodes() {
		if s.hasPersonalName(n) {
			spans.addEntireValue(n, Personal)
		}
	}
}

func (s *search) searchPersonalData(n *syntax.Node) {
	if s.hasPersonalName(n) || isPhoneInPath(n) {
		s.spans.addEntireValue(n, Personal)
		return
	}
	if IsFreeText(n) {
		s.searchPairs(n)
		s.searchAccessLog(n)
	}
	text := restorePlusSigns(n)
	for from, to := range n.TextRanges() {
		s.searchEmailAddresses(n, text[from:to], from)
		s.searchNumbers(n, text[from:to], from)
	}
}

// hasPersonalName reports whether a name rule matches n. An array is excluded, because its elements
// inherit its name and are matched individually.
func (s *search) hasPersonalName(n *syntax.Node) bool {
	return s.findParamRule(n) != nil && !parser.IsList(n)
}

// isRecipientID reports whether n identifies the recipient of an email. In a redirect URL whose
// destination cannot be extracted, any parameter may.
func isRecipientID(n *syntax.Node, trackers *tracker.Table) bool {
	if trackers.HasKind(tracker.Recipient, n) {
		return true
	}
	if n.Kind != syntax.Param || n.Component != syntax.InQuery || n.EnclosingLink() == nil {
		return false
	}
	link := n.EnclosingLink().Link
	isMailchimpID := n.Name == "e" && strings.HasSuffix(link.Hostname, ".list-manage.com")
	return isMailchimpID || link.Redirector != "" && n.NormalizedName() != "domain"
}

func isMailtoAddress(n *syntax.Node) bool {
	isAddress := n.Kind == syntax.Segment || urlscan.MatchesName(n.Name, "to")
	return isAddress && n.EnclosingLink() != nil && n.EnclosingLink().Link.Scheme == "mailto"
}

var phoneHosts = []string{"wa.me", "signal.me"}

func isPhoneInPath(n *syntax.Node) bool {
	if n.Kind != syntax.Segment || !isLongNumber(n.Value) || n.EnclosingLink() == nil {
		return false
	}
	link := n.EnclosingLink().Link
	return link.Scheme == "tel" || link.Scheme == "sms" || urlscan.MatchHost(phoneHosts, link.Hostname)
}

var localPartChars = urlscan.HostChars.With("+'")

// searchEmailAddresses finds the local part of each email address in text, which starts at n.Value[base].
func (s *search) searchEmailAddresses(n *syntax.Node, text string, base int) {
	for end := urlscan.IndexOrEnd(text, '@'); end < len(text); end += 1 + urlscan.IndexOrEnd(text[end+1:], '@') {
		localPart := strings.TrimLeft(text[end-localPartChars.SuffixLen(text[:end]):end], "'")
		domain := GetEmailDomain(text[end:])
		if localPart != "git" && localPart != Ellipsis && strings.Contains(domain, ".") && urlscan.IsHostname(domain) {
			s.addSpan(n, base+end-len(localPart), base+end, "")
		}
	}
}

// GetEmailDomain returns the domain after the "@" at the start of text, or "" if there is no "@".
func GetEmailDomain(text string) string {
	domain, hasAtSign := strings.CutPrefix(text, "@")
	if !hasAtSign {
		return ""
	}
	return strings.TrimRight(domain[:urlscan.PlainHostChars.PrefixLen(domain)], ".")
}

var getPersonalPatterns = sync.OnceValue(func() *patternIndex {
	return newPatternIndex([]pattern{{literals: []string{"br.gov.bcb.pix"}, find: findPixFields}})
})

// findPixFields returns the spans of the key and the payee's name in a Pix payment code. Each field
// consists of a tag, a two-digit length and the value (EMV QRCPS).
func findPixFields(text string) (spans [][]int) {
	for _, tag := range []string{"br.gov.bcb.pix01", "5802BR59"} {
		for offset := range len(text) {
			start := offset + len(tag) + len("00")
			if start > len(text) || !urlscan.HasPrefixFold(text[offset:], tag) {
				continue
			}
			if length, err := strconv.Atoi(text[offset+len(tag) : start]); err == nil && length > 0 {
				spans = append(spans, []int{start, min(start+length, len(text))})
			}
		}
	}
	return spans
}
