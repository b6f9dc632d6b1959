package view

import (
	"slices"
	"strings"
	"time"

	"urlbot/internal/i18n"
	"urlbot/internal/link/service"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// formatTime formats t, which is in UTC, without zero seconds. It returns "" for the zero time.
func formatTime(t time.Time) string {
	if t.IsZero() {
		return ""
	}
	return strings.TrimSuffix(t.Format(time.DateTime), ":00") + " UTC"
}

// formatRange joins two formatted times, and omits a repeated date and time zone.
func formatRange(f Formatter, from, to string) string {
	date, _, _ := strings.Cut(from, " ")
	if strings.HasSuffix(from, " UTC") && strings.HasSuffix(to, " UTC") {
		from, to = strings.TrimSuffix(from, " UTC"), strings.TrimPrefix(to, date+" ")
	}
	return f.Text("summary.time_range", from, to)
}

func formatTimeValue(value service.TimeValue) string {
	if value.Time.IsZero() {
		return textutil.Truncate(value.Text, maxFactRunes)
	}
	return formatTime(value.Time)
}

// formatTimes returns the expiry time of d, or else its time range.
func formatTimes(f Formatter, d *report.Description) i18n.Line {
	if !d.Expires.IsZero() {
		return formatExpiry(f, d)
	}
	from, to, period := formatTimeValue(d.From), formatTimeValue(d.To), textutil.Truncate(d.Period, maxFactRunes)
	switch {
	case period != "" && to != "":
		return f.Line("summary.period_until", period, to)
	case period != "":
		return f.Line("summary.last_period", period)
	case from != "" && to != "":
		from = formatRange(f, from, to)
	}
	return newLine(textutil.SanitizeLine(from), i18n.Plain)
}

func formatExpiry(f Formatter, d *report.Description) i18n.Line {
	expiry := formatTime(d.Expires)
	if d.MayExpireSooner {
		expiry = f.Text("summary.latest_time", expiry)
	}
	if d.Expires.After(f.Now) {
		return f.Line("summary.expires", expiry)
	}
	return f.Line("summary.expired", expiry)
}

// listTimes returns the absolute times that [formatTimes] displays.
func listTimes(d *report.Description) []time.Time {
	switch {
	case !d.Expires.IsZero():
		return []time.Time{d.Expires}
	case d.Period != "":
		return slices.DeleteFunc([]time.Time{d.To.Time}, time.Time.IsZero)
	case d.From.Time.IsZero():
		return nil // An end time alone would be mistaken for the start.
	}
	return slices.DeleteFunc([]time.Time{d.From.Time, d.To.Time}, time.Time.IsZero)
}
