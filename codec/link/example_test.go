package link_test

import (
	"errors"
	"fmt"

	"urlbot/codec"
	"urlbot/codec/link"
)

func ExampleRead() {
	const redirect = "https://www.google.com/url?q=https%3A%2F%2Fexample.com%2F%3Fid%3D7%26utm_source%3Dmail"
	l := link.Read(redirect, link.Options{}).Links[0]
	fmt.Println(l.Via, l.Destination)
	for _, p := range l.Params {
		fmt.Println(p.Name, "=", p.Value)
	}
	fmt.Println(l.Clean)
	// Output:
	// [Google] https://example.com/?id=7&utm_source=mail
	// id = 7
	// utm_source = mail
	// https://example.com/?id=7
}

func ExampleMask() {
	fmt.Println(link.Mask("https://example.com/?next=%2Flogin%3Fpassword%3Dhunter2", link.Options{}))
	// Output: https://example.com/?next=%2Flogin%3Fpassword%3DREDACTED 1
}

func ExampleSet() {
	const login = "https://id.example.com/authorize" +
		"?redirect_uri=https%3a%2f%2fapp.example.com%2fcb%3ftenant%3d7%26lang%3den&hint=a%2Bb"
	fmt.Println(link.Set(login, "tenant", "R&D", link.Options{}))
	// Output: https://id.example.com/authorize?redirect_uri=https%3a%2f%2fapp.example.com%2fcb%3ftenant%3dR%2526D%26lang%3den&hint=a%2Bb <nil>
}

func ExampleSet_ambiguous() {
	_, err := link.Set("/?a=%2Fx%3Fid%3D1&b=%2Fy%3Fid%3D2", "id", "3", link.Options{})
	if editErr, ok := errors.AsType[*link.EditError](err); ok {
		fmt.Println(editErr, editErr.Paths)
	}
	// Output: parameter name "id" is ambiguous: matches a/id, b/id [a/id b/id]
}

func ExampleRemove() {
	fmt.Println(link.Remove("https://example.com/?tag=a&page=2&tag=b#top", "tag", link.Options{}))
	// Output: https://example.com/?page=2#top <nil>
}

func ExampleLink_Get() {
	l := link.Read("/login?next=%2Fsearch%3Fq%3Dcaf%25C3%25A9", link.Options{}).Links[0]
	fmt.Println(l.Get("q"))
	// Output: café <nil>
}

func ExampleBuild() {
	pairs := []link.Pair{{Name: "q", Value: "R&D café"}}
	fmt.Println(link.Build("https://example.com/search", pairs, codec.Component))
	// Output: https://example.com/search?q=R%26D%20caf%C3%A9
}

func ExampleFix() {
	fmt.Println(link.Fix("https://example.com/50%off sale?q=caf%25C3%25A9&amp;page=2", link.Options{}))
	// Output: https://example.com/50%25off%20sale?q=caf%C3%A9&page=2 <nil>
}

func ExampleClean() {
	const text = "see https://www.google.com/url?q=https%3A%2F%2Fexample.com%2F%3Fid%3D5%26gclid%3Dx today"
	fmt.Println(link.Clean(text, link.Options{}))
	// Output: see https://example.com/?id=5 today <nil>
}

func ExampleDefang() {
	fmt.Println(link.Defang("https://evil.example.net/login.php", link.Options{}))
	// Output: hxxps://evil[.]example[.]net/login.php <nil>
}
