package redirector

import (
	"strings"

	"urlbot/internal/link/urlscan"
)

// extractorsByName has the values of the YAML key "extractor": the formats that only one vendor uses.
var extractorsByName = map[string]extractor{
	"amp":           extractAMP,
	"check_point":   extractCheckPoint,
	"cj_deep_link":  extractCJDeepLink,
	"postmark":      extractPostmark,
	"proofpoint_v3": extractProofpointV3,
	"yahoo":         extractYahoo,
}

// extractAMP parses "/amp/s/HOST/PATH" and the AMP cache's "/c/s/HOST/PATH". Without the "s", the scheme is http.
func extractAMP(link redirectURL) destination {
	start, _ := link.findPathSuffix(2)
	scheme := "http://"
	if urlscan.HasPrefixFold(link.text[start:], "s/") {
		start += len("s/")
		scheme = "https://"
	}
	found := link.extractRawSuffix(start)
	found.url = scheme + found.url
	host, _ := urlscan.NormalizeHost(urlscan.Split(found.url).Host)
	if !urlscan.IsHostname(host) {
		return destination{}
	}
	return found
}

// extractCheckPoint parses "/v2/___URL___.TOKEN". TOKEN is base64 of colon-separated fields that end in flags. Check
// Point can obfuscate the URL's path, so the URL is accepted only if the third flag is false or absent, as it is in
// unobfuscated URLs.
func extractCheckPoint(link redirectURL) destination {
	_, payload, _ := strings.Cut(link.text[link.PathOffset:], "/___")
	urlLength := strings.LastIndex(payload, "___")
	if urlLength < 0 || !strings.Contains(link.Path, "/___") {
		return destination{}
	}
	token := decodeBase64(link.decoder, strings.TrimPrefix(payload[urlLength:], "___."))
	if strings.HasSuffix(token, ":T:T") || strings.HasSuffix(token, ":F:T") {
		return destination{}
	}
	// The URL's "#" is percent-encoded, because a browser would not send the token after a literal one.
	url := strings.Replace(payload[:urlLength], "%23", "#", 1)
	start := len(link.text) - len(payload)
	return destination{url: restoreDoubleSlash(url), start: start, end: start + urlLength}
}

// extractCJDeepLink parses "/links/ID/type/dlg/", optional pairs of segments, and the unencoded URL.
// A pair may contain another URL, but that one is percent-encoded.
func extractCJDeepLink(link redirectURL) destination {
	throughScheme, _, hasURL := strings.Cut(link.Path, "://")
	if !hasURL {
		return destination{}
	}
	return link.extractRawSuffix(link.PathOffset + strings.LastIndexByte(throughScheme, '/') + 1)
}

// extractPostmark parses "/CODE/URL", where CODE specifies the scheme that URL omits.
func extractPostmark(link redirectURL) destination {
	found := link.extractSegment(2)
	switch link.extractSegment(1).url {
	case "2s", "2sm", "2ts", "3s", "3ts":
		found.url = "https://" + found.url
	case "2", "2m", "3":
		found.url = "http://" + found.url
	}
	return found
}

// extractYahoo parses "/RU=URL/RK=2/RS=SIGNATURE".
func extractYahoo(link redirectURL) destination {
	var found destination
	pathEnd := link.PathOffset + len(link.Path)
	_, remaining, hasURL := strings.Cut(link.Path, "/RU=")
	for hasURL {
		start := pathEnd - len(remaining)
		var fields string
		fields, remaining, hasURL = strings.Cut(remaining, "/RU=")
		encodedURL, _, _ := strings.Cut(fields, "/RK=")
		found = found.merge(link.decodeRange(start, start+len(encodedURL)))
	}
	return found
}

// restoreDoubleSlash repairs "https:/host", which results from collapsing the slashes of a URL embedded in a path.
func restoreDoubleSlash(url string) string {
	scheme, afterScheme, _ := strings.Cut(url, ":")
	return scheme + "://" + strings.TrimLeft(afterScheme, "/")
}
