package ruleset

import (
	"errors"
	"io"
	"os"
	"strings"

	"go.yaml.in/yaml/v3"
)

// The limits of a rules file.
const (
	MaxSize        = 1 << 20 // bytes
	MaxEntries     = 10_000  // in all lists together
	MaxPatterns    = 1_000
	MaxPatternSize = 1_000 // bytes
)

// A SecretParamFunc reports whether, under set, a URL in the query parameter called name is a secret.
// The caller supplies it, because secret detection depends on this package.
type SecretParamFunc func(set *Set, name string) bool

// Load reads the user's rules file at path. See [Parse].
func Load(path string, isSecretParam SecretParamFunc) (*Set, *Error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, &Error{Kind: Unreadable, Cause: errors.Unwrap(err)}
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, MaxSize+1))
	if err != nil {
		return nil, &Error{Kind: Unreadable, Cause: errors.Unwrap(err)}
	}
	return Parse(data, isSecretParam)
}

// Parse validates the contents of a user's rules file, and returns its entries combined with the built-in ones.
//
// Administrators store these files, so "version: 1" must load in every later release.
func Parse(data []byte, isSecretParam SecretParamFunc) (*Set, *Error) {
	set := &Set{}
	decoder := userDecoder{isSecretParam: isSecretParam}
	if err := compile(data, decoder.decodeFile, &set.Custom); err != nil {
		return nil, err
	}
	set.Counts = decoder.counts
	return set, nil
}

// A userDecoder validates a user's file and converts its entries. It records only the first error, after which the
// entries must be discarded.
type userDecoder struct {
	isSecretParam SecretParamFunc
	rules         *Rules
	counts        []Count
	err           *Error

	secretNames   []string
	personalNames []string
	secretNameSet *Set // the built-in entries plus secretNames; created for the first redirector
	patternCount  int
	entryCount    int
}

// userLists is the version 1 schema: each top-level list, and the function that decodes one of its entries.
var userLists = []struct {
	key         string
	decodeEntry func(d *userDecoder, entry field)
}{
	{"domains", (*userDecoder).decodeDomain},
	{"secrets", (*userDecoder).decodeSecret},
	{"personal", (*userDecoder).decodePersonalName},
	{"open_ids", (*userDecoder).decodeIDRule},
	{"wrappers", (*userDecoder).decodeRedirector}, // after "secrets", which its validation depends on
	{"trackers", (*userDecoder).decodeTracker},
	{"services", (*userDecoder).decodeService},
}

// decodeFile is the [schema] of a user's file.
func (d *userDecoder) decodeFile(root *yaml.Node, rules *Rules) *Error {
	d.rules = rules
	keys := []string{"version"}
	for _, list := range userLists {
		keys = append(keys, list.key)
	}
	fields := d.readMapping(field{node: root, line: root.Line}, keys...)
	version := fields["version"]
	if !version.isEmpty() && version.node.Value != "1" {
		d.err = nil // Report the version, not the unknown keys that a later version may have.
	}
	if d.readString(version) != "1" {
		d.recordError(BadVersion, version)
	}
	for _, list := range userLists {
		entries := d.readList(fields[list.key])
		for _, entry := range entries {
			list.decodeEntry(d, entry)
		}
		d.counts = append(d.counts, Count{list.key, len(entries)})
	}
	rules.addNames("secret", d.secretNames)
	rules.addNames("personal", d.personalNames)
	return d.err
}

func (d *userDecoder) decodeDomain(entry field) {
	d.rules.addDomain(strings.TrimPrefix(d.readHost(entry), "*.")) // A domain always includes its subdomains.
}

func (d *userDecoder) decodeSecret(entry field) {
	fields := d.readMapping(entry, "name", "pattern")
	name, pattern := fields["name"], fields["pattern"]
	switch {
	case name.isEmpty() == pattern.isEmpty():
		d.recordError(NameOrPattern, entry)
	case pattern.isEmpty():
		d.secretNames = append(d.secretNames, d.readName(name))
	case d.patternCount == MaxPatterns:
		d.recordLimitError(TooMany, pattern, MaxPatterns)
	default:
		d.patternCount++
		d.rules.addSecretPattern(d.readPattern(pattern))
	}
}

func (d *userDecoder) decodePersonalName(entry field) {
	fields := d.readMapping(entry, "name")
	d.personalNames = append(d.personalNames, d.readName(fields["name"]))
}

func (d *userDecoder) decodeIDRule(entry field) {
	fields := d.readMapping(entry, "host", "path", "params")
	d.rules.addIDRule(d.readHost(fields["host"]), d.readPath(fields["path"]), d.readNames(fields["params"]))
}

func (d *userDecoder) decodeRedirector(entry field) {
	fields := d.readMapping(entry, "name", "host", "path", "param")
	redirector := Redirector{
		Name:     d.readString(fields["name"]),
		Hosts:    []string{d.readHost(fields["host"])},
		Path:     d.readPath(fields["path"]),
		Param:    d.readName(fields["param"]),
		Fallback: FallbackIgnore,
	}
	redirector.IsMailFilter = isMailFilterName(redirector.Name)
	if d.secretNameSet == nil {
		d.secretNameSet = &Set{}
		d.secretNameSet.Custom.addNames("secret", d.secretNames)
	}
	if d.isSecretParam(d.secretNameSet, redirector.Param) { // The secret would be displayed as the destination.
		d.recordError(SecretParam, fields["param"])
	}
	d.rules.Redirectors.Entries = append(d.rules.Redirectors.Entries, redirector)
}

func (d *userDecoder) decodeTracker(entry field) {
	fields := d.readMapping(entry, "name")
	name := strings.ToLower(d.readTrackerName(fields["name"]))
	d.rules.Trackers = append(d.rules.Trackers, Tracker{Kind: ClickID, Names: Words{name}})
}

func (d *userDecoder) decodeService(entry field) {
	fields := d.readMapping(entry, "name", "host", "path", "show")
	name := d.readString(fields["name"])
	d.rules.addService(name, d.readHost(fields["host"]), d.readPath(fields["path"]), d.readNames(fields["show"]))
}
