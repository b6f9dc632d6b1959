package lint

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
	"urlbot/internal/textutil"
)

// leadPrefix is the first byte of "Â" to "ô", which are the UTF-8 lead bytes decoded as Latin-1.
const leadPrefix = 0xC3

// checkMojibake reports a leaf node whose UTF-8 was decoded as Latin-1 or Windows-1252 and encoded again, as in
// "SÃ£o". It returns whether it added a finding.
func checkMojibake(a *Analysis, findings *findingList, n *syntax.Node) bool {
	if strings.IndexByte(n.Value, leadPrefix) < 0 || len(n.Children()) > 0 {
		return false
	}
	edits, level := findMojibake(n.Value)
	// If the raw text lacks the sequence, then the cause is the charset that the request or the link declares.
	if level == unlikely || !strings.Contains(urlscan.Decode(n.Raw(), nil), n.Value[edits[0].Start:edits[0].End]) {
		return false
	}
	const contextRunes = 25
	offset := edits[0].Start
	intended := textutil.Excerpt(repairMojibake(n.Value), offset, offset, contextRunes)
	finding := findings.add(Mojibake, n, offset, n.EnclosingParamName(), intended)
	isEditable := (n.Kind == syntax.Param || n.Kind == syntax.Segment) && isTopLevelComponent(n)
	// A secret can contain any characters, and a signature covers the exact encoded text.
	if level == certain && isEditable && !a.ContainsSecret(n) && !a.isSigned(n.EnclosingLink()) {
		finding.Repair = func() []syntax.Edit {
			for i := range edits {
				edits[i].Node = n
			}
			return edits
		}
	}
	return true
}

// repairMojibake returns text without any of its layers of mojibake. Each layer at least halves the length of a
// sequence, so there are few.
func repairMojibake(text string) string {
	for range syntax.MaxDepth {
		edits, level := findMojibake(text)
		if level == unlikely {
			break
		}
		text = syntax.Splice(text, edits)
	}
	return text
}

// findMojibake returns an edit for each run of characters in text whose Windows-1252 bytes are one UTF-8 sequence.
// The level is unlikely if all of them also occur in correct text, and certain only if they cover every non-ASCII
// character.
func findMojibake(text string) (edits []syntax.Edit, level confidence) {
	hasEvidence, isComplete := false, true
	for offset := 0; offset < len(text); {
		intended, length := matchMojibake(text[offset:])
		if length == 0 {
			isComplete = isComplete && text[offset] < utf8.RuneSelf
			_, length = utf8.DecodeRuneInString(text[offset:])
		} else {
			isConsecutive := edits != nil && edits[len(edits)-1].End == offset
			hasEvidence = hasEvidence || isConsecutive || isImplausibleText(text, offset, intended)
			edits = append(edits, syntax.Edit{Start: offset, End: offset + length, Text: string(intended)})
		}
		offset += length
	}
	if !hasEvidence {
		return nil, unlikely
	}
	return edits, likelyOrCertain(isComplete)
}

// matchMojibake returns the non-ASCII character whose UTF-8 bytes, decoded as Latin-1 or Windows-1252, are a prefix
// of s, and the length of that prefix. The length is 0 if there is none.
func matchMojibake(s string) (intended rune, length int) {
	if s[0] != leadPrefix {
		return 0, 0
	}
	sequence := make([]byte, 0, utf8.UTFMax)
	for _, r := range s {
		b, ok := charmap.Windows1252.EncodeRune(r)
		if r <= unicode.MaxLatin1 {
			b, ok = byte(r), true
		}
		if !ok {
			break
		}
		sequence, length = append(sequence, b), length+utf8.RuneLen(r)
		if utf8.FullRune(sequence) {
			break
		}
	}
	intended, size := utf8.DecodeRune(sequence)
	if size < 2 {
		return 0, 0
	}
	return intended, length
}

// plausibleTrailChars are the UTF-8 continuation bytes, in Windows-1252, that can follow an accented letter in
// correct text, as in "“IRMÃ”", "NESCAFÉ®" and "váš".
const plausibleTrailChars = "\u00A0\u00AD«»‹›‘’“”…–—•·®™°²ŠšŽž"

// isImplausibleText reports whether the sequence at text[offset], which may be mojibake for intended, does not occur
// in correct text.
func isImplausibleText(text string, offset int, intended rune) bool {
	previous, _ := utf8.DecodeLastRuneInString(text[:offset])
	lead, leadLen := utf8.DecodeRuneInString(text[offset:])
	trail, _ := utf8.DecodeRuneInString(text[offset+leadLen:])
	switch {
	case unicode.IsUpper(lead) && unicode.IsLower(previous):
		return true
	case lead > 'Å' && utf8.RuneLen(intended) == 2: // Greek, Cyrillic and Hebrew occur in runs, unlike "2×½".
		return false
	case lead <= 'Ã' && !unicode.IsUpper(previous): // "Â" and "Ã" are not words.
		return true
	}
	return !strings.ContainsRune(plausibleTrailChars, trail)
}
