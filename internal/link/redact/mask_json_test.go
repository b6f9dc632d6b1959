package redact

import (
	"encoding/json"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"urlbot/internal/link/secret"
	"urlbot/internal/link/syntax"
)

func TestMaskJSONPreservesOtherBytes(t *testing.T) {
	for _, tc := range []testCase{
		{"number", `{ "pin" : 4821, "n": 1.50 }`, `{ "pin" : "REDACTED", "n": 1.50 }`},
		{"repeat includes a closing quote", `{"pwd":"abcdefg\"","abcdefg":1}`, `{"pwd":"REDACTED","REDACTED":1}`},
		{"repeat includes an opening quote", `{"pwd":"\"abcdefg","abcdefg":1}`, `{"pwd":"REDACTED","REDACTED":1}`},
		{"repeat includes both quotes", `{"pwd":"\"abcdefg\"","abcdefg":1}`, `{"pwd":"REDACTED","REDACTED":1}`},
		{"object", `{"password": {"a": [1]}, "n": 1}`, `{"password": "REDACTED", "n": 1}`},
		{"object in a string", `{"password": "{\"a\": [1]}"}`, `{"password": "REDACTED"}`},
		{"opaque key", `{"a":1,"` + randomID + `":2,"b":3}`, `{"a":1,"Zk3p…":2,"b":3}`},
		{"escapes", `{"a":"caf\u00e9 pwd=a\"\u00e9 \/"}`, `{"a":"caf\u00e9 pwd=REDACTED \/"}`},
		{"number in a nested document", `{"a":"{\"pin\":4821}"}`, `{"a":"{\"pin\":\"REDACTED\"}"}`},
		{
			"repeat across numbers",
			`{"pwd":"1,22,333,4","a":[0,1,22,333,44,5]}`,
			`{"pwd":"REDACTED","a":[0,"REDACTED","REDACTED","REDACTED","REDACTED",5]}`,
		},
		{
			"repeat includes commas",
			`{"pwd":",22,333,","a":[1,22,333,4]}`,
			`{"pwd":"REDACTED","a":[1,"REDACTED","REDACTED",4]}`,
		},
		{
			"repeat across strings",
			`{"pwd":"ab\",\"cdef","a":["x\"ab","cdefg",1]}`,
			`{"pwd":"REDACTED","a":["REDACTED","REDACTED",1]}`,
		},
		{
			"repeat across nesting levels",
			`{"pwd":"ab\",[{\"c","a":["ab",[{"c":1,"pin":2}]]}`,
			`{"pwd":"REDACTED","a":["REDACTED",[{"REDACTED":1,"pin":"REDACTED"}]]}`,
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := copyText(tc.input, Options{})
			masked, count := Mask(secret.Builtin, parseInput(tc.input), Options{})
			checkEqual(t, "copy", c.Root.Value, tc.expected)
			checkEqual(t, "masked text", masked, tc.expected)
			checkEqual(t, "replaced count", count, c.RedactedCount+c.TruncatedCount)
		})
	}
}

func TestMaskJSONOverLimitStaysValid(t *testing.T) {
	const depth = 2 * syntax.MaxDepth
	for name, text := range map[string]string{
		"depth limit":     strings.Repeat(`{"a":`, depth) + `"tulip"` + strings.Repeat("}", depth),
		"parameter limit": `{"a":[` + strings.Repeat("1,", syntax.MaxParams) + `{"b":"tulip"}],"c":1}`,
	} {
		t.Run(name, func(t *testing.T) {
			masked, _ := Mask(secret.Builtin, parseInput(text), Options{})
			if !json.Valid([]byte(masked)) || strings.Contains(masked, "tulip") {
				t.Errorf("output ends in %s, expected valid JSON without the value", masked[max(len(masked)-100, 0):])
			}
		})
	}
}

func TestMaskGeneratedJSONStaysValid(t *testing.T) {
	names := rapid.SampledFrom([]string{
		"a", "pwd", "name", "value", "cookies", "dob", "street", randomID, "ana@mail.example", `"\`, "sunshine",
	})
	scalars := rapid.SampledFrom([]any{
		1.5, 4111111111111111, true, nil, "sunshine", `sun","a":"sun`, "sun", randomID, "pwd=a\"é\n", `{"pin":1}`,
		"\\\x00", encodeBase64(`{"pwd":"a"}`), "https://www.google.com/url?q=https://a.example/%22?pwd=1",
		"Cookie: a=b", buildJWT(`{}`), "a dob: 1987 \"", `<a href="/p?pwd=a&amp;b">`,
	})
	var generateValue func(t *rapid.T, depth int) any
	generateValue = func(t *rapid.T, depth int) any {
		if depth == 3 || depth > 0 && rapid.Bool().Draw(t, "isScalar") {
			return scalars.Draw(t, "value")
		}
		object := map[string]any{"list": []any{generateValue(t, depth+1), scalars.Draw(t, "element")}}
		for _, name := range rapid.SliceOfN(names, 0, 3).Draw(t, "names") {
			object[name] = generateValue(t, depth+1)
		}
		return object
	}
	rapid.Check(t, func(t *rapid.T) {
		text, _ := json.MarshalIndent(generateValue(t, 0), "", rapid.SampledFrom([]string{"", " "}).Draw(t, "indent"))
		if masked := copyText(string(text), Options{}).Root.Value; !json.Valid([]byte(masked)) {
			t.Fatalf("input:\n%s\nproduces invalid JSON:\n%s", text, masked)
		}
	})
}
