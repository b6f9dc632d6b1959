package secret

import (
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

var logTokenChars = urlscan.Alnum.With(".:/-_")

// searchAccessLog finds the public IP addresses of clients in each access log entry of n: those before the
// request, and those after it that start a quoted field or follow a comma, as in X-Forwarded-For.
func (s *search) searchAccessLog(n *syntax.Node) {
	if !strings.Contains(n.Value, "HTTP/") && !strings.Contains(n.Value, `] "`) {
		return
	}
	lineStart := 0
	for line, ending := range urlscan.Lines(n.Value) {
		requestOffset := max(strings.Index(line, "HTTP/"), strings.Index(line, `] "`))
		for offset := 0; requestOffset >= 0 && offset < len(line); offset++ {
			token := line[offset : offset+logTokenChars.PrefixLen(line[offset:])]
			before := line[:offset]
			if offset < requestOffset || strings.HasSuffix(before, `"`) || strings.HasSuffix(before, ", ") {
				start, end := findPublicIP(token)
				s.addSpan(n, lineStart+offset+start, lineStart+offset+end, "")
			}
			offset += len(token)
		}
		lineStart += len(line) + len(ending)
	}
}

// findPublicIP returns the span of the public IP address in token, which may also have a "file:"
// prefix from grep or a ":port" suffix. The span is empty if there is none.
func findPublicIP(token string) (start, end int) {
	if strings.Count(token, ":") >= 2 && ipChars.MatchesAll(token) && startsWithPublicIP(token) {
		return 0, len(token)
	}
	for part := range strings.SplitSeq(token, ":") {
		if strings.Count(part, ".") == 3 && ipChars.MatchesAll(part) && startsWithPublicIP(part) {
			return start, start + len(part)
		}
		start += len(part) + len(":")
	}
	return 0, 0
}
