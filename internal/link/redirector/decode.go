package redirector

import (
	"encoding/base32"
	"encoding/json"
	"fmt"
	"strings"

	"urlbot/internal/link/urlscan"
)

// A decodeStep removes one layer of encoding from an extracted destination. It returns "" on failure.
type decodeStep func(decoder Decoder, encoded string) string

// stepsByName and parameterizedStepsByName have the values of the YAML key "decode".
var (
	stepsByName = map[string]decodeStep{
		"add_scheme":    addScheme,
		"base32":        decodeBase32,
		"base64":        decodeBase64,
		"base64_zlib":   decodeBase64Zlib,
		"percent":       decodeIfPercentEncoded,
		"proofpoint_v2": decodeProofpointV2,
	}
	parameterizedStepsByName = map[string]func(encoded, argument string) string{
		"json_field":     getJSONField,
		"query_param":    getQueryParam,
		"trim_prefix":    strings.TrimPrefix,
		"trim_signature": trimSignature,
	}
)

// compileDecodeStep resolves spec, which is "NAME" or "NAME ARGUMENT". It panics if there is no such step.
func compileDecodeStep(spec string) decodeStep {
	if step := stepsByName[spec]; step != nil {
		return step
	}
	name, argument, _ := strings.Cut(spec, " ")
	step := parameterizedStepsByName[name]
	if step == nil || argument == "" {
		panic(fmt.Sprintf("redirector: unknown decode step %q", spec))
	}
	return func(_ Decoder, encoded string) string { return step(encoded, argument) }
}

func decodeBase32(decoder Decoder, encoded string) string {
	data, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(strings.TrimRight(encoded, "="))
	if err != nil || !decoder.IsText(string(data)) {
		return ""
	}
	return string(data)
}

func decodeBase64(decoder Decoder, encoded string) string {
	data, ok := decoder.DecodeBase64(encoded)
	if !ok || !decoder.IsText(string(data)) {
		return ""
	}
	return string(data)
}

func decodeBase64Zlib(decoder Decoder, encoded string) string {
	compressed, _ := decoder.DecodeBase64(encoded) // Decompress detects incomplete data.
	text, ok := decoder.Decompress(compressed)
	if !ok || !decoder.IsText(text) {
		return ""
	}
	return text
}

// addScheme prepends "https://" to a URL such as "example.com/page", which some services accept.
func addScheme(_ Decoder, url string) string {
	if urlscan.SchemeLen(url) == 0 && urlscan.HasHost(url+"/") {
		return "https://" + url
	}
	return url
}

// decodeIfPercentEncoded removes the second layer of percent-encoding that some services apply only sometimes.
func decodeIfPercentEncoded(_ Decoder, url string) string {
	if HasHTTPPrefix(url) {
		return url
	}
	return urlscan.DecodeLink(url)
}

// trimSignature removes the last separator in signed and the text after it. It returns "" if there is no separator.
func trimSignature(signed, separator string) string {
	return signed[:max(strings.LastIndex(signed, separator), 0)]
}

// getJSONField returns the string field called name in the JSON object, or "".
func getJSONField(object, name string) string {
	var fields map[string]json.RawMessage
	_ = json.Unmarshal([]byte(object), &fields) // On error, fields stays empty.
	var value string
	_ = json.Unmarshal(fields[name], &value) // If the field is missing or not a string, value stays empty.
	return value
}

func getQueryParam(query, name string) string {
	return urlscan.DecodeLink(urlscan.LookupPair(query, name).Value)
}
