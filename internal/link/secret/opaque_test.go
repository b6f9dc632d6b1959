package secret_test

import (
	"testing"

	"urlbot/internal/link/secret"
)

func TestOpaqueValues(t *testing.T) {
	checkRedaction(t, secret.Builtin, []redactionCase{
		{"random parameter", "/p?id=" + randomID + "&q=red+shoes", "/p?id=Zk3p…&q=red+shoes"},
		{"short hex", "/p?id=9f3c1ab47de2", "/p?id=9f3…"},
		{"free text", "see " + randomID + " and /p?a=1 or " + otherID, "see Zk3p… and /p?a=1 or q8Xw…"},
		{"plus signs", "/p?id=Zk3pQ9v+Lm2Xc7T+bR1nWy", "/p?id=Zk3p…"},
		{"NUL bytes", "/p?x=p%00w%00d%00", "/p?x=p…"},
		{"subdomain", "https://a.9f3c1ab47de2058c.m.example.net/", "https://a.9f3c….m.example.net/"},
		{
			"subdomain suffix",
			"https://a.dashboards-9f3c1ab47de2058c.example.net/", "https://a.dashboards-9f3c….example.net/",
		},
		{"short subdomain", "https://9f3c1ab47de2058.example.net/", ""},
		{"registered domain", "https://www.9f3c1ab47de2058c6b.net/", ""},
		{"Punycode", "https://xn--80aqf2ac7c1bxk9q2z.example.net/", ""},
		{"base64 text", "/p?d=" + encodeBase64("admin:correcthorse"), "/p?d=YWRt…"},
		{"base64 with a secret", "/p?d=" + encodeBase64(`{"pwd":"tulip"}`), "/p?d=REDACTED"},
		{"redirect URL", "https://www.google.com/url?q=https://a.example/&x=me", "https://a.example/"},
	})
}

func TestIDAllowlist(t *testing.T) {
	checkRedaction(t, secret.Builtin, []redactionCase{
		{
			"YouTube parameter",
			"https://www.youtube.com/watch?v=k7Qz2LmX9aE&x=" + randomID,
			"https://www.youtube.com/watch?v=k7Qz2LmX9aE&x=Zk3p…",
		},
		{"first segment", "https://youtu.be/k7Qz2LmX9aE/" + randomID, "https://youtu.be/k7Qz2LmX9aE/Zk3p…"},
		{"unlisted host", "https://a.example/watch?v=" + randomID, "https://a.example/watch?v=Zk3p…"},
		{"GitHub advisory", "https://github.com/advisories/GHSA-7r3h-m5j6-3q42", ""},
		{"GitLab commit", "https://gitlab.com/a/b/-/merge_requests/7/diffs?commit_id=" + randomID, ""},
		{"Medium article", "https://medium.com/acme/how-we-build-3f9a1c7be204", ""},
		{"Medium draft", "https://medium.com/p/3f9a1c7be2", "https://medium.com/p/3f…"},
		{"Slack message", "https://acme.slack.com/archives/C04QX7K2M9P/p17961?cid=C04QX7K2M9P", ""},
		{"Slack file", "https://acme.slack.com/files/" + randomID, "https://acme.slack.com/files/Zk3p…"},
		{"Datadog dashboard", "https://app.datadoghq.com/dashboard/" + randomID, ""},
		{"Datadog public share", "https://p.datadoghq.com/sb/" + randomID, "https://p.datadoghq.com/sb/Zk3p…"},
		{"Grafana by host", "https://grafana.a.example/d/" + randomID, ""},
		{"Grafana by orgId", "https://charts.a.example/d-solo/" + randomID + "?orgId=1", ""},
		{"not Grafana", "https://files.a.example/d/" + randomID, "https://files.a.example/d/Zk3p…"},
		{"public video", "https://www.dailymotion.com/video/x8kq7zv2w", ""},
		{"private video", "https://www.dailymotion.com/video/kittensatplay", "https://www.dailymotion.com/video/kit…"},
		{"meeting code", "https://meet.google.com/bar-fine-day", "https://meet.google.com/bar…"},
		{"meeting code without hyphens", "https://meet.google.com/barfineday", "https://meet.google.com/ba…"},
		{"Meet landing page", "https://meet.google.com/landing", ""},
		{"campaign and product", "/p?utm_campaign=" + randomID + "&sku=" + randomID + "&model=" + randomID, ""},
		{
			"other campaign parameters",
			"/p?utm_content=" + randomID + "&our_source=" + randomID, "/p?utm_content=Zk3p…&our_source=Zk3p…",
		},
		{
			"utm_source that is not a tracker",
			"https://www.sendgb.com/upload/?utm_source=" + randomID, "https://www.sendgb.com/upload/?utm_source=Zk3p…",
		},
	})
}
