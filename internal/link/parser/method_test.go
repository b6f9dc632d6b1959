package parser

import "testing"

func TestGetHTTPMethod(t *testing.T) {
	for options, expected := range map[string]string{
		"":                        "GET",
		"-X DELETE":               "DELETE",
		"-sSXPATCH -d a=1":        "PATCH",
		"--request=PUT":           "PUT",
		"—request 'PUT'":          "PUT",
		"--data-raw '{}'":         "POST",
		"-F file=@a.txt":          "POST",
		"-T a.txt":                "PUT",
		"-sI":                     "HEAD",
		"-G --data-urlencode a=1": "GET",
		"-d a=1 --get":            "GET",
		"-H 'X-Id: 1'":            "GET",
		"-d -XPUT":                "POST",
	} {
		t.Run(options, func(t *testing.T) {
			link := Parse("curl "+options+" https://a.example/x", Options{}).Links()[0]
			if actual := GetHTTPMethod(link); actual != expected {
				t.Errorf("GetHTTPMethod() = %q, expected %q", actual, expected)
			}
		})
	}
	if actual := GetHTTPMethod(Parse("see https://a.example/x", Options{}).Links()[0]); actual != "" {
		t.Errorf("a link in prose has the method %q", actual)
	}
}
