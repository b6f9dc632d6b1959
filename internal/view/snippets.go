package view

import (
	"strings"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/i18n"
)

// A snippetSet has the expressions that encode and decode like urlbot in one programming language.
// A test evaluates each in the real interpreter.
type snippetSet struct {
	language, commentPrefix string
	encode                  [len(engine.Modes)]string
	decode                  string
	pitfalls                []pitfall
}

// A pitfall is a well-known function that almost matches a mode.
type pitfall struct {
	expression          string
	mode                engine.Mode
	differingCharacters string // those that it encodes differently
}

var snippetSets = []snippetSet{
	{
		"JavaScript", "//",
		[...]string{
			`encodeURIComponent(s)`,
			`encodeURIComponent(s).replace(/[!'()*]/g, c => "%" + c.charCodeAt(0).toString(16).toUpperCase())`,
			`new URLSearchParams({q: s}).toString().slice(2)`,
			`encodeURI(s)`,
		},
		`decodeURIComponent(s)`,
		[]pitfall{{`encodeURIComponent(s)`, engine.Strict, "! ' ( ) *"}},
	},
	{
		"Python (urllib.parse)", "#",
		[...]string{
			`quote(s, safe="!'()*")`,
			`quote(s, safe="")`,
			`quote_plus(s, safe="*").replace("~", "%7E")`,
			`quote(s, safe="!'()*;/?:@&=+$,#")`,
		},
		`unquote(s)`,
		[]pitfall{{`quote(s)`, engine.Component, "! ' ( ) * /"}, {`quote_plus(s)`, engine.Form, "* ~"}},
	},
	{
		"PHP", "//",
		[...]string{
			`strtr(rawurlencode($s), ["%21" => "!", "%27" => "'", "%28" => "(", "%29" => ")", "%2A" => "*"])`,
			`rawurlencode($s)`,
			`str_replace("%2A", "*", urlencode($s))`,
			`preg_replace_callback("{[^-\w.~!'()*;/?:@&=+$,#]}", fn($m) => rawurlencode($m[0]), $s)`,
		},
		`rawurldecode($s)`,
		[]pitfall{{`rawurlencode($s)`, engine.Component, "! ' ( ) *"}, {`urlencode($s)`, engine.Form, "*"}},
	},
	{
		"Go (net/url, urlbot/codec)", "//",
		[...]string{
			`codec.Encode(s, codec.Component)`,
			`strings.ReplaceAll(url.QueryEscape(s), "+", "%20")`,
			`codec.Encode(s, codec.Form)`,
			`codec.Encode(s, codec.FullURL)`,
		},
		`url.PathUnescape(s)`,
		[]pitfall{{`url.QueryEscape(s)`, engine.Form, "* ~"}, {`url.PathEscape(s)`, engine.Strict, "$ & + : = @"}},
	},
}

func buildSnippets(f Formatter) (v View) {
	getModeLabel := func(mode engine.Mode) string { return f.Text(command.LookupOption(string(mode)).Label) }
	for _, set := range snippetSets {
		commentStart := "  " + set.commentPrefix + " "
		var lines []string
		for i, mode := range engine.Modes {
			lines = append(lines, set.encode[i]+commentStart+getModeLabel(mode))
		}
		lines = append(lines, set.decode+commentStart+f.Text("form.decode.label"))
		title := newLine(set.language, i18n.Bold)
		v = append(v, Block{Kind: Output, Lines: []i18n.Line{title}, Text: strings.Join(lines, "\n")})

		var pitfalls []i18n.Line
		for _, p := range set.pitfalls {
			line := f.Line("help.function_differs", p.expression, getModeLabel(p.mode), p.differingCharacters)
			pitfalls = append(pitfalls, line)
		}
		v = append(v, newParagraph(pitfalls...))
	}
	return v
}
