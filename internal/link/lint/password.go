package lint

import (
	"strings"

	"urlbot/codec"
	"urlbot/internal/link/parser"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// checkPassword reports a password in link that contains an unencoded delimiter or a stray "%".
func checkPassword(findings *findingList, link *syntax.Node) {
	if link.Link.Password == "" {
		return
	}
	password := link.Child(syntax.Password)
	if password == nil || !parser.IsPercentEncoding(password.Encoding) || !passwordNeedsEncoding(password.Raw()) {
		return
	}
	finding := findings.add(RawPassword, password, 0, "", "")
	if canRepairPassword(link) {
		finding.setRepair(func() []syntax.Edit {
			return replaceRaw(password, codec.Encode(password.Raw(), codec.Component|codec.KeepEscapes))
		})
	}
}

func passwordNeedsEncoding(password string) bool {
	for offset := range skipPlaceholders(password, 0) {
		if strings.ContainsAny(password[offset:offset+1], "@/?#[] ") || startsWithStrayPercent(password[offset:]) {
			return true
		}
	}
	return false
}

// canRepairPassword reports whether the password of link has no placeholder and an unambiguous end.
// In "u:p@db.example/app@prod", the second "@" could also be part of the database name.
func canRepairPassword(link *syntax.Node) bool {
	parts := link.Link
	for range urlscan.Placeholders(parts.Password, 0) {
		return false // Encoding the password would also encode the placeholder.
	}
	end := strings.IndexAny(parts.Password, "/?#")
	if end < 0 {
		return true // The repair does not change the host.
	}
	authority := link.Value[parts.UserOffset : parts.PasswordOffset+end]
	hostBeforeRepair := authority[strings.LastIndexByte(authority, '@')+1:]
	hostAfterRepair := link.Value[parts.HostOffset:parts.PathOffset]
	return scoreHost(hostBeforeRepair) < scoreHost(hostAfterRepair)
}

var hostListChars = urlscan.HostChars.With(":,[]")

// scoreHost returns the confidence that s is a host with an optional port. A single DNS label,
// such as a container name, is only likely.
func scoreHost(s string) confidence {
	colon := strings.LastIndexByte(s, ':')
	hasPort := colon > 0 && urlscan.Digits.MatchesAll(s[colon+1:])
	switch {
	case !hostListChars.MatchesAll(s):
		return unlikely
	case hasPort || strings.HasSuffix(s, "]") || s == "localhost" || colon < 0 && strings.Contains(s, "."):
		return certain
	case colon < 0:
		return likely
	}
	return unlikely
}
