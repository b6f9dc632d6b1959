package redact

import (
	"cmp"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/link/secret"
	"urlbot/internal/link/tracker"
)

// formatChoices returns the choices of c as comma-separated "name: prefix" items.
func formatChoices(c *Copy) string {
	var items []string
	for _, choice := range c.Choices {
		name := cmp.Or(choice.Node.EnclosingParamName(), choice.Node.Component.String())
		items = append(items, name+": "+choice.Prefix)
	}
	return strings.Join(items, ", ")
}

func TestChoices(t *testing.T) {
	for _, tc := range []testCase{
		{
			"text order",
			"https://a.example/" + randomID + "?dob=1987-03-14 " + otherID,
			"path: Zk3pQ9vLm2Xc…, dob: 1987-03-14, text: q8Xw2Jz5Kv9R…",
		},
		{"duplicate value", "/p?a=" + randomID + "&b=" + randomID, "a: Zk3pQ9vLm2Xc…"},
		{"email domains", "/p?a=ana@mail.example&b=ana@mail.example&c=ana@b.example", "a: ana, c: ana"},
		{"line break", "/p?street=Rua%0AB", "street: Rua…"},
		{"redacted name", "/p?pwd=marmalade&marmalade=" + randomID, "REDACTED: Zk3pQ9vLm2Xc…"},
		{"JSON in base64", "/p?s=" + encodeBase64(`{"to":"home"}`), "s: eyJ0byI6Imhv…"},
		{"ID in base64", "/p?s=" + encodeBase64(`{"id":"`+randomID+`","pwd":"tulip"}`), "id: Zk3pQ9vLm2Xc…"},
		{"opaque personal value", "/p?street=" + randomID, "street: Zk3pQ9vLm2Xc…"},

		{"secret and its repeat", "/p?pwd=" + randomID + "&again=" + randomID, ""},
		{"ID that contains a secret", "/p?pwd=" + randomID + "&in=" + otherID + randomID, ""},
		{"personal value that contains a secret", "/p?street=pwd%3Dtulip%26a%3D1", ""},
		{"ID inside a secret", "/p?t=" + buildJWT(`{"iss":"`+randomID+`"}`), ""},
		{"text in base64", "/p?d=" + encodeBase64("ana@mail.example:correcthorse"), ""},
		{"recipient ID in base64", "/p?mc_eid=" + encodeBase64("admin:correcthorse"), ""},
		{"deeply nested ID", strings.Repeat("[", 30) + `"` + randomID + `"` + strings.Repeat("]", 30), ""},
	} {
		t.Run(tc.name, func(t *testing.T) {
			checkEqual(t, "choices", formatChoices(copyText(tc.input, Options{})), tc.expected)
		})
	}
}

func TestSelectingAllChoicesRestoresInput(t *testing.T) {
	for _, tc := range []struct {
		name, input   string
		expectedCount int
	}{
		{"adjacent values", `{"a":"` + randomID + `"}` + otherID + `{"b":"x` + randomID + `"}`, 3},
		{"nested values", `{"street":{"id":"` + randomID + `"}}`, 1},
	} {
		t.Run(tc.name, func(t *testing.T) {
			c := copyWithAllSelected(tc.input)
			checkEqual(t, "copy", c.Root.Value, tc.input)
			checkEqual(t, "choice count", len(c.Choices), tc.expectedCount)
		})
	}
}

func TestSelectionByPosition(t *testing.T) {
	text := "/p?a=" + randomID + "&b=x+" + otherID + "&c=" + otherID
	first := copyText(text, Options{}).Choices[0]
	checkEqual(t, "Position", first.Position, "0.3.2.0-20")
	checkEqual(t, "Node.Value", first.Node.Value, "Zk3p…")

	text = strings.Replace(text, "+", "%20", 1)
	position := copyText(text, Options{}).Choices[1].Position
	options := Options{Selected: []string{position, "0.3.2.0-19", "nonsense"}}
	expected := "/p?a=Zk3p…&b=x%20" + otherID + "&c=" + otherID
	c := copyText(text, options)
	checkEqual(t, "copy", c.Root.Value, expected)
	checkEqual(t, "choice count", len(c.Choices), 2)
	checkEqual(t, "TruncatedCount", c.TruncatedCount, 1)
	masked, _ := Mask(secret.Builtin, parseInput(text), options)
	checkEqual(t, "masked text", masked, expected)

	// The position selects the same value when the rules redact other values.
	rules, err := ruleset.Parse([]byte("{version: 1, secrets: [{name: a}]}"), secret.IsSecretParam)
	if err != nil {
		t.Fatal(err)
	}
	detector := secret.ForRules(rules)
	tree := parser.Parse(text, parser.Options{})
	input := secret.Input{Tree: tree, Secrets: detector.FindSecrets(tree), Trackers: tracker.Builtin}
	c = MakeCopy(detector, input, options)
	checkEqual(t, "copy with custom rules", c.Root.Value, strings.Replace(expected, "Zk3p…", Redacted, 1))
}

func TestBase64IsRedactedUntilAllFieldsAreSelected(t *testing.T) {
	text := "/p?s=" + encodeBase64(`{"id":"`+randomID+`","to":"ana@mail.example"}`)
	firstPosition := copyText(text, Options{}).Choices[0].Position
	partial := copyText(text, Options{Selected: []string{firstPosition}})
	checkEqual(t, "parameters", formatParams(partial), "s=REDACTED id="+randomID+" to=…@mail.example")
	checkEqual(t, "copy with all selected", copyWithAllSelected(text).Root.Value, text)
}

func TestKeepIDsAppliesOnlyToVisibleIDs(t *testing.T) {
	readableJSON := encodeBase64(`{"to":"home"}`)
	for _, tc := range []testCase{
		{"visible ID", "/p?a=" + randomID + "&pwd=tulip&dob=1987", "a=" + randomID + " pwd=REDACTED dob=REDACTED"},
		{"readable JSON in base64", "/p?s=" + readableJSON, "s=" + readableJSON + " to=home"},
		{"ID in base64", "/p?s=" + encodeBase64(`{"id":"`+randomID+`"}`), "s=eyJp… id=Zk3p…"},
		{"text in base64", "/p?s=" + encodeBase64("admin:correcthorse"), "s=YWRt…"},
		{"ID in a JWT", "/p?t=" + buildJWT(`{"iss":"`+randomID+`"}`), "t=REDACTED iss=Zk3p…"},
	} {
		t.Run(tc.name, func(t *testing.T) {
			checkEqual(t, "parameters", formatParams(copyText(tc.input, Options{KeepIDs: true})), tc.expected)
		})
	}
}
