package testcases

import (
	"hash/crc32"
	"math/rand/v2"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

const (
	digits    = "0123456789"
	lowercase = "abcdefghijklmnopqrstuvwxyz"
	uppercase = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
)

var (
	alphabets = map[string]string{
		"hex":       digits + "abcdef",
		"digits":    digits,
		"lower":     lowercase + digits,
		"upper":     uppercase + digits,
		"alnum":     lowercase + uppercase + digits,
		"base64":    lowercase + uppercase + digits + "+/",
		"base64url": lowercase + uppercase + digits + "-_",
	}
	placeholderPattern = regexp.MustCompile(`\{(hex|digits|lower|upper|alnum|base64|base64url):(\d+)\}`)
	secretPattern      = regexp.MustCompile(`«([^»]*)»`)
	escapePattern      = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
)

// Generate expands the placeholders in c.Input, and returns the result with the values that «…» enclosed.
// The result depends only on seed and c.Name, so a subtest that runs alone gets the same input.
func (c Case) Generate(seed int) (input string, secrets []string) {
	random := rand.New(rand.NewPCG(uint64(seed), uint64(crc32.ChecksumIEEE([]byte(c.Name)))))
	input = strings.ReplaceAll(c.Input, "{uuid}", "{hex:8}-{hex:4}-4{hex:3}-a{hex:3}-{hex:12}")
	input = placeholderPattern.ReplaceAllStringFunc(input, func(match string) string {
		parts := placeholderPattern.FindStringSubmatch(match)
		alphabet := alphabets[parts[1]]
		size, _ := strconv.Atoi(parts[2]) // The pattern matches only digits.
		generated := make([]byte, size)
		for i := range generated {
			generated[i] = alphabet[random.IntN(len(alphabet))]
		}
		return string(generated)
	})
	if !c.isShared() && !slices.Contains(c.Options, "--mask") {
		return input, nil
	}
	for _, match := range secretPattern.FindAllStringSubmatch(input, -1) {
		secrets = append(secrets, match[1])
	}
	return secretPattern.ReplaceAllString(input, "$1"), secrets
}

// FindLeak returns a substring of a secret that occurs in text, or "" if there is none. It matches 12
// consecutive bytes, or an entire shorter secret, with or without percent-encoding on either side.
func FindLeak(text string, secrets []string) string {
	text += "\n" + decodeFully(text)
	for _, secret := range secrets {
		for _, form := range []string{secret, decodeFully(secret)} {
			size := min(len(form), 12)
			for offset := 0; offset+size <= len(form); offset++ {
				if substring := form[offset : offset+size]; strings.Contains(text, substring) {
					return substring
				}
			}
		}
	}
	return ""
}

// decodeFully removes all layers of percent-encoding, and decodes "+" as a space. It does not use
// package codec, so that a bug there cannot conceal a leak.
func decodeFully(s string) string {
	for escapePattern.MatchString(s) {
		s = escapePattern.ReplaceAllStringFunc(s, func(match string) string {
			decoded, _ := url.PathUnescape(match) // The pattern matches only valid escapes.
			return decoded
		})
	}
	return strings.ReplaceAll(s, "+", " ")
}
