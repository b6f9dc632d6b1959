package cli

import (
	"fmt"
	"log/slog"
	"strconv"
	"strings"

	"urlbot/internal/engine"
	"urlbot/internal/i18n"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
	"urlbot/internal/view"
)

// loadRules reads the rules file at path. If path is empty, it returns nil.
func loadRules(path string) (*ruleset.Set, *ruleset.Error) {
	if path == "" {
		return nil, nil
	}
	return ruleset.Load(path, secret.IsSecretParam)
}

var rulesErrorMessages = map[ruleset.ErrorKind]i18n.MessageID{
	ruleset.Unreadable:     "rules_error.unreadable",
	ruleset.TooLarge:       "rules_error.too_large",
	ruleset.NotYAML:        "rules_error.not_yaml",
	ruleset.SecondDocument: "rules_error.second_document",
	ruleset.BadVersion:     "rules_error.bad_version",
	ruleset.UnknownKey:     "rules_error.unknown_key",
	ruleset.RepeatedKey:    "rules_error.repeated_key",
	ruleset.Missing:        "rules_error.missing",
	ruleset.NotAList:       "rules_error.not_a_list",
	ruleset.NotAMapping:    "rules_error.not_a_mapping",
	ruleset.NotAString:     "rules_error.not_a_string",
	ruleset.OddQuotes:      "rules_error.odd_quotes",
	ruleset.TooMany:        "rules_error.too_many",
	ruleset.NameOrPattern:  "rules_error.name_or_pattern",
	ruleset.BadName:        "rules_error.bad_name",
	ruleset.SecretParam:    "rules_error.secret_param",
	ruleset.BadPattern:     "rules_error.bad_pattern",
	ruleset.LongPattern:    "rules_error.long_pattern",
	ruleset.EmptyPattern:   "rules_error.empty_pattern",
	ruleset.BadHost:        "rules_error.bad_host",
	ruleset.PublicHost:     "rules_error.public_host",
	ruleset.BadPath:        "rules_error.bad_path",
}

func formatRulesError(w view.Formatter, err *ruleset.Error) i18n.Line {
	location := w.Line("rules.error_prefix")
	if err.Line > 0 {
		location = w.Line("rules.error_prefix_with_line", strconv.Itoa(err.Line))
	}
	key := engine.TruncateArgument(err.Key)
	reason := w.Line(rulesErrorMessages[err.Kind], key, w.FormatNumber(err.Limit), fmt.Sprint(err.Cause))
	return location.Join(" ", reason)
}

// formatRuleCounts returns a message with the number of entries under each key of the rules file.
func formatRuleCounts(w view.Formatter, rules *ruleset.Set) i18n.Line {
	var counts []string
	for _, count := range rules.Counts {
		counts = append(counts, count.Key+" "+w.FormatNumber(count.Entries))
	}
	return w.Line("rules.valid", strings.Join(counts, ", "))
}

// logRuleCounts logs the number of entries under each key of the rules file, if one is loaded.
func logRuleCounts(log *slog.Logger, rules *ruleset.Set) {
	if rules == nil {
		return
	}
	for _, count := range rules.Counts {
		log = log.With(count.Key, count.Entries)
	}
	log.Info("rules")
}
