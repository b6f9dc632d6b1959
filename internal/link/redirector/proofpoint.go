package redirector

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

var proofpointV2Replacer = strings.NewReplacer("-", "%", "_", "/")

// decodeProofpointV2 decodes percent-encoding that has "-" for "%" and "_" for "/".
func decodeProofpointV2(_ Decoder, encoded string) string {
	return urlscan.DecodeLink(proofpointV2Replacer.Replace(encoded))
}

// extractProofpointV3 parses "/v3/__BODY__;BYTES!IDS$". BODY is the URL with some bytes replaced by placeholders, and
// BYTES is the base64 of those bytes.
func extractProofpointV3(link redirectURL) destination {
	payload, ok := strings.CutPrefix(link.text[link.PathOffset:], "/v3/__")
	bodyLength := strings.LastIndex(payload, "__;")
	if !ok || bodyLength < 0 {
		return destination{}
	}
	body, trailer := payload[:bodyLength], payload[bodyLength+len("__;"):]
	replacedBytes, ok := link.decoder.DecodeBase64(trailer[:urlscan.IndexOrEnd(trailer, '!')])
	if !ok {
		return destination{}
	}
	url, ok := expandProofpointPlaceholders(body, replacedBytes)
	if !ok {
		return destination{}
	}
	start := len(link.text) - len(payload)
	return destination{url: restoreDoubleSlash(url), start: start, end: start + bodyLength}
}

// expandProofpointPlaceholders substitutes replacedBytes, in order, for the placeholders in body: "*" is one byte, and
// "**" with a length code is several. Lengths count bytes, so a placeholder may end inside a UTF-8 sequence.
// It returns false if replacedBytes is too short.
func expandProofpointPlaceholders(body string, replacedBytes []byte) (string, bool) {
	const lengthCodes = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_" // from 2 bytes
	url := make([]byte, 0, len(body)+len(replacedBytes))
	for i := 0; i < len(body); i++ {
		if body[i] != '*' {
			url = append(url, body[i])
			continue
		}
		byteCount := 1
		if i+2 < len(body) && body[i+1] == '*' {
			if code := strings.IndexByte(lengthCodes, body[i+2]); code >= 0 {
				byteCount = code + 2
				i += 2
			}
		}
		if byteCount > len(replacedBytes) {
			return "", false
		}
		url = append(url, replacedBytes[:byteCount]...)
		replacedBytes = replacedBytes[byteCount:]
	}
	return strings.ToValidUTF8(string(url), "\uFFFD"), true
}
