package codec_test

import (
	"fmt"

	"golang.org/x/text/encoding/japanese"

	"urlbot/codec"
)

func ExampleEncode() {
	const text = "Tom & Jerry's (2024)/ü"
	fmt.Println(codec.Encode(text, codec.Component))
	fmt.Println(codec.Encode(text, codec.Strict))
	fmt.Println(codec.Encode(text, codec.Form))
	fmt.Println(codec.Encode(text, codec.FullURL))
	// Output:
	// Tom%20%26%20Jerry's%20(2024)%2F%C3%BC
	// Tom%20%26%20Jerry%27s%20%282024%29%2F%C3%BC
	// Tom+%26+Jerry%27s+%282024%29%2F%C3%BC
	// Tom%20&%20Jerry's%20(2024)/%C3%BC
}

func ExampleEncode_keepEscapes() {
	fmt.Println(codec.Encode("https://example.com/a b?t=10%3A30", codec.FullURL|codec.KeepEscapes))
	// Output: https://example.com/a%20b?t=10%3A30
}

func ExampleAppendEncode() {
	link := []byte("https://example.com/?q=")
	fmt.Printf("%s\n", codec.AppendEncode(link, "R&D", codec.Component))
	// Output: https://example.com/?q=R%26D
}

func ExampleDecode() {
	text, warnings := codec.Decode("caf%C3%A9%20-20%", codec.DecodeOptions{})
	fmt.Println(text)
	for _, w := range warnings {
		fmt.Println(w.Code, "at byte", w.Start)
	}
	// Output:
	// café -20%
	// stray_percent at byte 15
}

func ExampleDecode_charset() {
	text, _ := codec.Decode("%83J%83%81%83%89", codec.DecodeOptions{Charset: japanese.ShiftJIS})
	fmt.Println(text)
	// Output: カメラ
}

func ExampleAppendDecode() {
	line, _ := codec.AppendDecode([]byte("q: "), "au+lait", codec.DecodeOptions{Plus: true})
	fmt.Printf("%s\n", line)
	// Output: q: au lait
}
