package service

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"time"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// detectUnixTime returns the Unix timestamp in n, or the zero time. Numeric IDs have the same
// format, so n must have a time-related name. "from" and "to" can also contain phone numbers,
// so only an expiry time may be later than 2033 (start with a digit other than 1).
func detectUnixTime(n *syntax.Node) time.Time {
	timestamp := parseUnixTime(n.Value)
	if timestamp.IsZero() {
		return timestamp
	}
	name := getFieldName(n)
	key := urlscan.NormalizeName(name)
	isExpiry := strings.HasPrefix(key, "expir") || key == "exp"
	if isDuration(key, timestamp) || !isExpiry && (n.Value[0] != '1' || !isTimeName(name)) {
		return time.Time{}
	}
	return timestamp
}

var (
	comparisonOperators = urlscan.NewWordSet("gt gte ge lt lte le eq ne min max")
	rangeEndNames       = urlscan.NewWordSet("from to start end")
	// rangeNames lists the names under which a range's ends are likely times, unlike "price[from]".
	rangeNames = urlscan.NewWordSet("filter filters query range period window daterange timerange")
)

// getFieldName returns the component of n's name that names the value, without enclosing objects, list indexes
// and comparison operators. It is "created" for "filter[created][gte]", "created.lt" and "created__gte".
func getFieldName(n *syntax.Node) string {
	components := strings.FieldsFunc(n.Name, func(r rune) bool { return strings.ContainsRune("[].$", r) })
	if parent := n.Parent.EnclosingParam(); parent != nil && comparisonOperators[n.NormalizedName()] {
		return parent.Name
	}
	for i, component := range slices.Backward(components) {
		underscoreIndex := strings.LastIndexByte(component, '_')
		if comparisonOperators[component[underscoreIndex+1:]] {
			component = strings.TrimRight(component[:underscoreIndex+1], "_")
		}
		isEndOfOtherRange := i > 0 && rangeEndNames[component] && !rangeNames[urlscan.NormalizeName(components[i-1])]
		if component != "" && !urlscan.Digits.MatchesAll(component) && !isEndOfOtherRange {
			return component
		}
	}
	return ""
}

var (
	durationSuffixes = strings.Fields(`in inms inmillis inmilliseconds insec insecs inseconds
		ttl duration period interval delay`)
	durationOrTimeNames = urlscan.NewWordSet(`expire expires expiry expiration expiretime expirytime expirationtime
		expireafter expiresafter cachetime`)
)

// isDuration reports whether a number that parses as timestamp is a duration instead. Either the
// normalized name key says so, or key is ambiguous and the number is a multiple of one day in
// milliseconds (1209600000 is 14 days).
func isDuration(key string, timestamp time.Time) bool {
	const millisecondsPerDay = 86_400_000
	isMultipleOfDay := timestamp.Unix()%millisecondsPerDay == 0
	return urlscan.EndsWithAny(key, durationSuffixes) || isMultipleOfDay && durationOrTimeNames[key]
}

// parseUnixTime parses 10 digits of seconds, optionally with a fraction as in Slack timestamps,
// or 13 digits of milliseconds. It truncates to seconds, and returns the zero time on failure.
func parseUnixTime(s string) time.Time {
	digitCount := urlscan.Digits.PrefixLen(s)
	suffix := s[digitCount:]
	hasFraction := digitCount == 10 && strings.HasPrefix(suffix, ".") && urlscan.Digits.MatchesAll(suffix[1:])
	if digitCount != 10 && digitCount != 13 || suffix != "" && !hasFraction || s[0] == '0' {
		return time.Time{}
	}
	seconds, _ := strconv.ParseInt(s[:10], 10, 64)
	return time.Unix(seconds, 0).UTC()
}

var (
	timeNames = urlscan.NewWordSet(`ts iat nbf from to start end since until before after created updated modified
		oldest latest earliest startdate enddate fromdate todate duedate createdat updatedat`)
	timeLastWords    = urlscan.NewWordSet("date at ts epoch since until")
	timeSuffixes     = strings.Fields("time timestamp")
	nonTimeSuffixes  = strings.Fields("runtime lifetime uptime downtime overtime realtime")
	lowercaseLetters = urlscan.NewByteSet("abcdefghijklmnopqrstuvwxyz")
)

// isTimeName reports whether name suggests a timestamp. Short suffixes must be the
// entire last word, so "due_date" matches and "candidate" does not.
func isTimeName(name string) bool {
	wordStart := len(name) - lowercaseLetters.SuffixLen(name)
	if wordStart == len(name) {
		wordStart -= urlscan.UpperLetters.SuffixLen(name)
	} else if urlscan.UpperLetters.MatchesAt(name, wordStart-1) {
		wordStart--
	}
	key := urlscan.NormalizeName(name)
	if timeNames[key] || timeLastWords[strings.ToLower(name[wordStart:])] {
		return true
	}
	return urlscan.EndsWithAny(key, timeSuffixes) && !urlscan.EndsWithAny(key, nonTimeSuffixes)
}

const crockfordAlphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"

var (
	crockfordChars = urlscan.NewByteSet(crockfordAlphabet)
	uuidChars      = urlscan.HexDigits.With("-")
)

// ParseIDTime returns the creation time of a UUIDv7 or a ULID, or the zero time. Both begin with
// a 48-bit count of milliseconds, whose encoding starts with "01" from 2004 to 2039.
func ParseIDTime(id string) time.Time {
	var milliseconds int64
	switch {
	case !strings.HasPrefix(id, "01"):
	case isUUIDv7(id):
		milliseconds, _ = strconv.ParseInt(id[:8]+id[9:13], 16, 64)
	case len(id) == 26 && crockfordChars.MatchesAll(id) && !urlscan.HexDigits.MatchesAll(id):
		for _, digit := range []byte(id[:10]) {
			milliseconds = milliseconds*32 + int64(strings.IndexByte(crockfordAlphabet, digit))
		}
	}
	if milliseconds == 0 {
		return time.Time{}
	}
	return time.UnixMilli(milliseconds).UTC().Truncate(time.Second)
}

// isUUIDv7 checks the length, the version digit and the variant digit of id (RFC 9562 §5.7).
func isUUIDv7(id string) bool {
	return len(id) == 36 && uuidChars.MatchesAll(id) && id[8] == '-' &&
		id[13:15] == "-7" && strings.ContainsAny(id[19:20], "89abAB")
}

// parseTime parses a value with a time role in any supported format. It returns the zero time on failure.
func parseTime(s string) time.Time {
	switch {
	case len(s) == len("p1780290000123456") && s[0] == 'p': // Slack permalink
		return parseUnixTime(s[1:11])
	case len(s) == len("1780290000123456789") && urlscan.Digits.MatchesAll(s): // nanoseconds
		return parseUnixTime(s[:10])
	case len(s) == len(time.DateOnly) && s[4] == '-': // A date alone does not imply midnight UTC.
		return time.Time{}
	}
	return cmp.Or(parseUnixTime(s), parseISOTime(s))
}

var isoTimeLayouts = []string{time.RFC3339, "20060102T150405Z", "2006-01-02T15:04Z07:00", time.DateOnly}

// parseISOTime parses the ISO 8601 formats that occur in URLs, and returns the zero time on
// failure. It treats a space as a "+" that form decoding replaced.
func parseISOTime(s string) time.Time {
	if len(s) < len(time.DateOnly) || !urlscan.Digits.MatchesAt(s, 0) {
		return time.Time{} // Each failed time.Parse would allocate an error.
	}
	for _, layout := range isoTimeLayouts {
		parsed, err := time.Parse(layout, strings.ReplaceAll(s, " ", "+"))
		if err == nil {
			return parsed.UTC()
		}
	}
	return time.Time{}
}

// parseTimeAsUTC parses a time without a zone, such as "2026-06-01 05:00" or "2026-06-01T05:00:00".
func parseTimeAsUTC(s string) time.Time { return parseISOTime(strings.Replace(s, " ", "T", 1) + "Z") }

// splitInterval splits an ISO 8601 interval, "start/end" or "start--end". end is "" if s is not one.
func splitInterval(s string) (start, end string) {
	start, end, found := strings.Cut(s, "/")
	if !found {
		start, end, _ = strings.Cut(s, "--")
	}
	return start, end
}

// minTime returns the earlier of current and candidate, or candidate if current is zero.
func minTime(current, candidate time.Time) time.Time {
	if current.IsZero() || candidate.Before(current) {
		return candidate
	}
	return current
}
