package bot_test

import (
	"encoding/json"
	"flag"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"testing"

	"github.com/google/go-cmp/cmp"

	"urlbot/internal/fakeslack"
)

var update = flag.Bool("update", false, "rewrite the golden blocks with what the app sends")

const safeLinksURL = "https://eur01.safelinks.protection.outlook.com/" +
	"?url=https%3A%2F%2Fshop.example.com%2Forder%3Fq%3Dcaf%25C3%25A9" +
	"%26next%3D%252Fcart%253Fitem%253D7%26access_token%3D9f8a7b6c5d&data=05%7Cana%40corp.example"

// The golden files are the main responses as the fake Slack server received them. The README's
// image is rendered from one of them.
func TestGoldenBlocks(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	_, modal := w.runShortcut(general, "urldecode_message", safeLinksURL)
	w.runCommand(general, "/urlencode ")
	for name, r := range map[string]response{
		"form":   w.submitModal("text", "R&D 100%"),
		"modal":  modal,
		"decode": w.runCommand(general, "/urldecode "+safeLinksURL),
		"shared": w.runCommand(general, "/urldecode --share "+safeLinksURL),
		"encode": w.runCommand(general, "/urlencode --all Tom & Jerry's (2024)/ü"),
		"help":   w.runCommand(general, "/urldecode help"),
	} {
		t.Run(name, func(t *testing.T) {
			var golden any = r.blocks()
			if v := r.last().View; v.Type != "" {
				golden = map[string]any{"type": v.Type, "title": v.Title, "submit": v.Submit, "blocks": v.Blocks}
				if v.Submit == nil {
					delete(golden.(map[string]any), "submit")
				}
			}
			data, _ := json.MarshalIndent(golden, "", "  ")
			actual, file := string(data)+"\n", filepath.Join("testdata", name+".json")
			if expected, _ := os.ReadFile(file); *update {
				_ = os.WriteFile(file, []byte(actual), 0o644)
			} else if diff := cmp.Diff(string(expected), actual); diff != "" {
				t.Errorf("%s (-golden +actual):\n%s", file, diff)
			}
		})
	}
}

func TestGoldenBlocksAgainstSlackValidator(t *testing.T) {
	endpoint := os.Getenv("URLBOT_VALIDATE_URL")
	if endpoint == "" {
		t.Skip("set URLBOT_VALIDATE_URL=https://slack.com/api/blocks.validate to send the golden blocks there")
	}
	defer http.DefaultClient.CloseIdleConnections()
	files, _ := filepath.Glob("testdata/*.json")
	for _, file := range files {
		t.Run(file, func(t *testing.T) {
			data, _ := os.ReadFile(file)
			field := "blocks"
			if data[0] == '{' {
				field = "view"
			}
			httpResponse, err := http.PostForm(endpoint, url.Values{field: {string(data)}})
			if err != nil {
				t.Fatal(err)
			}
			var result map[string]any
			if err := json.NewDecoder(httpResponse.Body).Decode(&result); err != nil || result["ok"] != true {
				t.Errorf("%s: %v %v", file, result, err)
			}
			_ = httpResponse.Body.Close()
		})
	}
}
