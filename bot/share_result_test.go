package bot_test

import (
	"strings"
	"testing"

	"urlbot"
	"urlbot/internal/fakeslack"
)

func TestRepositoryAndFileNamesAreNotTokenKeywords(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Watch)
	const commit = "9fceb02d0ae598e95dc970b74767f19372d61af8"
	for _, url := range []string{
		"https://github.com/acme/web/tree/main/src/hooks/useS3Upload",
		"https://github.com/acme/web/blob/main/auth/reset/Step2Form/index.tsx",
		"https://github.com/acme/webhooks/pull/1234/commits/" + commit,
		"https://github.com/acme/email-verification/actions/runs/12345678901",
		"https://gitlab.com/acme/push/-/commit/" + commit,
		"https://bitbucket.org/acme/web/src/main/hooks/useS3Upload",
		"https://app.circleci.com/pipelines/github/acme/webhooks/12/workflows/0f8fad5b-d9cb-469f-a165-70867728950e",
	} {
		if posted := w.runCommand(general, "/urldecode --share "+url).inspectedText(); posted != url {
			t.Errorf("%s is posted as %s", url, posted)
		}
		_, r := w.postWatched(general, "", url)
		w.expectNoResponse(r)
	}
}

func TestTokensOutsideListedPathsAreNotPosted(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	const token = "q8Zr2LmX0vB7nT4kAbCd9fGh"
	for _, url := range []string{
		"https://gitlab.com/-/invites/" + token,
		"https://github.com/password_reset/" + token,
		"https://acme.looker.com/looks/" + token + ".json",
	} {
		if r := w.runCommand(general, "/urldecode --share "+url); strings.Contains(r.text(), token) {
			t.Errorf("the token is posted:\n%s", r.text())
		}
	}
}

func TestRequestWithoutResultIsNotPosted(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for input, expected := range map[string]string{
		"--clean log in as bob with tulip":  "No link was found",
		"--defang evil.example":             "No link was found",
		"--get page https://a.example/?b=1": "No value was found",
	} {
		w.expectText(w.sendMessage(general, "", "@urlbot "+input), expected)
		w.expectText(w.runCommand(general, "/urldecode --share "+input), expected)
	}
	if posts := w.listPublicPosts(general); len(posts) != 0 {
		t.Errorf("expected no public post, got %d", len(posts))
	}
}

func TestBareEncodeMentionPostsOnlyLinks(t *testing.T) {
	w := newWorkspaceWith(t, urlbot.Threads)
	parent := w.startThread(general, "curl https://a.example/?b=1\nlog in as bob with tulip")
	const expected = "https%3A%2F%2Fa.example%2F%3Fb%3D1"
	if output := w.sendMessage(general, parent.TS, "@urlbot encode").output(); output != expected {
		t.Errorf("expected %s, got %s", expected, output)
	}
}

func TestSharedMarkupLinkKeepsClosingDelimiter(t *testing.T) {
	w := newWorkspace(t, fakeslack.Options{})
	for _, markup := range []string{"[doc](https://a.example/?b=1)", "<https://a.example/?b=1|doc>"} {
		if output := w.runCommand(general, "/urldecode --share see "+markup+" today").output(); output != markup {
			t.Errorf("%s is posted as %s", markup, output)
		}
	}
}
