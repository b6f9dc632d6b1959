package blockkit

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// A Surface describes the limits of a message or view.
type Surface struct {
	maxBytes       int  // the size of the blocks as JSON
	supportsTables bool // if false, rows are rendered as a list
	isTextOnly     bool // see [Layout.AsText]
}

// Slack rejects chat.postMessage somewhere above 12,000 bytes of blocks, and reportedly accepts more
// through a response_url. A view is limited to 250 kB.
var (
	messageSurface      = Surface{maxBytes: 12_000, supportsTables: true}
	largeMessageSurface = Surface{maxBytes: 48_000, supportsTables: true}

	ModalSurface = Surface{maxBytes: 200_000}
	// SmallModalSurface is the fallback if Slack rejects a ModalSurface view.
	SmallModalSurface = Surface{maxBytes: 12_000, isTextOnly: true}
)

const (
	maxButtonValueLength = 2_000 // Slack's limit, in UTF-16 code units
	minTableBytes        = 1_400 // reserved for a header and a few rows
	maxLinePrefixBytes   = 1_200 // maximum bytes displayed of a single line that exceeds the budget
)

// A Layout is a response truncated to fit a [Surface]. It does not retain the omitted content,
// because it stays in memory until Slack responds.
type Layout struct {
	// FallbackText is the top-level text of a message, which notifications and screen readers use.
	FallbackText string

	response       Response
	table          tableLayout // a view has at most one table
	remainingBytes int
	needsMoreSpace bool    // a larger surface could have more rows, or button values that are not cached
	standardLayout *Layout // if this is a large message, its standard-size equivalent
}

var mrkdwnEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// LayoutMessage lays out the response as a message. It uses the large size only if the standard
// size is insufficient and the large one is sufficient.
func (r *Response) LayoutMessage() *Layout {
	standard := r.computeLayout(messageSurface)
	standard.FallbackText = mrkdwnEscaper.Replace(cmp.Or(strings.TrimSpace(r.View.FallbackText()), r.Title))
	if !standard.needsMoreSpace {
		return standard
	}
	large := r.computeLayout(largeMessageSurface)
	if large.needsMoreSpace {
		return standard
	}
	large.FallbackText = standard.FallbackText
	large.standardLayout = standard
	return large
}

// Standard returns the layout in the size that every delivery method accepts, which may be l itself.
func (l *Layout) Standard() *Layout { return cmp.Or(l.standardLayout, l) }

// AsList returns the standard layout with its table, if it has one, converted to a list.
func (l *Layout) AsList() *Layout {
	standard := l.Standard()
	if standard.table.isList || standard.table.rowCount <= 1 {
		return standard
	}
	list := *standard
	list.table.isList = true
	list.table.truncateToBudget()
	return &list
}

// AsText returns the layout without link and date elements, or l itself if it has none.
func (l *Layout) AsText() *Layout {
	hasTimes := func(block view.Block) bool { return block.Times != nil }
	if !l.response.HasLinks() && !slices.ContainsFunc(l.response.View, hasTimes) {
		return l
	}
	text := *l
	text.response.View = slices.Clone(l.response.View)
	for i := range text.response.View {
		block := &text.response.View[i]
		block.Clickable, block.Times = nil, nil
	}
	return &text
}

// computeLayout allocates the size budget of surface to the parts of the response, in priority order.
func (r *Response) computeLayout(surface Surface) *Layout {
	l := &Layout{response: *r, remainingBytes: surface.maxBytes - r.measureFixedContent()}
	l.response.View = slices.Clone(r.View)
	l.allocateCodeBlocks(view.Output)
	l.allocateExcerpts()
	l.allocateButtonValues()
	l.allocateOwnValues()
	l.allocateTable(surface)
	l.allocateCodeBlocks(view.Extra)
	if surface.isTextOnly {
		return l.AsText()
	}
	return l
}

// allocateCodeBlocks keeps the text of each block of the given kind entirely or not at all.
func (l *Layout) allocateCodeBlocks(kind view.BlockKind) {
	for i, block := range l.response.View {
		if block.Kind == kind {
			l.allocateText(&l.response.View[i], block.Text)
		}
	}
}

// allocateExcerpts divides the remaining bytes equally among the excerpts.
func (l *Layout) allocateExcerpts() {
	pendingCount := 0
	for _, block := range l.response.View {
		if block.Kind == view.Excerpt {
			pendingCount++
		}
	}
	for i, block := range l.response.View {
		if block.Kind == view.Excerpt {
			l.allocateText(&l.response.View[i], truncateExcerpt(block, l.remainingBytes/pendingCount))
			pendingCount--
		}
	}
}

// allocateText truncates block.Text to prefix, or to "" if prefix exceeds the remaining bytes. If
// any text is omitted, it appends a notice to block.Lines.
func (l *Layout) allocateText(block *view.Block, prefix string) {
	if block.Text == "" {
		return
	}
	if size := measureCodeBlock(*block, prefix); size <= l.remainingBytes {
		l.remainingBytes -= size
	} else {
		prefix = ""
	}
	if prefix == block.Text {
		l.remainingBytes += truncationNoticeBytes // Release the reservation made by measureFixedContent.
		return
	}
	block.Lines = append(slices.Clip(block.Lines), l.response.formatOmittedText(block.Text, prefix))
	if prefix == "" || block.Text[len(prefix)] != '\n' {
		block.Clickable = nil // A truncated URL must not become a link.
	}
	block.Text = strings.Clone(prefix)
}

// formatOmittedText returns the notice for a text of which only prefix is displayed.
func (r *Response) formatOmittedText(text, prefix string) i18n.Line {
	if prefix != "" && text[len(prefix)] == '\n' {
		lineCount := strings.Count(text[len(prefix):], "\n")
		if r.HasShowAll {
			return r.FormatCount("truncation.lines_in_modal", lineCount)
		}
		return r.FormatCount("truncation.lines_omitted", lineCount)
	}
	runeCount := r.FormatNumber(utf8.RuneCountInString(text))
	switch {
	case r.HasShowAll:
		return r.Line("truncation.text_in_modal", runeCount)
	case prefix != "":
		return r.Line("truncation.prefix_only", runeCount)
	}
	return r.Line("truncation.output_omitted", runeCount, string(r.Op))
}

// truncateExcerpt returns as many complete lines of block.Text as fit in maxBytes of JSON, or a
// prefix of the first line if none does.
func truncateExcerpt(block view.Block, maxBytes int) string {
	end := 0
	size := measureCodeBlock(block, "")
	for line := range strings.Lines(block.Text) {
		size += measureCodeLine(block, line)
		if size > maxBytes {
			break
		}
		end += len(line)
	}
	if end == len(block.Text) {
		return block.Text
	}
	if end > 0 {
		return block.Text[:end-1]
	}
	prefixBytes := min(maxLinePrefixBytes, maxBytes/(2*maxEscapeBytes))
	prefix, _ := truncateLongText(block.Text, max(prefixBytes, 0))
	return prefix
}

// allocateButtonValues keeps the button value inline if possible, because a cached one is lost on restart.
func (l *Layout) allocateButtonValues() {
	r := &l.response
	if r.CacheButtonValue == nil {
		return
	}
	extraBytes := len(r.Buttons) * (measureString(r.ButtonValue) - cacheKeyBytes)
	switch {
	case !isWithinLength(r.ButtonValue, maxButtonValueLength):
		r.ButtonValue = r.CacheButtonValue()
	case extraBytes > max(l.remainingBytes-minTableBytes, 0):
		r.ButtonValue = r.CacheButtonValue()
		l.needsMoreSpace = true
	default:
		l.remainingBytes -= extraBytes
	}
	r.CacheButtonValue = nil // The closure retains the complete value.
}

// allocateOwnValues omits each button whose [Button.Value] exceeds Slack's limit or the remaining bytes.
func (l *Layout) allocateOwnValues() {
	for i, button := range slices.Backward(l.response.Buttons) {
		size := measureString(button.Value)
		if isWithinLength(button.Value, maxButtonValueLength) && size <= max(l.remainingBytes-minTableBytes, 0) {
			l.remainingBytes -= size
		} else {
			l.response.Buttons = slices.Delete(slices.Clone(l.response.Buttons), i, i+1)
		}
	}
}

// allocateTable lays out the view's table in the remaining bytes, and discards the rows that do not fit.
func (l *Layout) allocateTable(surface Surface) {
	index := slices.IndexFunc(l.response.View, func(block view.Block) bool { return block.Rows != nil })
	if index < 0 {
		return
	}
	block := &l.response.View[index]
	l.table = computeTableLayout(*block, surface.supportsTables, l.remainingBytes)
	l.remainingBytes = l.table.maxBytes - l.table.usedBytes
	keptCount := max(l.table.rowCount, 1) // The header does not count as an omitted row.
	if keptCount < len(block.Rows) {
		l.needsMoreSpace = true
		l.table.rows = slices.Clone(l.table.rows[:keptCount])
		block.OmittedRows += len(block.Rows) - keptCount
		block.Rows = l.table.rows
	}
}
