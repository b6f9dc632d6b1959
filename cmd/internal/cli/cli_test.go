package cli_test

import (
	"fmt"
	"net/url"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"urlbot"
	"urlbot/cmd/internal/cli"
	"urlbot/internal/i18n"
	"urlbot/internal/view"
)

func TestSubcommandUsage(t *testing.T) {
	for _, subcommand := range view.Subcommands {
		for _, tc := range []struct {
			variable cli.Setting
			flag     string
			lang     i18n.Lang
		}{
			{variable: "", flag: "-h", lang: "en"},
			{variable: "pt", flag: "--help", lang: "pt"},
		} {
			t.Run(subcommand.Name+"/"+string(tc.lang), func(t *testing.T) {
				result := runArgs(cli.Config{Lang: tc.variable}, subcommand.Name+" "+tc.flag)
				expected := i18n.For(tc.lang).Text(subcommand.Description)
				if !strings.Contains(result.stdout, expected) || result.status != 0 {
					t.Errorf("result is %+v, expected output that contains %q", result, expected)
				}
			})
		}
	}
}

func TestVersion(t *testing.T) {
	result := runCLI(invocation{args: []string{"version"}, release: "1.2.3"})
	expected := "urlbot 1.2.3 " + runtime.Version() + " " + runtime.GOOS + "/" + runtime.GOARCH + "\n"
	if result.stdout != expected {
		t.Errorf("output is %q, expected %q", result.stdout, expected)
	}
}

func TestSetupURLContainsManifest(t *testing.T) {
	manifest, err := os.ReadFile("../../../manifest.yaml")
	if err != nil {
		t.Fatal(err)
	}
	output := runArgs(cli.Config{}, "setup").stdout
	createURL, err := url.Parse(regexp.MustCompile(`https://\S+`).FindString(output))
	if err != nil {
		t.Fatal(err)
	}
	if query := createURL.Query(); query.Get("manifest_yaml") != string(manifest) || query.Get("new_app") != "1" {
		t.Errorf("URL is %s, expected new_app=1 and manifest.yaml in manifest_yaml", createURL)
	}
}

func TestDoctorReportsMissingAndUnusedScopes(t *testing.T) {
	_, config := startSlack(t, append(urlbot.Scopes()[1:], "files:read"))
	result := runArgs(config, "doctor")
	for _, expected := range []string{"Missing scopes: commands. Add", "Unused scopes: files:read. Remove"} {
		if !strings.Contains(result.stdout, expected) {
			t.Errorf("output does not contain %q:\n%s", expected, result.stdout)
		}
	}
	if result.status != 1 {
		t.Errorf("exit status is %d, expected 1", result.status)
	}
}

func TestBatchesPreserveOrderAndLineNumbers(t *testing.T) {
	var stdin, expected strings.Builder
	for i := range 200_000 {
		fmt.Fprintf(&stdin, "a%%20%d\n", i)
		fmt.Fprintf(&expected, "a %d\n", i)
	}
	result := runCLI(invocation{args: []string{"decode"}, stdin: strings.NewReader(stdin.String() + "5%\n")})
	if result.stdout != expected.String()+"5%\n" {
		t.Error("output is not the decoded lines in input order")
	}
	if !regexp.MustCompile(`^urlbot: Line 200001, column 2: [^\n]*\n$`).MatchString(result.stderr) {
		t.Errorf("stderr is %q, expected one warning for line 200001", result.stderr)
	}
}
