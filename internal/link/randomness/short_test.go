package randomness_test

import (
	"strings"
	"testing"

	"urlbot/internal/link/randomness"
)

func TestIsRandom(t *testing.T) {
	for expected, values := range map[bool]string{
		true: "xKqPz qzkvjx WDJBMJHT kqzw-mbrx-tpvj _Xk3-j9Qm new-xKqPzTw",
		false: `login confirm callback expired not_found sign-in fork-a-repo appendix-A resetPassword oauth2 api jpg
			xx convite senha 123456 -----`,
	} {
		for value := range strings.FieldsSeq(values) {
			t.Run(value, func(t *testing.T) {
				if actual := randomness.IsRandom(value); actual != expected {
					t.Errorf("IsRandom(%q) = %v, expected %v", value, actual, expected)
				}
			})
		}
	}
}
