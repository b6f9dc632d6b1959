package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"urlbot/internal/command"
	"urlbot/internal/i18n"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
	"urlbot/internal/textutil"
)

// maxDecodedLinkRunes is the length from which Slack omits a decoded link, unless it was requested.
const maxDecodedLinkRunes = 400

// requestsOutput reports whether r has an option that affects only the decoded text.
func requestsOutput(r *report.Report) bool {
	return r.Options.Plus || r.Options.KeepPlus || r.Options.MultipleLayers || r.Options.Charset != ""
}

// OmitsOutput reports whether Slack displays the decoded text of r only in the full response, because
// it is a long link or has a redirect URL.
func OmitsOutput(r *report.Report) bool {
	switch {
	case !r.HasStructure() || requestsOutput(r):
		return false
	case hasRedirect(r):
		return true
	}
	isCurlCommand := len(r.Links) == 1 && r.Links[0].IsInCurlCommand
	isList := r.LineCount > 1 && !isCurlCommand
	return !isList && utf8.RuneCountInString(r.Output) >= maxDecodedLinkRunes
}

func hasRedirect(r *report.Report) bool { return slices.ContainsFunc(r.Links, report.Link.IsRedirect) }

// getOutputKind returns the kind of code block for r. A multi-line output may be truncated.
func getOutputKind(r *report.Report) BlockKind {
	if r.LineCount > 1 {
		return Excerpt
	}
	return Output
}

// buildCodeBlocks returns the texts that the user may want to copy from an encoded or decoded text.
func buildCodeBlocks(f Formatter, r *report.Report) View {
	switch {
	case r.Job == report.Encoding:
		return buildOutputBlocks(f, r)
	case f.isSlack():
		return buildSlackCodeBlocks(f, r)
	}
	return buildTerminalCodeBlocks(f, r)
}

func buildTerminalCodeBlocks(f Formatter, r *report.Report) (v View) {
	if hasRedirect(r) {
		v = v.appendBlock(Block{Kind: Output, Text: joinURLs(r.Links, report.Link.Destination)})
		v = v.appendBlock(buildLabeledBlock(f, Output, "output.decoded_link", r.Output))
	} else {
		v = buildOutputBlocks(f, r)
	}
	return v.appendBlock(buildCleanURLBlock(f, r))
}

func buildSlackCodeBlocks(f Formatter, r *report.Report) (v View) {
	if hasRedirect(r) {
		v = v.appendBlock(buildLinkBlock(f, getOutputKind(r), "", r.Links, getFinalURL))
		if requestsOutput(r) {
			v = v.appendBlock(buildLabeledBlock(f, Output, "output.decoded_link", r.Variants.PlusDecoded))
		}
		return v
	}
	differsFromInput := r.LayerCount > 0 || r.CanKeepPlus()
	if !r.HasStructure() || requestsOutput(r) || differsFromInput && !OmitsOutput(r) {
		v = v.appendBlock(Block{Kind: getOutputKind(r), Text: textutil.Sanitize(r.Variants.PlusDecoded)})
	}
	if r.HasWarning(lint.CampaignLost) { // The misplaced tracking parameters would remain in the clean URL.
		return v
	}
	return v.appendBlock(buildCleanURLBlock(f, r))
}

// buildCleanURLBlock returns the link of r without its tracking parameters. The block is empty for several links.
func buildCleanURLBlock(f Formatter, r *report.Report) Block {
	if len(r.Links) != 1 {
		return Block{}
	}
	return buildLinkBlock(f, Extra, "output.without_trackers", r.Links, getCleanURL)
}

// buildReturnLinkBlock returns the clickable return link of a single login link. The block is empty in a terminal.
func buildReturnLinkBlock(f Formatter, r *report.Report) Block {
	if !f.isSlack() || len(r.Links) != 1 || r.Links[0].ReturnLink == nil {
		return Block{}
	}
	link := r.Links[0].ReturnLink
	label := []i18n.Line{f.Line("output.return_link", abbreviate(link.ParamName))}
	return Block{Kind: Extra, Lines: label, Text: textutil.SanitizeLine(link.URL), Clickable: []string{link.URL}}
}

// buildAlternativeBlocks returns labeled code blocks for the output and its alternative, if the user may
// need either. It returns nil otherwise, and in a terminal.
func buildAlternativeBlocks(f Formatter, r *report.Report) (v View) {
	kind, variants := getOutputKind(r), &r.Variants
	switch {
	case !f.isSlack():
	case variants.AsLinks != "":
		if variants.AsLinks != r.Text {
			v = v.appendBlock(buildLabeledBlock(f, kind, "output.as_link", variants.AsLinks))
		}
		v = v.appendBlock(buildLabeledBlock(f, kind, "output.as_value", r.Output))
	case variants.FullyDecoded != "":
		v = v.appendBlock(buildLabeledBlock(f, kind, "output.decoded_once", variants.PlusDecoded))
		v = v.appendBlock(buildLabeledBlock(f, kind, "output.fully_decoded", variants.FullyDecoded))
	}
	return v
}

// insertWindows1252 inserts the Windows-1252 variant of r after its decoded text, if v displays that.
func insertWindows1252(f Formatter, v View, r *report.Report) View {
	i := v.findCodeBlock(textutil.Sanitize(r.Variants.PlusDecoded))
	if i < 0 {
		return v
	}
	v[i].Lines = []i18n.Line{f.Line("output.as_utf8")}
	text := r.Variants.Windows1252.Variants.PlusDecoded
	return slices.Insert(v, i+1, buildLabeledBlock(f, v[i].Kind, "output.as_windows_1252", text))
}

// buildOutputBlocks returns the output of r as a code block, or with --all as one for each mode.
func buildOutputBlocks(f Formatter, r *report.Report) (v View) {
	switch {
	case r.ModeOutputs != nil:
		for _, output := range r.ModeOutputs {
			v = append(v, buildModeBlock(f, output))
		}
		return v
	case r.Options.Get && strings.TrimSpace(r.Output) == "":
		return Line(f.Line("edit.no_value"))
	}
	block := Block{Kind: Output, Text: textutil.Sanitize(r.Output)}
	if r.Job == report.Editing && !r.Options.Get {
		for _, link := range r.Links {
			if link.IsClickable {
				block.Clickable = append(block.Clickable, link.URL)
			}
		}
	}
	return View{block}
}

func buildModeBlock(f Formatter, output report.ModeOutput) Block {
	option := command.LookupOption(output.Mode)
	label := f.Line("output.mode", f.Text(option.Label), f.Text(option.Help))
	label = label.Add(": ", i18n.Plain).Add("--"+output.Mode, i18n.Code)
	return Block{Kind: Output, Lines: []i18n.Line{label}, Text: output.Output}
}

// buildLabeledBlock returns text, sanitized, as a code block under label. The block is empty if text is.
func buildLabeledBlock(f Formatter, kind BlockKind, label i18n.MessageID, text string) Block {
	if text == "" {
		return Block{}
	}
	return Block{Kind: kind, Lines: []i18n.Line{f.Line(label)}, Text: textutil.Sanitize(text)}
}

// A urlSelector returns one form of a link's URL, or "" if the link has no such form.
type urlSelector func(report.Link) string

func getCleanURL(link report.Link) string    { return link.CleanURL }
func getDefangedURL(link report.Link) string { return link.Defanged }
func getFinalURL(link report.Link) string    { return cmp.Or(link.CleanURL, link.Target) }

// buildLinkBlock returns a code block of the selected URLs, which are clickable if their links are.
// label may be "". The block is empty if no URL is selected.
func buildLinkBlock(f Formatter, kind BlockKind, label i18n.MessageID, links []report.Link, getURL urlSelector) Block {
	block := Block{Kind: kind, Text: joinURLs(links, getURL)}
	if block.Text == "" {
		return Block{}
	}
	if label != "" {
		block.Lines = []i18n.Line{f.Line(label)}
	}
	for _, link := range links {
		if url := getURL(link); url != "" && link.IsClickable {
			block.Clickable = append(block.Clickable, url)
		}
	}
	return block
}

// joinURLs returns the selected URLs, sanitized, one per line.
func joinURLs(links []report.Link, getURL urlSelector) string {
	var lines []string
	for _, link := range links {
		if url := getURL(link); url != "" {
			lines = append(lines, textutil.SanitizeLine(url))
		}
	}
	return strings.Join(lines, "\n")
}
