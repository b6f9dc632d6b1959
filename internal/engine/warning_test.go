package engine

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"urlbot/codec"
	"urlbot/internal/link/lint"
	"urlbot/internal/report"
)

// generateDefectiveLinks returns pseudo-random links that mix valid and defective segments.
func generateDefectiveLinks() (links []string) {
	segments := []string{
		"%", "%25", "%32", "%35", "41", "20", "%2520", "%2", "%E9", "%u00e9", " ", "&", "&amp;b=", "?c=", "#", "/", "a",
		"=", "+", "×tamp=", "&to=a+b@c.example",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 3000 {
		link := []string{"https://a.example/", "https://a.example/?q=", "?q="}[i%3]
		for range 1 + random.IntN(5) {
			link += segments[random.IntN(len(segments))]
		}
		links = append(links, link)
	}
	return append(links, "?q=%%32%3541", "https://a.example/?a=1&b=2&amp;c=3")
}

func TestCanFixMatchesEffectOfFix(t *testing.T) {
	for _, link := range generateDefectiveLinks() {
		request := Request{Op: Decode, Text: link, Parts: report.Alternatives}
		decoded, _ := Run(request)
		request.Fix = true
		fixed, _ := Run(request)
		isChanged := fixed.Output != link
		if isChanged && len(decoded.Warnings) == 0 || decoded.Variants.CanFix != isChanged && !fixed.HasRejection() {
			t.Errorf("%q became %q; CanFix: %v, warnings: %v", link, fixed.Output, decoded.Variants.CanFix,
				decoded.Warnings)
		}
	}
}

func TestConverterAndRunAgreeOnOutputWarnings(t *testing.T) {
	outputCodes := []codec.Code{codec.StrayPercent, codec.InvalidUTF8, codec.PercentU, lint.StillEncoded}
	formatOutputWarnings := func(warnings []report.Warning) (list []string) {
		for _, w := range warnings {
			if slices.Contains(outputCodes, w.Code) {
				list = append(list, fmt.Sprint(w.Code, w.Column, w.Name, w.Detail, w.OmittedCount))
			}
		}
		return list
	}
	converter, _ := NewConverter(Request{Op: Decode})
	for _, link := range generateDefectiveLinks() {
		_, streamed, _ := converter.Append(nil, link, 1)
		decoded, _ := Run(Request{Op: Decode, Text: link})
		actual, expected := formatOutputWarnings(streamed.Warnings), formatOutputWarnings(decoded.Warnings)
		if !slices.Equal(actual, expected) {
			t.Errorf("%q: Converter warns %q, but Run warns %q", link, actual, expected)
		}
	}
}
