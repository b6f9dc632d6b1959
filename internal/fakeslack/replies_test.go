package fakeslack

import (
	"encoding/json"
	"net/http"
	"slices"
	"strings"
	"testing"
)

func (c *client) fetchReplies(channel, ts, extraParameters string) (page apiResponse) {
	body := strings.NewReader("token=" + BotToken + "&channel=" + channel + "&ts=" + ts + extraParameters)
	response, err := c.api.Client().Post(c.APIURL+"conversations.replies", "application/x-www-form-urlencoded", body)
	if err != nil {
		c.t.Fatal(err)
	}
	defer response.Body.Close()
	if err := json.NewDecoder(response.Body).Decode(&page); err != nil || response.StatusCode != http.StatusOK {
		c.t.Fatalf("status %d, error %v", response.StatusCode, err)
	}
	return page
}

func TestRepliesRange(t *testing.T) {
	app := connect(t, Options{Scopes: allScopes}, 0)
	parent, _ := app.PostMessage(General, "", "p")
	app.AddReplies(General, parent.TS, []string{"a", "b", "c"})
	ephemeral := `{"channel":"C0GENERAL","user":"U0YOU","text":"e","thread_ts":"` + parent.TS + `"}`
	app.expectResponse("chat.postEphemeral", ephemeral, `"ts"`)
	secondTS := app.Messages(General)[2].TS
	for _, c := range []struct{ ts, parameters, expected string }{
		{parent.TS, "", "pabc"},
		{parent.TS, "&limit=2", "pab"},
		{parent.TS, "&latest=" + secondTS, "pa"},
		{parent.TS, "&inclusive=true&latest=" + secondTS, "pab"},
		{secondTS, "&inclusive=1&limit=1&latest=" + secondTS, "b"},
	} {
		actual := ""
		for _, m := range app.fetchReplies(General, c.ts, c.parameters).Messages {
			actual += m.Text
		}
		if actual != c.expected {
			t.Errorf("ts=%s%s: texts are %q, expected %q", c.ts, c.parameters, actual, c.expected)
		}
	}
}

func TestRepliesPaginationWithDeletedParent(t *testing.T) {
	app := connect(t, Options{Scopes: allScopes}, 0)
	parent, _ := app.PostMessage(General, "", "p")
	app.AddReplies(General, parent.TS, slices.Repeat([]string{"x"}, 1500))
	app.DeleteMessage(parent.TS)
	first := app.fetchReplies(General, parent.TS, "&limit=5000")
	second := app.fetchReplies(General, parent.TS, "&cursor="+first.Metadata.NextCursor)
	if len(first.Messages) != 1001 || !first.HasMore || len(second.Messages) != 501 || second.Metadata.NextCursor != "" {
		t.Fatalf("pages have %d and %d messages, expected 1001 and 501", len(first.Messages), len(second.Messages))
	}
	if m := second.Messages[0]; m.Subtype != "tombstone" || m.TS != parent.TS || m.Thread != parent.TS {
		t.Errorf("the second page starts with %+v, expected the parent's tombstone", m)
	}
	if changeCount := len(app.Changes(0)); changeCount != 2 {
		t.Errorf("%d changes, expected the parent's post and deletion", changeCount)
	}
}

func TestRepliesErrors(t *testing.T) {
	publicOnly := []string{"channels:history"}
	for _, c := range []struct {
		scopes                        []string
		channel, parameters, expected string
	}{
		{nil, General, "", "missing_scope"},
		{publicOnly, Private, "", "missing_scope"},
		{allScopes, DM, "", "missing_scope"},
		{allScopes, Private, "", "channel_not_found"},
		{publicOnly, Random, "", "not_in_channel"},
		{publicOnly, General, "0", "thread_not_found"},
		{publicOnly, General, "&cursor=x", "invalid_cursor"},
	} {
		app := connect(t, Options{Scopes: c.scopes}, 0)
		m, _ := app.PostMessage(c.channel, "", "p")
		if actual := app.fetchReplies(c.channel, m.TS, c.parameters).Error; actual != c.expected {
			t.Errorf("%+v: error is %q", c, actual)
		}
	}
	app := connect(t, Options{Scopes: allScopes}, 0)
	app.InjectFault("conversations.replies", Fault{Count: 1, Error: "fatal_error"})
	app.expectResponse("conversations.replies", "{}", "fatal_error")
	app.expectResponse("conversations.replies", "{}", "invalid_arguments")
	if calls := app.Calls(1); len(calls) != 2 || calls[0].Method != "conversations.replies" {
		t.Errorf("calls are %+v", calls)
	}
}
