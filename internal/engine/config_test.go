package engine

import (
	"errors"
	"testing"
)

func TestEncodingErrors(t *testing.T) {
	pairs := EditOptions{Pairs: true}
	emojiError := RequestError{Code: "request_error.not_in_charset", Argument: "😀 (U+1F600)", Alternative: "gbk"}
	for _, tc := range []struct {
		name     string
		request  Request
		expected RequestError
	}{
		{"text", Request{Charset: "gbk", Text: "上😀"}, emojiError},
		{"escape in JSON", Request{Charset: "gbk", Text: `{"a":"\ud83d\ude00"}`, EditOptions: pairs}, emojiError},
		{"base URL", Request{Charset: "gbk", Text: "https://a.example/😀\na=1", EditOptions: pairs}, emojiError},
		{"--set", Request{Charset: "gbk", EditOptions: EditOptions{Set: []string{"q=😀"}}}, emojiError},
		{
			"invisible character on a later line", Request{Charset: "latin-1", Text: "é\n\u200B"},
			RequestError{
				Code: "request_error.line_not_in_charset", Argument: "U+200B", Alternative: "windows-1252", Count: 2,
			},
		},
		{
			"UTF-16", Request{Charset: "utf-16", Text: "a"},
			RequestError{Code: "request_error.decode_only_charset", Argument: "utf-16le"},
		},
		{
			"invalid JSON", Request{Text: `{a: "b=1"}`, EditOptions: pairs},
			RequestError{Code: "request_error.invalid_json", Count: 1},
		},
	} {
		t.Run(tc.name, func(t *testing.T) {
			tc.request.Op = Encode
			_, err := Run(tc.request)
			if actual, ok := errors.AsType[*RequestError](err); !ok || *actual != tc.expected {
				t.Errorf("got %#v, expected %#v", err, tc.expected)
			}
		})
	}
}
