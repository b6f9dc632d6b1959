//go:build ignore

// This program writes trigrams.bin, the cost of each letter after each pair of letters.
//
// Run it with "go generate". It downloads its sources with npm and go, each at a fixed version, so
// it always writes the same bytes. A source must have a permissive licence, and an entry in NOTICE.
package main

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"go/scanner"
	"go/token"
	"io"
	"io/fs"
	"log"
	"maps"
	"math"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	npmPackages = []string{
		"@cspell/dict-companies@3.2.13",
		"@cspell/dict-software-terms@5.4.9",
		"@faker-js/faker@10.6.0",
		"cldr-annotations-full@48.2.0",
		"dictionary-en@4.0.0",
		"dictionary-ru@3.0.0",
	}
	goModules = []string{
		"golang.org/x/crypto@v0.45.0",
		"golang.org/x/net@v0.64.0",
		"golang.org/x/sys@v0.50.0",
		"golang.org/x/tools@v0.39.0",
	}
)

const (
	symbolCount = 27 // Symbol 0 is a word boundary, and 1 to 26 are the letters.
	bit         = 8  // Costs are in eighths of a bit.

	// A source of weight 1 is scaled to this many words.
	wordsPerWeight = 100_000
	// Host names and user names concatenate words, so this fraction of the words gets a second word appended.
	compoundFraction = 0.2
	// The pseudocount that each context takes from the lower-order model, so that no probability is zero.
	smoothing = 200
	// One improbable letter, as in a name or between two words, must not classify a word as random.
	maxCost = 13 * bit
)

var (
	anyWord        = regexp.MustCompile(`\pL{3,}`)
	lowerWord      = regexp.MustCompile(`[a-z]+`)
	identifierWord = regexp.MustCompile(`[A-Z]?[a-z]+|[A-Z]+\b`)
	accent         = regexp.MustCompile(`\pM`)
	hunspellFlags  = regexp.MustCompile(`/.*`)

	// URLs transliterate German and Russian to ASCII in more than one way.
	transliterations = []*strings.Replacer{
		newReplacer("ä ae ö oe ü ue ß ss ł l ё yo й y х kh ц ts щ shch ю yu я ya " + cyrillic),
		newReplacer("ß ss ł l ё e й j х h ц c щ sch ю ju я ja " + cyrillic),
	}
)

const cyrillic = "а a б b в v г g д d е e ж zh з z и i к k л l м m н n о o п p р r с s т t " +
	"у u ф f ч ch ш sh ъ - ы y ь - э e"

// newReplacer parses space-separated pairs of old and new text, in which "-" is the empty string.
func newReplacer(pairs string) *strings.Replacer {
	return strings.NewReplacer(strings.Split(strings.ReplaceAll(pairs, "-", ""), " ")...)
}

// trigramCounts contains the weighted frequency of each symbol after each pair of symbols.
type trigramCounts [symbolCount][symbolCount][symbolCount]float64

// A source is a word list and its relative weight.
type source struct {
	weight int
	words  []string
}

func main() {
	directory, err := os.MkdirTemp("", "trigrams")
	exitOnError(err)
	defer os.RemoveAll(directory)

	var trigrams trigramCounts
	random := rand.New(rand.NewPCG(1, 1))
	for _, s := range downloadSources(directory) {
		words := transliterateWords(s.words)
		// Each pass generates different compounds.
		for range s.weight {
			for _, word := range words {
				if random.Float64() < compoundFraction {
					word += words[random.IntN(len(words))]
				}
				trigrams.addWord(word, wordsPerWeight/float64(len(words)))
			}
		}
	}
	exitOnError(os.WriteFile("trigrams.bin", trigrams.computeCosts(), 0o644))
}

// downloadSources downloads the sources into the empty directory, and returns their words.
func downloadSources(directory string) []source {
	runCommand(directory, "npm", append([]string{"install", "--prefix=.", "--ignore-scripts"}, npmPackages...)...)
	packages := os.DirFS(filepath.Join(directory, "node_modules"))
	var code []string
	for _, module := range goModules {
		var downloaded struct{ Dir string }
		exitOnError(json.Unmarshal(runCommand(directory, "go", "mod", "download", "-json", module), &downloaded))
		code = append(code, collectIdentifierWords(downloaded.Dir)...)
	}
	portuguese := readLanguageWords(packages, "pt")
	return []source{
		{3, code},
		{2, readWords(packages, "@cspell/dict-software-terms/dict/software*")},
		{1, readWords(packages, "@cspell/dict-companies/dict/companies.txt")},
		{2, readWords(packages, "dictionary-en/index.dic")},
		{2, portuguese},
		{1, conjugateVerbs(portuguese)},
		{1, readLanguageWords(packages, "es")},
		{2, readLanguageWords(packages, "de")},
		{1, readLanguageWords(packages, "fr")},
		{1, readLanguageWords(packages, "nl")},
		{1, readLanguageWords(packages, "pl")},
		{1, readWords(packages, "dictionary-ru/index.dic")},
	}
}

// runCommand runs program in directory, and returns its standard output.
func runCommand(directory, program string, args ...string) []byte {
	command := exec.Command(program, args...)
	command.Dir = directory
	command.Stderr = os.Stderr
	output, err := command.Output()
	exitOnError(err)
	return output
}

// readLanguageWords returns the words of language from CLDR's names for emoji and symbols, and from Faker's
// locale data.
func readLanguageWords(packages fs.FS, language string) []string {
	return readWords(packages,
		"cldr-annotations-full/annotations/"+language+"*/annotations.json",
		"@faker-js/faker/dist/"+language+"*-*.js")
}

// readWords returns the distinct words of the files that match patterns. The keywords of a file format
// therefore have negligible weight, and the format need not be parsed.
func readWords(packages fs.FS, patterns ...string) []string {
	var words []string
	for _, pattern := range patterns {
		names, err := fs.Glob(packages, pattern)
		exitOnError(err)
		if len(names) == 0 {
			log.Fatalf("no file matches %s", pattern)
		}
		for _, name := range names {
			words = append(words, anyWord.FindAllString(strings.ToLower(readText(packages, name)), -1)...)
		}
	}
	slices.Sort(words)
	return slices.Compact(words)
}

func readText(packages fs.FS, name string) string {
	text, err := fs.ReadFile(packages, name)
	exitOnError(err)
	switch filepath.Ext(name) {
	case ".dic":
		text = hunspellFlags.ReplaceAll(text, nil)
	case ".gz":
		reader, err := gzip.NewReader(bytes.NewReader(text))
		exitOnError(err)
		text, err = io.ReadAll(reader)
		exitOnError(err)
	}
	return string(text)
}

// conjugateVerbs returns the inflected forms of the words that end in "ar", as regular Portuguese verbs.
// The sources list only infinitives, and so lack endings such as "avam".
func conjugateVerbs(words []string) []string {
	const endings = "o a as am amos ei ou aram ava avam avamos ado ada ando arei ara aria ariam asse assem em armos"
	var forms []string
	for _, word := range words {
		stem, isVerb := strings.CutSuffix(word, "ar")
		if !isVerb || len(stem) < 3 {
			continue
		}
		for ending := range strings.FieldsSeq(endings) {
			forms = append(forms, stem+ending)
		}
	}
	return forms
}

// transliterateWords returns each ASCII transliteration of words. It also returns the ASCII substrings
// between accented letters, because the package scores those in an accented word.
func transliterateWords(words []string) []string {
	var asciiWords []string
	for _, word := range words {
		asciiWords = append(asciiWords, lowerWord.FindAllString(word, -1)...)
		for _, transliteration := range transliterations {
			plain := accent.ReplaceAllString(norm.NFD.String(transliteration.Replace(word)), "")
			asciiWords = append(asciiWords, lowerWord.FindAllString(plain, -1)...)
		}
	}
	return asciiWords
}

// collectIdentifierWords returns the words of the Go identifiers under root. A word counts once per
// directory, so that generated tables do not outweigh ordinary code.
func collectIdentifierWords(root string) []string {
	seen := map[string]bool{}
	exitOnError(filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" || strings.Contains(path, "testdata") {
			return err
		}
		for _, word := range identifierWord.FindAllString(readIdentifiers(path), -1) {
			seen[filepath.Dir(path)+"/"+strings.ToLower(word)] = true
		}
		return nil
	}))
	var words []string
	for _, key := range slices.Sorted(maps.Keys(seen)) {
		word := filepath.Base(key)
		if len(word) > 2 {
			words = append(words, word)
		}
	}
	return words
}

// readIdentifiers returns the identifiers of the Go file at path, separated by spaces, with underscores
// replaced by spaces.
func readIdentifiers(path string) string {
	source, err := os.ReadFile(path)
	exitOnError(err)
	var tokens scanner.Scanner
	tokens.Init(token.NewFileSet().AddFile(path, -1, len(source)), source, nil, 0)
	var names []string
	for {
		_, kind, text := tokens.Scan()
		if kind == token.EOF {
			return strings.ReplaceAll(strings.Join(names, " "), "_", " ")
		}
		if kind == token.IDENT {
			names = append(names, text)
		}
	}
}

func (c *trigramCounts) addWord(word string, weight float64) {
	var first, second byte
	for _, letter := range []byte(word) {
		third := letter - 'a' + 1
		c[first][second][third] += weight
		first, second = second, third
	}
	c[first][second][0] += weight
}

// computeCosts returns -log2 of each trigram's conditional probability in eighths of a bit, in row-major order.
func (c *trigramCounts) computeCosts() []byte {
	var bigrams [symbolCount][symbolCount]float64
	var uniform [symbolCount]float64
	for second := range symbolCount {
		uniform[second] = 1.0 / symbolCount
		for first := range symbolCount {
			for third, count := range c[first][second] {
				bigrams[second][third] += count
			}
		}
	}
	var table []byte
	for first := range symbolCount {
		for second := range symbolCount {
			for _, probability := range smoothCounts(c[first][second], smoothCounts(bigrams[second], uniform)) {
				table = append(table, byte(min(math.Round(-math.Log2(probability)*bit), maxCost)))
			}
		}
	}
	return table
}

// smoothCounts converts the counts in seen to probabilities, with fallback as the prior distribution.
func smoothCounts(seen, fallback [symbolCount]float64) (probabilities [symbolCount]float64) {
	total := 0.0
	for _, count := range seen {
		total += count
	}
	for symbol, count := range seen {
		probabilities[symbol] = (count + smoothing*fallback[symbol]) / (total + smoothing)
	}
	return probabilities
}

func exitOnError(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
