package urlscan

import (
	"slices"
	"strings"
)

// This file handles syntax specific to connection strings: unencoded passwords, JDBC schemes and
// properties, and the DSN format of Go's MySQL driver.

// maxUserinfoBytes limits the search for the end of a password that contains unencoded delimiters.
const maxUserinfoBytes = 400

var databaseSchemes = []string{
	"postgres", "postgresql", "mysql", "mariadb", "mongodb", "redis", "rediss", "amqp", "amqps",
	"mssql", "sqlserver", "oracle", "clickhouse", "snowflake", "redshift", "cockroachdb", "smtp", "smtps",
}

func isDatabaseScheme(scheme string) bool {
	name, _, _ := strings.Cut(strings.TrimPrefix(scheme, "jdbc:"), "+")
	return slices.Contains(databaseSchemes, name)
}

// findUserinfoEnd returns the offset of the "@" before the host in s, the text after "scheme://", or -1. It
// accepts an "@" after the end of the authority, as in "user:pa#ss@host": clients misparse such an
// unencoded password, but it must still be detected.
func findUserinfoEnd(scheme, s string) int {
	end := getAuthorityTerminators(scheme).Index(s)
	atSign := strings.LastIndexByte(s[:end], '@')
	hasUserinfo := atSign >= 0
	if !strings.Contains(s[:end], ":") || hasUserinfo && IsSpecialScheme(scheme) {
		return atSign
	}
	endsInHost := isPlausibleHost(s[atSign+1:end], hasUserinfo || isDatabaseScheme(scheme))
	if endsInHost && !isDatabaseScheme(scheme) {
		return atSign
	}
	s = s[:min(len(s), end+maxUserinfoBytes)]
	if endsInHost || hasUserinfo && strings.HasPrefix(s[end:], "/") {
		s = s[:end+findOptionsStart(s[end:])] // Ignore an "@" in the value of an option.
	}
	for i := strings.LastIndexByte(s, '@'); i > end; i = strings.LastIndexByte(s[:i], '@') {
		between := s[end:i]
		inOption := findOptionsStart(between) < len(between) && strings.Contains(between, "@")
		if !inOption {
			return i
		}
	}
	return atSign
}

// isPlausibleHost reports whether s is more likely "host:port" than a user name and the start of a
// password. If expectsPassword is set, a host without a port must contain "." or "]".
func isPlausibleHost(s string, expectsPassword bool) bool {
	host, port := splitPort(s)
	if port != "" {
		return Digits.MatchesAll(port)
	}
	return !expectsPassword || strings.ContainsAny(host, ".]")
}

// findOptionsStart returns the offset of the name in the first "?name=" or ";name=" in s, or len(s).
func findOptionsStart(s string) int {
	if pair := IndexNextPair(s, "?;"); pair >= 0 {
		return pair
	}
	return len(s)
}

// connectionStringLen returns the length of the prefix of s that belongs to one connection string, even if
// it contains spaces or punctuation, or 0. The prefix ends at the host or at the last property.
func connectionStringLen(s string) int {
	schemeLen := SchemeLen(s)
	if schemeLen == 0 && isDSN(s) {
		return strings.Index(s, dsnHostPrefix) + len("@")
	}
	if schemeLen == 0 {
		return 0
	}
	if IsSpecialScheme(strings.ToLower(s[:schemeLen-1])) && !hasPasswordBeforeSpace(s[schemeLen:]) {
		return 0
	}
	line := s[:min(len(s), maxUserinfoBytes)]
	line = line[:IndexLineBreak(line)]
	if nextScheme := strings.Index(line[min(schemeLen, len(line)):], "://"); nextScheme >= 0 {
		line = line[:schemeLen+nextScheme]
	}
	if hasPropertyList(line) {
		return strings.LastIndexAny(line, ";}")
	}
	firstWordEnd := Whitespace.Index(line)
	if !strings.Contains(line[min(schemeLen, firstWordEnd):firstWordEnd], ":") && jdbcSchemeLen(s) == 0 {
		return 0
	}
	p := Split(line)
	if p.HostOffset > firstWordEnd && !hasSpaceInPassword(line, &p) {
		p = Split(line[:firstWordEnd])
	}
	return p.HostOffset
}

// hasSpaceInPassword reports whether an "@" after the first space in line ends the userinfo, rather than
// belonging to the prose after the link. p is Split(line).
func hasSpaceInPassword(line string, p *Parts) bool {
	if HasHost(line[p.HostOffset:]) {
		return true
	}
	if Whitespace.MatchesAny(p.Host) {
		return false
	}
	firstWord := line[:Whitespace.Index(line)]
	firstWordHasHost := strings.Contains(firstWord, "@") || Digits.MatchesAll(Split(firstWord).Port)
	return p.Port != "" || p.Path != "" || !firstWordHasHost
}

// hasPasswordBeforeSpace reports whether s, the text after a scheme, starts with "//user:text" and a space,
// where text is not a port number. The password may then continue after the space.
func hasPasswordBeforeSpace(s string) bool {
	s = s[slashes.PrefixLen(s):]
	userLen := NameChars.PrefixLen(s)
	if userLen == len(s) || s[userLen] != ':' {
		return false
	}
	password := s[userLen+1:]
	length := Alnum.PrefixLen(password)
	return Blanks.MatchesAt(password, length) && Letters.MatchesAny(password[:length])
}

var jdbcSchemeChars = Alnum.With(":")

// jdbcSchemeLen returns the length of a scheme such as "jdbc:oracle:thin:" at the start of s, or 0.
func jdbcSchemeLen(s string) int {
	if !HasPrefixFold(s, "jdbc:") {
		return 0
	}
	prefix := s[:min(len(s), 40)]
	length := strings.LastIndexByte(prefix[:jdbcSchemeChars.PrefixLen(prefix)], ':') + 1
	if length == len("jdbc:") || length == len(s) {
		return 0
	}
	return length
}

// HasProperties reports whether link has ";name=value" pairs instead of a path, as SQL Server URLs do.
// Their values may contain "/", "?" and "#".
func (p *Parts) HasProperties(link string) bool {
	return !IsSpecialScheme(p.Scheme) && strings.HasPrefix(link[p.PathOffset:], ";")
}

func hasPropertyList(link string) bool {
	p := Split(link[:Whitespace.Index(link)])
	return p.HasProperties(link)
}

// splitOracle parses "user/password@//host:port/service" in link[start:].
func (p *Parts) splitOracle(link string, start int) {
	atSign := strings.LastIndexByte(link, '@')
	if atSign < start {
		return
	}
	p.setUserinfo(link, start, atSign, "/")
	p.setHost(link, atSign+1+slashes.PrefixLen(link[atSign+1:]), &authorityTerminators)
}

const dsnHostPrefix = "@tcp("

var dsnHostTerminators = NewByteSet(")")

// isDSN reports whether s starts with a DSN such as "user:password@tcp(host:port)/database".
func isDSN(s string) bool {
	userLen := NameChars.PrefixLen(s)
	if userLen == len(s) || s[userLen] != ':' && s[userLen] != '@' {
		return false
	}
	return strings.Contains(s[:Whitespace.Index(s)], dsnHostPrefix)
}

func (p *Parts) splitDSN(link string) {
	atSign := strings.LastIndex(link, dsnHostPrefix)
	p.setUserinfo(link, 0, atSign, ":")
	p.setHost(link, atSign+len(dsnHostPrefix), &dsnHostTerminators)
	p.PathOffset = min(p.PathOffset+len(")"), len(link))
}

// AllowsRawPassword reports whether link is an Oracle JDBC URL or a MySQL DSN, whose passwords are not
// percent-encoded.
func (p *Parts) AllowsRawPassword(link string) bool {
	return strings.HasPrefix(p.Scheme, "jdbc:oracle") || p.Scheme == "" && isDSN(link)
}
