package parser

import (
	"encoding/base64"
	"testing"
)

func TestBase64IgnoresLineBreaks(t *testing.T) {
	for _, text := range []string{"pwd=abcdefgh", "pwd=abcdefghi", "pwd=abcdefghij"} {
		for _, lineBreak := range []string{"\n", "\r\n", "\r"} {
			encoded := base64.RawURLEncoding.EncodeToString([]byte(text))
			wrapped := encoded[:12] + lineBreak + encoded[12:]
			t.Run(wrapped, func(t *testing.T) {
				if actual, ok := decodeBase64Text(wrapped); !ok || actual != text {
					t.Errorf("decodeBase64Text() = %q, %t; expected %q, true", actual, ok, text)
				}
			})
		}
	}
}
