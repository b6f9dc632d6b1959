package completion

import (
	"fmt"
	"strings"
)

// A dialect generates the variable parts of one shell's template.
type dialect struct {
	wordSeparator string // between the words of @VALUE_OPTIONS@
	formatRules   func(subcommands []subcommand, valueOptions []option) (lines []string)
}

var dialects = map[string]dialect{
	"bash": {" | ", formatBashRules},
	"zsh":  {" | ", formatZshRules},
	"fish": {" ", formatFishRules},
}

func quotePOSIX(text string) string { return "'" + strings.ReplaceAll(text, `'`, `'\''`) + "'" }

func quoteFish(text string) string {
	return "'" + strings.NewReplacer(`'`, `\'`, `\`, `\\`).Replace(text) + "'"
}

func formatBashRules(subcommands []subcommand, valueOptions []option) (lines []string) {
	for _, o := range valueOptions {
		if len(o.Values) > 0 {
			const format = "    --%s) arguments=%s current=${current#=} positional=() ;;"
			lines = append(lines, fmt.Sprintf(format, o.Name, quotePOSIX(strings.Join(o.Values, " "))))
		}
	}
	for _, s := range subcommands {
		var options, arguments strings.Builder
		for _, o := range s.Options {
			options.WriteString("--" + o.Name + " ")
		}
		for _, argument := range s.Arguments {
			arguments.WriteString(argument.Word + " ")
		}
		lines = append(lines,
			"    "+quotePOSIX(s.Name)+")",
			"      options="+quotePOSIX(options.String()),
			"      arguments="+quotePOSIX(arguments.String())+" ;;")
	}
	return lines
}

func formatZshRules(subcommands []subcommand, valueOptions []option) (lines []string) {
	for _, o := range valueOptions {
		if len(o.Values) > 0 {
			lines = append(lines, fmt.Sprintf("    --%s) compadd %s; return ;;", o.Name, strings.Join(o.Values, " ")))
		}
	}
	for _, s := range subcommands {
		var options, arguments strings.Builder
		for _, o := range s.Options {
			options.WriteString("\n        " + quotePOSIX("--"+o.Name+":"+o.Description))
		}
		for _, argument := range s.Arguments {
			arguments.WriteString("\n        " + quotePOSIX(argument.Word+":"+argument.Description))
		}
		lines = append(lines,
			"    "+quotePOSIX(s.Name)+")",
			"      option_specs=("+options.String()+")",
			"      argument_specs=("+arguments.String()+") ;;")
	}
	return lines
}

func formatFishRules(subcommands []subcommand, _ []option) (lines []string) {
	for _, s := range subcommands {
		condition := "__urlbot_has_subcommand " + quoteFish(s.Name)
		for _, o := range s.Options {
			line := fmt.Sprintf(`complete -c urlbot -n "%s" -l %s -d %s`, condition, o.Name, quoteFish(o.Description))
			if o.TakesValue {
				line += " -x"
			}
			if len(o.Values) > 0 {
				line += " -a " + quoteFish(strings.Join(o.Values, " "))
			}
			lines = append(lines, line)
		}
		for _, argument := range s.Arguments {
			word, description := quoteFish(argument.Word), quoteFish(argument.Description)
			lines = append(lines, fmt.Sprintf(`complete -c urlbot -n "%s 1" -a %s -d %s`, condition, word, description))
		}
	}
	return lines
}
