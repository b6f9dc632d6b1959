package parser

import (
	"slices"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// This file determines the shell context of a link.

// commandNames lists programs that take a link, and whose names are not ordinary words.
var commandNames = strings.Fields("wget aria2c yt-dlp xdg-open xh curl Invoke-WebRequest Invoke-RestMethod iwr irm")

// maxCommandBytes limits how much text before a link is searched for its command.
const maxCommandBytes = 2_000

// EndsInContinuation reports whether line ends in the line continuation of sh, cmd or PowerShell.
func EndsInContinuation(line string) bool {
	return strings.HasSuffix(line, `\`) || strings.HasSuffix(line, " ^") || strings.HasSuffix(line, " `")
}

// GetCommandPrefix returns the text before n on its line, and on the lines that this one continues.
// It excludes the text outside an enclosing string that was decoded, such as a JSON string.
func GetCommandPrefix(n *syntax.Node) string {
	node, offset := n.Parent, n.Start()
	for node.Encoding == nil && !node.IsTopLevel() {
		node, offset = node.Parent, node.Start()+offset
	}
	text := node.Value[max(offset-maxCommandBytes, 0):offset]
	for earlier := text; ; {
		start := len(earlier) - len(urlscan.LastLine(earlier, maxCommandBytes))
		earlier, _ = urlscan.CutLineEnding(text[:start])
		if !EndsInContinuation(earlier) {
			return text[start:]
		}
	}
}

// InCommand reports whether link is an argument of a shell command: it follows a prompt, "export",
// a line continuation, or a known program that is followed by an option or by the link itself.
func InCommand(link *syntax.Node) bool {
	if link.Parent.Format() == Curl {
		return true
	}
	prefix := GetCommandPrefix(link)
	followsCommand := false
	for word := range strings.FieldsSeq(strings.TrimRight(prefix, `"'`)) {
		if followsCommand && strings.HasPrefix(word, "-") {
			return true
		}
		followsCommand = isCommandName(word)
	}
	after := link.Parent.Value[link.End():]
	isContinued := false
	for _, continuation := range []string{" \\\n", " \\\r"} {
		isContinued = isContinued || strings.Contains(prefix, continuation) || strings.HasPrefix(after, continuation)
	}
	prefix = prefix[urlscan.Blanks.PrefixLen(prefix):]
	return followsCommand || isContinued || strings.HasPrefix(prefix, "$ ") || strings.HasPrefix(prefix, "export ")
}

// ContainsCommand reports whether a word of text is the name of a known program.
func ContainsCommand(text string) bool {
	return slices.ContainsFunc(strings.Fields(text), isCommandName)
}

func isCommandName(word string) bool {
	return slices.Contains(commandNames, word[strings.LastIndexAny(word, "(|;`\"'/@")+1:])
}

// FindOpenQuote returns the shell quote character that is open at the end of text, or 0.
// The argument quote is the one that is open at its start. An apostrophe after a letter opens nothing.
func FindOpenQuote(text string, quote byte) byte {
	for i := 0; i < len(text); i++ {
		switch char := text[i]; {
		case char == '\\' && quote != '\'':
			i++
		case char == quote:
			quote = 0
		case quote == 0 && (char == '"' || char == '\'' && !urlscan.Letters.MatchesAt(text, i-1)):
			quote = char
		}
	}
	return quote
}

// IsShellEscaped reports whether link has a shell's backslash escapes, as in "/search\?q\=shoes",
// outside a command.
func IsShellEscaped(link *syntax.Node) bool { return link.Encoding == shellEscapes && !InCommand(link) }
