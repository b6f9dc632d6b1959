package bot_test

import (
	"strings"
	"testing"

	"urlbot/internal/fakeslack"
)

func TestURLWithMrkdwnDelimiterIsNotLinkElement(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, value := range []string{"b|c", "b<c", "b>c"} {
		for _, options := range []string{"--set z=1 ", "--share "} {
			w.runSubtest(options+value, func(t *testing.T) {
				link := "https://a.example/?a=" + value + "&z=1"
				r := w.runCommand(general, "/urldecode "+options+link)
				if urls := fakeslack.ClickableURLs(r.blocks()); urls != nil || w.listAPIErrors() != nil {
					t.Errorf("clickable URLs = %q, errors = %q, expected none", urls, w.listAPIErrors())
				}
				w.expectText(r, "a=b")
			})
		}
	}
}

func TestLastFallbackHasNoLinkOrDateElement(t *testing.T) {
	const link = "https://grafana.example/d/abc/api?orgId=1&from=1780290000000&to=1780293600000&utm_source=x"
	for _, element := range []string{"", "link", "date"} {
		t.Run("rejecting "+element, func(t *testing.T) {
			w := newWorkspace(t, fakeslack.Options{RejectedElement: element})
			_, shortcut := w.runShortcut(general, "urldecode_message", link)
			if shortcut.last().Kind != fakeslack.Opened {
				t.Errorf("the shortcut opened no modal: %+v", shortcut)
			}
			for name, r := range map[string]response{
				"modal":                  shortcut,
				"private":                w.runCommand(general, "/urldecode "+link),
				"shared":                 w.runCommand(general, "/urldecode --share "+link),
				"shared by response_url": w.runCommand(private, "/urldecode --share "+link),
			} {
				w.expectText(r, "https://grafana.example/d/abc/api?orgId=1")
				hasLink, hasDate := fakeslack.HasElement(r.blocks(), "link"), fakeslack.HasElement(r.blocks(), "date")
				if expected := element == ""; hasLink != expected || hasDate != expected {
					t.Errorf("%s: link = %t, date = %t, expected %t", name, hasLink, hasDate, expected)
				}
			}
			if postCount := len(w.listPublicPosts(general)) + len(w.listPublicPosts(private)); postCount != 2 {
				t.Errorf("%d posts, expected 2", postCount)
			}
		})
	}
}

func TestPolicyErrorIsExplainedAndNotRetried(t *testing.T) {
	for code, expected := range map[string]string{
		"ekm_access_denied":                       "suspended posting",
		"app_access_restricted":                   "restricted urlbot",
		"slack_connect_file_link_sharing_blocked": "Slack Connect",
		"slack_connect_canvas_sharing_blocked":    "Slack Connect",
		"slack_connect_lists_sharing_blocked":     "Slack Connect",
	} {
		t.Run(code, func(t *testing.T) {
			w := newWorkspace(t, fakeslack.Options{})
			w.RestrictPosting(general, code)
			w.expectText(w.runCommand(general, "/urldecode --share /p?a=1"), expected)
			w.expectText(w.sendMessage(general, "", "@urlbot /p?a=1"), expected)
			if callCount := len(w.listCalls("chat.postMessage")); callCount != 2 {
				t.Errorf("%d calls of chat.postMessage, expected 2", callCount)
			}

			firstCall := len(w.Calls(0))
			w.InjectFault(fakeslack.ResponseURL, fakeslack.Fault{Count: 5, Error: code})
			w.expectText(w.runCommand(general, "/urldecode /p?a=1"), expected)
			if calls := w.Calls(firstCall); len(calls) != 2 {
				t.Errorf("calls = %+v, expected the private response and a notice by DM", calls)
			}
		})
	}
}

func TestInviteIsSuggestedOnlyInChannel(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for channel, expected := range map[string]bool{private: true, fakeslack.UsersDM: false, fakeslack.GroupDM: false} {
		w.runSubtest(channel, func(t *testing.T) {
			defer w.CloseModal()
			_, r := w.runShortcut(channel, "urldecode_message", "https://a.example/?a=1")
			r = w.share(r)
			w.expectText(r, "Not shared")
			if strings.Contains(r.text(), "/invite") != expected {
				t.Errorf("suggests /invite = %t, expected %t:\n%s", !expected, expected, r.text())
			}
			w.click(r, "post_to_channel")
			if postCount := len(w.listPublicPosts(channel)); postCount != 1 {
				t.Errorf("%d posts, expected 1", postCount)
			}
		})
	}
}
