// Package terminal renders views as text for a terminal.
package terminal

import (
	"os"
	"strings"

	"github.com/rivo/uniseg"
	"golang.org/x/term"

	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

// A Screen renders views for one output device. The zero value is for a pipe: no color and no wrapping.
type Screen struct {
	Width int // in columns; 0 disables wrapping
	Color bool
}

// Detect reports whether f is a terminal, and returns its Screen. NO_COLOR or TERM=dumb disables color.
func Detect(f *os.File) (Screen, bool) {
	if !term.IsTerminal(int(f.Fd())) {
		return Screen{}, false
	}
	const minWidth = 30
	columns, _, _ := term.GetSize(int(f.Fd()))
	if columns > 0 {
		columns = max(columns, minWidth)
	}
	return Screen{Width: columns, Color: os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}, true
}

// Select Graphic Rendition parameters.
const (
	bold   = "1"
	dim    = "2"
	yellow = "33"
	cyan   = "36"
)

func (s Screen) applyStyle(sgr, text string) string {
	if !s.Color || text == "" {
		return text
	}
	return "\x1b[" + sgr + "m" + text + "\x1b[0m"
}

// Dim returns text with reduced intensity, if s supports color.
func (s Screen) Dim(text string) string { return s.applyStyle(dim, text) }

// Render returns v as lines of text, each ending in a newline.
func (s Screen) Render(v view.View) string {
	var out strings.Builder
	for _, block := range v {
		for _, line := range block.Lines {
			switch block.Kind {
			case view.Warnings:
				s.writeLine(&out, s.applyStyle(yellow, "!")+" ", "  ", line)
			case view.Note:
				for _, row := range wrapText(line.String(), s.Width) {
					out.WriteString(s.Dim(row) + "\n")
				}
			default:
				s.writeLine(&out, "", "", line)
			}
		}
		if block.Text != "" {
			s.writeCodeBlock(&out, block.Text)
		}
		s.writeTable(&out, block.Rows)
	}
	return out.String()
}

// RenderSpaced is like [Screen.Render], with a blank line between blocks.
func (s Screen) RenderSpaced(v view.View) string {
	blocks := make([]string, len(v))
	for i := range v {
		blocks[i] = s.Render(v[i : i+1])
	}
	return strings.Join(blocks, "\n")
}

// writeLine writes prefix and line, wrapped at spaces outside code spans. Continuation lines start with indent.
func (s Screen) writeLine(out *strings.Builder, prefix, indent string, line i18n.Line) {
	out.WriteString(prefix)
	column := len(indent)
	for _, span := range line {
		if span.Style == i18n.Code && !s.Color {
			span.Text = "`" + span.Text + "`"
		}
		words := []string{span.Text}
		if span.Style != i18n.Code {
			words = strings.SplitAfter(span.Text, " ")
		}
		for _, word := range words {
			firstLine, _, _ := strings.Cut(word, "\n")
			wordWidth := measureWidth(strings.TrimSuffix(firstLine, " "))
			// Keep a margin, because terminals disagree on the width of an emoji.
			overflows := s.Width > 0 && column+wordWidth >= s.Width-1
			if overflows && column > len(indent) && wordWidth > 1 {
				out.WriteString("\n" + indent)
				column = len(indent)
			}
			if last := strings.LastIndexByte(word, '\n'); last >= 0 {
				column = measureWidth(word[last+1:])
			} else {
				column += measureWidth(word)
			}
			switch span.Style {
			case i18n.Code:
				word = s.applyStyle(cyan, word)
			case i18n.Bold:
				word = s.applyStyle(bold, word)
			case i18n.Muted:
				word = s.applyStyle(dim, word)
			case i18n.Plain:
			}
			out.WriteString(word)
		}
	}
	out.WriteString("\n")
}

// defaultWidth limits padding, in columns, when the width of the screen is unknown.
const defaultWidth = 100

// writeCodeBlock writes text inside a border. If text is too wide or contains a tab, it omits the side
// borders instead of wrapping, because inserted line breaks would be copied with the text.
func (s Screen) writeCodeBlock(out *strings.Builder, text string) {
	lines := strings.Split(strings.ReplaceAll(text, "\r\n", "\n"), "\n")
	maxWidth := defaultWidth
	if s.Width > 0 {
		maxWidth = s.Width
	}
	textWidth := 0
	for _, line := range lines {
		textWidth = max(textWidth, measureWidth(line))
	}
	hasSides := textWidth+4 <= maxWidth && !strings.Contains(text, "\t")
	border := strings.Repeat("─", min(textWidth+2, maxWidth-2))
	out.WriteString(s.Dim("┌"+border+"┐") + "\n")
	for _, line := range lines {
		if hasSides {
			line = s.Dim("│") + " " + padRight(line, textWidth) + " " + s.Dim("│")
		}
		out.WriteString(line)
		out.WriteString("\n")
	}
	out.WriteString(s.Dim("└"+border+"┘") + "\n")
}

// measureWidth returns the display width of s in columns. It measures only the first maxBytes, which
// exceed the width of any screen.
func measureWidth(s string) int {
	const maxBytes = 4 << 10
	return uniseg.StringWidth(s[:min(len(s), maxBytes)])
}

func padRight(s string, columns int) string {
	return s + strings.Repeat(" ", max(columns-measureWidth(s), 0))
}

// wrapText splits s into lines of at most the given number of columns, after a space if there is one in
// the second half of the line. If columns is 0, it returns s as one line.
func wrapText(s string, columns int) (lines []string) {
	for columns > 0 {
		end, afterSpace, lineWidth := 0, 0, 0
		for state := -1; end < len(s); {
			var cluster string
			var clusterWidth int
			cluster, _, clusterWidth, state = uniseg.FirstGraphemeClusterInString(s[end:], state)
			lineWidth += clusterWidth
			if lineWidth > columns && end > 0 {
				break
			}
			end += len(cluster)
			if cluster == " " && lineWidth > columns/2 {
				afterSpace = end
			}
		}
		if end == len(s) {
			break
		}
		if afterSpace > 0 {
			end = afterSpace
		}
		lines = append(lines, s[:end])
		s = s[end:]
	}
	return append(lines, s)
}
