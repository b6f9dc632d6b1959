package lint

import (
	"testing"

	"urlbot/internal/link/redact"
)

func TestExpiryDoesNotRevealRedactedValue(t *testing.T) {
	const signedURL = "https://a.example/f?Expires=1798790400&Signature=abc"
	tests := []struct {
		name, input       string
		expectedHasExpiry bool
	}{
		{"expiry is not a secret", signedURL, true},
		{"expiry equals a secret", signedURL + "&pin=1798790400", false},
	}
	for _, tc := range tests {
		t.Run(tc.name, func(t *testing.T) {
			_, redacted := analyze(tc.input).Redact(redact.Options{})
			link := redacted.Links()[0]
			if expiry := redacted.Annotator().ExpiryTime(link); expiry.IsZero() == tc.expectedHasExpiry {
				t.Errorf("link expiry = %v, expected non-zero: %t", expiry, tc.expectedHasExpiry)
			}
			if expiry := redacted.Annotator().Annotate(link.Params()[0]).Time; expiry.IsZero() == tc.expectedHasExpiry {
				t.Errorf("parameter time = %v, expected non-zero: %t", expiry, tc.expectedHasExpiry)
			}
		})
	}
}
