package view

import (
	"slices"
	"strings"
	"testing"
	"time"

	"urlbot/internal/command"
	"urlbot/internal/engine"
	"urlbot/internal/link/ruleset"
	"urlbot/internal/report"
)

const (
	sampleToken = "eyJhbGciOiJIUzI1NiIsInR5cCI6IkpXVCJ9.eyJzdWIiOiJhbmEifQ.c2ln"
	safeLink    = "https://eur01.safelinks.protection.outlook.com/?url="
)

// buildTestResponse returns the private response to request, with the current time fixed at 2027-01-01.
func buildTestResponse(t *testing.T, surface command.Surface, request engine.Request) View {
	t.Helper()
	request.Parts = report.ForTerminal
	if surface == command.Slack {
		request.Parts = report.ForSlack
	}
	r, err := engine.Run(request)
	if err != nil {
		t.Fatalf("%q: %+v", request.Text, err)
	}
	f := For("en", surface)
	f.Now = time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	return f.BuildResponse(r)
}

func newDecodeRequest(text string) engine.Request {
	return engine.Request{Op: engine.Decode, Text: text}
}

func findBlock(v View, kind BlockKind) Block {
	if i := slices.IndexFunc(v, func(block Block) bool { return block.Kind == kind }); i >= 0 {
		return v[i]
	}
	return Block{}
}

func TestSummary(t *testing.T) {
	const (
		s3         = "/a.pdf?X-Amz-Signature=1"
		withExpiry = "https://b.s3.amazonaws.com" + s3 + "&X-Amz-Date=20990101T000000Z&X-Amz-Expires=3600"
		azure      = "https://b.blob.core.windows.net/c/a.pdf?sv=1&sig=2"
		datadog    = "https://app.datadoghq.com/logs?from_ts=1700000000000&to_ts=1700000900000"
		signIn     = "https://id.example/authorize?client_id=shop&redirect_uri="
	)
	for _, tc := range []struct{ text, expected string }{
		// Host ownership.
		{"https://meet.google.com/abc-defg-hij", "Google Meet meeting: abc-defg-hij"},
		{"javascript://meet.google.com/abc-defg-hij", ""},
		{"https://www.google.cm/maps/place/Porto", ""},
		{"https://www.google.com/maps/../url", ""},
		{"https://evil.example/?jql=a", "evil.example · Jira search\na"},
		{"https://evil.sharepoint.com/:x:/s/a", "evil.sharepoint.com · SharePoint file"},
		{"https://b.s3.eu-west-1.amazonaws.com" + s3, "b.s3.eu-west-1.amazonaws.com · Amazon S3 download: a.pdf"},
		{"https://s3-1.us-east-1.elb.amazonaws.com" + s3, "s3-1.us-east-1.elb.amazonaws.com · Signed download: a.pdf"},
		{"https://evil.example/a.pdf?X-Goog-Signature=1", "evil.example · Signed download: a.pdf"},
		{"https://evil.example/?t=" + sampleToken, "evil.example · Token (JWT): ana\nsignature not verified"},
		{
			safeLink + "https://evil.example/?jql=a",
			"Goes to evil.example · via Outlook Safe Links; safety not checked\nJira search\na",
		},
		{
			signIn + "https://shop.example@evil.example/cb",
			"OAuth sign-in at id.example\nClient: shop\nRedirects to https://evil.example/cb",
		},
		{
			signIn + "https://shop.example." + strings.Repeat("a", 60) + ".evil.example/cb",
			"OAuth sign-in at id.example\nClient: shop\nRedirects to https://shop.example." +
				strings.Repeat("a", 19) + "…" + strings.Repeat("a", 27) + ".evil.example/cb",
		},

		{"https://paypa1.example/authorize?client_id=1&scope=a", ""},

		// Requests.
		{
			"https://www.google-analytics.com/g/collect?en=purchase&epn.value=9",
			"Google Analytics event: purchase\nepn.value 9",
		},
		{"curl https://a.example:8443/x?y=1 -d a=1", "POST a.example:8443/x"},
		{
			"curl https://a.example/x -H 'Authorization: Bearer " + sampleToken + "'",
			"GET a.example/x\nToken (JWT): ana\nsignature not verified",
		},

		// Embedded links.
		{"https://a.example/in?ReturnUrl=https://b.example/", "a.example · Contains a link to b.example in ReturnUrl"},
		{"https://a.example/#/in?next=https://b.example/", "a.example · Contains a link to b.example in next"},
		{"https://a.example/out.php?url=https://b.example/", "a.example · Contains a link to b.example in url"},
		{"https://a.example/share?url=https://b.example/", ""},
		{"https://a.example/out?image=https://b.example/", ""},
		{"https://a.example/in?next=https://a.example/cart", ""},
		{"https://a.example/in?next=shop://cart/1", ""},

		// Times.
		{withExpiry, "b.s3.amazonaws.com · Amazon S3 download: a.pdf\nExpires 2099-01-01 01:00 UTC"},
		{
			withExpiry + "&X-Amz-Security-Token=1",
			"b.s3.amazonaws.com · Amazon S3 download: a.pdf\nExpires 2099-01-01 01:00 UTC at the latest",
		},
		{
			withExpiry + "&X-Amz-Credential=ASIA1/s3/aws4_request",
			"b.s3.amazonaws.com · Amazon S3 download: a.pdf\nExpires 2099-01-01 01:00 UTC at the latest",
		},
		{
			azure + "&se=2099-01-01&ske=2026-12-01",
			"b.blob.core.windows.net · Azure Storage download: a.pdf\nExpired 2026-12-01 00:00 UTC",
		},
		{
			azure + "&se=2030-01-01&ske=2099-12-01",
			"b.blob.core.windows.net · Azure Storage download: a.pdf\nExpires 2030-01-01 00:00 UTC",
		},
		{datadog + "&live=false", "Datadog Logs\n2023-11-14 22:13:20 to 22:28:20 UTC"},
		{datadog + "&live=true", "Datadog Logs\nLast 15m"},
	} {
		t.Run(tc.text, func(t *testing.T) {
			actual := joinLines(findBlock(buildTestResponse(t, command.Slack, newDecodeRequest(tc.text)),
				Summary).Lines)
			if actual != tc.expected {
				t.Errorf("%s:\ngot      %q\nexpected %q", tc.text, actual, tc.expected)
			}
		})
	}
}

func TestSummaryTimes(t *testing.T) {
	const dashboard = "https://a.example/d/1/web?orgId=1&"
	for text, expected := range map[string][]int64{
		dashboard + "from=1780290000000&to=1780293600000":                  {1780290000, 1780293600},
		dashboard + "from=1780290000000&to=now":                            {1780290000},
		dashboard + "from=now-1h&to=1780293600000":                         nil,
		"https://a.example/a?Key-Pair-Id=1&Signature=2&Expires=1780290000": {1780290000},
	} {
		t.Run(text, func(t *testing.T) {
			var actual []int64
			for _, timestamp := range findBlock(buildTestResponse(t, command.Slack, newDecodeRequest(text)),
				Summary).Times {
				actual = append(actual, timestamp.Unix())
			}
			if !slices.Equal(actual, expected) {
				t.Errorf("%s: got %d, expected %d", text, actual, expected)
			}
		})
	}
}

func TestTimestampDetection(t *testing.T) {
	for text, isDate := range map[string]bool{
		"/p?expires_at=1209600000": true, "/p?expires=1780290000": true,
		"/p?expires_in=1209600001": false, "/p?expires=1209600000": false,
		"https://app.datadoghq.com/logs?from_ts=1700000000000&live=true": false,
	} {
		t.Run(text, func(t *testing.T) {
			plainText := buildTestResponse(t, command.Slack, newDecodeRequest(text)).PlainText()
			if strings.Contains(plainText, "UTC") != isDate {
				t.Errorf("%s:\n%s", text, plainText)
			}
		})
	}
}

func TestCustomRulesInResponse(t *testing.T) {
	rules := &ruleset.Set{}
	selector := ruleset.Selector{Keys: []string{"svc", "env", "-"}}
	shownParams := ruleset.SummaryField{Role: "named_param", Selector: selector}
	rules.Custom.Services.Entries = []ruleset.Service{
		{Name: "Deploys", Hosts: []string{"deploy.acme.example"}, Fields: []ruleset.SummaryField{shownParams}},
	}
	rules.Custom.Trackers = []ruleset.Tracker{{Kind: ruleset.ClickID, Names: []string{"acme_cid"}}}
	request := newDecodeRequest("https://deploy.acme.example/run?svc=cart&page=2&env=prod&acme_cid=7")
	request.Rules = rules
	v := buildTestResponse(t, command.Terminal, request)
	if actual := joinLines(findBlock(v, Summary).Lines); actual != "Deploys\nsvc cart · env prod" {
		t.Errorf("the summary is %q", actual)
	}
	if rows := findBlock(v, Table).Rows; rows[len(rows)-1].Annotation != "tracker" {
		t.Errorf("the tracker's row is %+v", rows[len(rows)-1])
	}
}

func TestCodeBlocksAndClickableURLs(t *testing.T) {
	newEditRequest := func(text string, o engine.EditOptions) engine.Request {
		return engine.Request{Op: engine.Decode, Text: text, EditOptions: o}
	}
	for _, tc := range []struct {
		request               engine.Request
		codeBlocks, clickable []string
	}{
		{newDecodeRequest("https://a.example/?q=a%20b"), []string{"https://a.example/?q=a b"}, nil},
		{
			newDecodeRequest("https://a.example/?q=a+b&gclid=1"),
			[]string{"https://a.example/?q=a b&gclid=1", "https://a.example/?q=a+b"},
			[]string{"https://a.example/?q=a+b"},
		},
		{
			newDecodeRequest(safeLink + "https%3A%2F%2Fa.example%2F%3Fgclid%3D1"), []string{"https://a.example/"},
			[]string{"https://a.example/"},
		},
		{
			newDecodeRequest(safeLink + "https://a.example/\nhttps://paypa1.example/"),
			[]string{"https://a.example/\nhttps://paypa1.example/"}, []string{"https://a.example/"},
		},
		{newDecodeRequest("https://a.example/?a=1?utm_source=x&utm_medium=y"), nil, nil},
		{newDecodeRequest("a%2520b"), []string{"a%20b", "a b"}, nil},
		{newDecodeRequest("caf%E9"), []string{"caf\uFFFD", "café"}, nil},
		{
			engine.Request{Op: engine.Encode, Text: "http://a.example/a b"},
			[]string{"http://a.example/a%20b", "http%3A%2F%2Fa.example%2Fa%20b"}, nil,
		},
		{
			engine.Request{Op: engine.Encode, Text: "http://a.example/a%20b"},
			[]string{"http%3A%2F%2Fa.example%2Fa%2520b"}, nil,
		},
		{
			newEditRequest("https://a.example/", engine.EditOptions{Set: []string{"a=1"}}),
			[]string{"https://a.example/?a=1"}, []string{"https://a.example/?a=1"},
		},
		{newEditRequest("https://a.example/", engine.EditOptions{Defang: true}), []string{"hxxps://a[.]example/"}, nil},
		{
			newEditRequest("https://a.example/?u=https://b.example/", engine.EditOptions{Get: []string{"u"}}),
			[]string{"https://b.example/"}, nil,
		},
	} {
		t.Run(tc.request.Text, func(t *testing.T) {
			var codeBlocks, clickable []string
			v := buildTestResponse(t, command.Slack, tc.request)
			for _, block := range v {
				if block.Text != "" {
					codeBlocks, clickable = append(codeBlocks, block.Text), append(clickable, block.Clickable...)
				}
			}
			if !slices.Equal(codeBlocks, tc.codeBlocks) || !slices.Equal(clickable, tc.clickable) {
				t.Errorf("%s: code blocks %q, clickable URLs %q", tc.request.Text, codeBlocks, clickable)
			}
			if tc.request.Op == engine.Encode && findBlock(v, Warnings).Lines != nil {
				t.Errorf("%s: unexpected warning although both outputs are displayed:\n%s", tc.request.Text,
					v.PlainText())
			}
		})
	}
}

func TestSlackTableOmitsBoilerplate(t *testing.T) {
	for _, tc := range []struct {
		text, expected string
		omittedCount   int
	}{
		{sampleToken, "alg sub", 1},
		{
			"https://a.example/app/discover#/?_g=(filters:!(),refreshInterval:(pause:!t,value:0),time:(from:now-1h,to:now))",
			"#_g time from to", 2,
		},
		{"https://a.example/?id=1&utm_source=mail&gclid=1&mc_eid=2", "id utm_source", 2},
		{"https://a.example/?gclid=1&sig=2", "gclid sig", 0},                      // A signed link keeps its trackers.
		{"https://a.example/?gclid=ghp_" + strings.Repeat("aB3", 12), "gclid", 0}, // It contains a secret.
		{"https://a.example/?gclid=1&next=/p%3Ffbclid%3D2", "next fbclid", 1},
	} {
		t.Run(tc.text, func(t *testing.T) {
			table := findBlock(buildTestResponse(t, command.Slack, newDecodeRequest(tc.text)), Table)
			var names []string
			for _, r := range table.Rows[1:] {
				names = append(names, r.Cells[0])
			}
			if actual := strings.Join(names, " "); actual != tc.expected || table.OmittedRows != tc.omittedCount {
				t.Errorf("%s: rows %q, %d omitted", tc.text, actual, table.OmittedRows)
			}
			terminalTable := findBlock(buildTestResponse(t, command.Terminal, newDecodeRequest(tc.text)), Table)
			if len(terminalTable.Rows) < len(table.Rows)+tc.omittedCount {
				t.Errorf("%s: the terminal table is incomplete: %d rows", tc.text, len(terminalTable.Rows))
			}
		})
	}
}

func TestTableUsesLikelyCharset(t *testing.T) {
	rows := findBlock(buildTestResponse(t, command.Slack, newDecodeRequest("city=M%FCnchen&page=1")), Table).Rows
	if actual := rows[1].Cells[1]; actual != "München" {
		t.Errorf("got %q", actual)
	}
}
