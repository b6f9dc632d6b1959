package main

import (
	"encoding/base64"
	"fmt"
	"math/rand/v2"
	"net/url"
	"strings"
)

// A generator generates random inputs. None contains "*" or "~", which the other implementations
// form-encode differently from the WHATWG URL Standard.
type generator struct{ *rand.Rand }

func (b *bench) newGenerator() generator { return generator{rand.New(rand.NewPCG(b.seed, 0))} }

var (
	words = strings.Fields(`the of and to in is for with a report order team price spring sale account search
		release customer invoice meeting schedule support dashboard it's (draft) R&D 50% café não über año
		relatório français de que para der und`)
	slugs = strings.Fields(`shop docs app api news search cart account orders view items help
		blog login v2 reports share`)
	paramNames = strings.Fields(`q id page sort lang ref filter view category tab limit region
		client_id scope order_by var-host`)
	trackingParams = strings.Fields("utm_source utm_medium utm_campaign utm_content gclid fbclid")
)

func (g generator) pick(list []string) string { return list[g.IntN(len(list))] }

func (g generator) generateID(size int) string {
	data := make([]byte, size)
	for i := range data {
		data[i] = byte(g.Uint32())
	}
	return base64.RawURLEncoding.EncodeToString(data)[:size]
}

// generateText concatenates results of generate and truncates the text to size bytes, dropping a partial rune.
func generateText(size int, generate func() string) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(generate())
	}
	return strings.ToValidUTF8(text.String()[:size], "")
}

func (g generator) generateLatin(size int) string {
	return generateText(size, func() string {
		return g.pick(words) + g.pick([]string{" ", " ", " ", " ", " ", " ", ", ", ". "})
	})
}

func (g generator) generateCJK(size int) string {
	return generateText(size, func() string {
		n := g.IntN(40)
		switch {
		case n == 0:
			return fmt.Sprint(g.IntN(100))
		case n < 20:
			return string('ぁ' + g.Int32N(80))
		}
		return string('一' + g.Int32N(6000))
	})
}

func (g generator) generateBaseURL() string {
	return fmt.Sprintf("https://%s.example.com/%s/%s/%d", g.pick(slugs), g.pick(slugs), g.pick(slugs), g.IntN(100_000))
}

func (g generator) generateParam() string {
	name, value := g.pick(paramNames), g.pick(slugs)
	switch g.IntN(20) {
	case 0, 1, 2:
		name = g.pick(trackingParams)
	case 3, 4, 5:
		value = g.generateID(16 + g.IntN(80))
	case 6, 7, 8, 9:
		value = g.generateLatin(10 + g.IntN(70))
	case 10:
		value = g.generateCJK(6 + g.IntN(30))
	case 11, 12:
		value = fmt.Sprint(g.IntN(1_000_000))
	case 13:
		name, value = "from", fmt.Sprint(1_760_000_000+g.IntN(20_000_000))
	case 14, 15:
		name, value = "redirect_uri", g.generateBaseURL()+"?"+g.generateParam()
	case 16:
		state := fmt.Sprintf(`{"to":%q,"nonce":%q}`, g.generateBaseURL(), g.generateID(12))
		name, value = "state", encodeBase64URL(state)
	}
	return name + "=" + url.QueryEscape(value)
}

// generateURL returns a URL of minLength to maxLength characters. 10% are redirect URLs, and 10% contain a secret.
func (g generator) generateURL(minLength, maxLength int) string {
	for {
		link := g.generateBaseURL() + "?" + g.generateParam()
		size := minLength + g.IntN(maxLength-minLength)
		isRedirect := g.IntN(10) == 0
		if g.IntN(10) == 0 {
			link += "&access_token=" + g.generateID(32)
		}
		for len(link) < size {
			link += "&" + g.generateParam()
		}
		if isRedirect {
			link = wrapInSafeLinks(link)
		}
		if len(link) <= maxLength {
			return link
		}
	}
}

func wrapInSafeLinks(link string) string {
	return "https://eur01.safelinks.protection.outlook.com/?url=" + url.QueryEscape(link) + "&data=05%7C02&reserved=0"
}

// generateURLList returns about size bytes of newline-separated URLs, starting at a random offset in the first.
func (g generator) generateURLList(size int) string {
	skip := g.IntN(100)
	return generateText(skip+size, func() string { return g.generateURL(100, 400) + "\n" })[skip:]
}

func generateList(n int, generate func() string) []string {
	list := make([]string, n)
	for i := range list {
		list[i] = generate()
	}
	return list
}
