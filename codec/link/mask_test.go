package link

import (
	"strings"
	"testing"
	"time"

	"go.yaml.in/yaml/v3"
	"pgregory.net/rapid"
)

const (
	testUUID   = "301c9840-ef54-43d6-8e83-a52e0f1266ee"
	testRandom = "Zk3pQ9vLm2Xc7TbR1nWy"
	logSuffix  = ` - - [08/Jan/2027:10:15:02 +0000] "GET / HTTP/1.1" 200 5`
)

// A maskCase has an input in which «x» must become REDACTED, «x→y» must become y, and nothing else may change.
type maskCase struct{ name, annotated string }

func splitAnnotated(annotated string) (input, expected string) {
	for index, part := range strings.Split(strings.ReplaceAll(annotated, "»", "«"), "«") {
		original, replacement, isExplicit := strings.Cut(part, "→")
		switch {
		case index%2 == 0:
			replacement = part
		case !isExplicit:
			replacement = Redacted
		}
		input += original
		expected += replacement
	}
	return input, expected
}

// runMaskCases runs each case with LF, CRLF and CR line endings.
func runMaskCases(t *testing.T, cases []maskCase) {
	t.Helper()
	for _, tc := range cases {
		t.Run(tc.name, func(t *testing.T) {
			for _, lineEnding := range []string{"\n", "\r\n", "\r"} {
				input, expected := splitAnnotated(strings.ReplaceAll(tc.annotated, "\n", lineEnding))
				if actual, _ := Mask(input, Options{}); actual != expected {
					t.Fatalf("\ninput    %q\nactual   %q\nexpected %q", input, actual, expected)
				}
			}
		})
	}
}

func TestMaskSecretNames(t *testing.T) {
	runMaskCases(t, []maskCase{
		{"short token", "https://a.example/cb?token=«ETH»&page=2"},
		{"status word", "https://a.example/cb?token=expired&access_key=none"},
		{"bare names", "https://a.example/?key=tulip&auth=ldap&session=morning&code=BR"},
		{"keys in a query", "/p?signing_key=«fig»&masterKey=«plum»&session_id=«pear»&sort_key=name&project_key=web"},
		{
			"dotenv",
			"APP_ENV=prod\nENCRYPTION_KEY=«blue-harbor»\nSECRET_KEY_BASE=«otter»\nDB_PASS=«fig»\nSORT_KEY=name\n",
		},
		{"dotenv vendor key", "export MAILGUN_KEY=«walnut»\nHASH_SALT=«pecan»\nKEY_FILE=app.pem\nPUBLIC_KEY=shared\n"},
		{"dotenv placeholders", "API_TOKEN=${API_TOKEN}\nDB_PASSWORD=\nJWT_SECRET=$(JWT_SECRET)\nPORT=80\n"},
		{"dotenv multi-line value", "SIGNING_KEY=\"«maple\nbirch»\"\nPORT=80\n"},
		{"assignment operators", "DB_PASSWORD ?= «fig»\nAPI_KEY+=«plum»\nJWT_SECRET := «pear»\nPORT ?= 80\n"},
		{"list of pairs", `{"headers":[["X-Api-Key","«fig»"],["Accept","text"]],"fields":["password","email"]}`},
		{"empty INI value", "[db]\npassword =\nuser = app\n"},
		{"token counts", `{"max_tokens":100,"tokens":25,"token":{},"credentials":"include"}`},
	})
}

func TestMaskYAML(t *testing.T) {
	runMaskCases(t, []maskCase{
		{"Kubernetes env", "env:\n  - name: DB_PASSWORD\n    value: «cedar grove»\n  - name: MODE\n    value: debug\n"},
		{"value before name", "- value: debug\n  name: MODE\n- value: \"«cedar»\"\n  name: API_TOKEN\n- value: info\n"},
		{"key and value", "- key: smtp_password\n  name: Mail\n  value: «willow»\n"},
		{
			"valueFrom",
			"- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db\n- name: A\n  value: debug\n",
		},
		{"value at another depth", "name: password\nlimits:\n  value: high\n"},
		{"value in another document", "name: password\n---\nvalue: high\n"},
		{
			"flow pairs",
			"env: [{name: API_TOKEN, value: «aspen»}, {value: debug, name: A}, {value: «elm», name: PWD}]\n",
		},
		{"flow mapping", "db: {password: «two words», user: app}\n"},
		{"literal block", "password: |\n  «river\n\n  stone: wall»\nuser: deploy\n"},
		{"folded block in a pair", "- name: API_TOKEN\n  value: >- # note\n    «river»\n- name: MODE\n"},
		{"empty block", "password: |\nuser: deploy\n"},
		{"next line", "password:\n  «river stone»\nuser: deploy\n"},
		{"multi-line plain", "db:\n  token: «river\n    stone»\n  user: deploy\n"},
		{"multi-line quoted", "token: '«it''s\n  stone»'\nuser: deploy\n"},
		{"backslash in single quotes", "token: '«fig\\»'\nuser: 'deploy'\n"},
		{"list", "passwords:\n- «fig»\n- \"«plum»\" # old\nusers:\n- ana\n"},
		{"flow list", "api_keys: [«fig», '«plum»']\nusers: [ana]\n"},
		{"null value", "db:\n  password:\n  user: deploy\ntoken:\n"},
		{
			"nested mapping",
			"password:\n  production: «fig»\n  minLength: 8\nsecret:\n  secretName: tls\nuser: deploy\n",
		},
		{"comment", "password: «fig» # rotate: yearly\n# token:\nuser: deploy\n"},
		{"anchor and tag", "password: &db !!str «fig»\ncopy: *db\n"},
		{"alias", "shared: &common «fig»\npassword: *common\n"},
		{"password that resembles an alias", "password: «*fig»\ntoken: «!plum»\nuser: deploy\n"},
		{"Compose", "environment:\n  - DB_PASSWORD=«red fox»\n  - \"API_TOKEN=«owl»\"\n  - TZ=UTC\n"},
		{
			"GitHub Actions",
			"with:\n  token: ${{ secrets.PAT }}\n  password: «heron»\nrun: deploy --token ${{ env.A }}\n",
		},
		{"default in a template", "token: {{ «.Values.t | default \"fig\"» }}\n"},
		{"unclosed flow list", "token: [ «fig»\nuser: deploy\nother\n"},
		{"bracket in a value", "env: [{value: \"«a}»\", name: PWD}]\n"},
		{"unrelated log lines", "at name=password\nat value=high\n"},
		{
			"Helm template",
			"{{- if .Values.db }}\n- name: PWD\n  value: «wren»\ntoken: {{ .Values.t | quote }}\n{{- end }}",
		},
	})
}

func TestMaskKeepsYAMLValid(t *testing.T) {
	runMaskCases(t, []maskCase{
		{"opaque anchor", "a: &Zk3p«Q9vLm2Xc7TbR1nWy» 1\nb: *Zk3p«Q9vLm2Xc7TbR1nWy»\n"},
		{"duplicate keys", "Zk3p«Q9vLm2Xc7TbR1nWy→…»: 1\nZk3p«8Xw2Jz5Kv9Rb4Nf7→…2»: 2\n"},
		{"escape before an address", "to: \"Hi«\\nana→…»@mail.example\"\n"},
		{"doubled quotes", "a: 'set pwd=''«fig»'' now'\nb: 'token=«''»'\n"},
		{"escape after a secret", "a: \"x,pwd=«fig\\ b»\"\nb: \"pwd='«x\\\\»' c\"\n"},
		{"secret in the last comment", "port: 80 # token: «fig»\n"},
		{"repeat that starts in a doubled quote", "pwd: \"«'marmalade»\"\nb: 'x«''marmalade»'\n"},
		{"repeat that ends in an escape", "pwd: '«marmalade\\»'\nb: \"«marmalade\\n»\"\n"},
		{"repeat that ends in a doubled quote", "pwd: \"«marmalade'»\"\nb: '«marmalade''»x'\n"},
		{"comma in a destination", "a: [«https://x.awstrack.me/L0/https%3A%2F%2Fa.example%2Fa%2Cb/1/x»]\n"},
		{"comment before a quoted scalar", "a: !!str ## b\n  'pwd=«fig»'\n"},
		{"comment before a plain scalar", "a: !!str # b\n  pwd=«fig»\n"},
		{"Unicode line separator", "- 'x\u2028y'\n- 'pwd=«fig»'\n# 'c'\n"},
		{"prompt in quotes", "prompts: [\"Password: \", \"User: \"]\n"},
		{"cookie in a flow list", "port: 80\nheaders: [Cookie:a=«fig», «Accept»]"},
		{"binary tag", "icon: !!binary «" + testRandom + "»\n"},
		{"secret in a comment", "# password: «fig»\nport: 80\n"},
		{"quote in a destination", "url: '«https://www.google.com/url?q=https://a.example/it%27s»'\n"},
		{"JSON in YAML", "body: {\"password\": «{\"a\": 1}→\"REDACTED\"»}\n"},
	})
}

func TestMaskXMLAndMultipart(t *testing.T) {
	const part = "--b\nContent-Disposition: form-data; name="
	runMaskCases(t, []maskCase{
		{"Hadoop", "<property>\n <name>db.password</name>\n <value>«fig»</value>\n</property>\n<value>ten</value>"},
		{"value before name", "<p><value>ten</value></p><p><value>«fig»</value><name>api_token</name></p>"},
		{"servlet", "<param-name>dbPassword</param-name>\n<param-value>«fig»</param-value>"},
		{"plist", "<key>User</key><string>ana</string>\n<key>Password</key>\n<string>«fig»</string><string>b</string>"},
		{"plist boolean", "<key>Password</key><true/><key>User</key><string>ana</string>"},
		{"multi-line element", "<password>\n  «red fox»\n</password>\n<user>ana</user>"},
		{"attributes and CDATA", `<password type="plain"><![CDATA[«a<b»]]></password>`},
		{"name attribute", `<entry key="db.password">«fig»</entry><entry key="db.user">ana</entry>`},
		{"value attribute first", `<add value="ten" key="Size"/><add value="«fig»" key="ApiToken"/>`},
		{"namespace", "<a:Name>password</a:Name><a:Value>«fig»</a:Value>"},
		{"child element", "<password><value>«fig»</value></password><value>ten</value>"},
		{"value element with a long label", `<value a="b" name="password" c="d">«fig»</value>`},
		{"labelled value element", `<value name="password">«fig»</value>`},
		{"type attribute", `<input type="password" name="x" value="«fig»">`},
		{
			"multipart",
			part + "\"user\"\n\nana\n" + part + "\"password\"\nContent-Type: text/plain\n\n«a\n--c»\n--b--\n",
		},
		{"empty part", part + "\"password\"\n\n\n" + part + "\"user\"\n\nana\n--b--\n"},
	})
}

func TestMaskArgumentsAndEscapes(t *testing.T) {
	runMaskCases(t, []maskCase{
		{"JSON array", `{"args":["--token","«fig»","--user","ana","--password","--verbose"]}`},
		{"numeric key", `{"7":"fig","a":"--token"}`},
		{
			"YAML sequence",
			"args:\n  - --password\n  - «red fox»\n  - \"--token\"\n  - \"«fig»\"\n  - --user\n  - ana\n",
		},
		{"Python list", "Command '['pg', '--password', '«red fox»', '--user', 'ana']' failed"},
		{"unquoted flow list", "args: [--token, «fig», --password, --verbose]\n"},
		{"line continuation", "deploy --password \\\n  «fig» --user ana"},
		{"login option", `["curl","-u","ana:«fig»"] ['curl', '-u', 'ana:«plum»']`},
		{"hash rocket", `{"password" => "«fig»", :token=>'«plum»'}`},
		{"Python dict", "DEBUG sent {'name': 'X-Api-Key', 'value': '«fig»'} {'name': 'Accept', 'value': 'all'}"},
		{"logrus colours", "\x1b[36mpassword\x1b[0m=«fig» \x1b[36muser\x1b[0m=ana"},
		{"zerolog colours", "INF \x1b[36mtoken=\x1b[0m\x1b[1m«fig»\x1b[0m ok"},
		{"nginx escapes", `"{\x22password\x22:\x22«a\x5C\x22 b»\x22,\x22user\x22:\x22ana\x22}" 200`},
		{"Unicode escapes", `body {\u0022token\u0022: \u0022«fig»\u0022} sent`},
		{"entities", `<div data-a="{&quot;token&quot;:&quot;«fig»&quot;,&quot;b&quot;:1}">`},
		{"entity inside a value", `<input name="pw" value="«a&quot; b»">`},
	})
}

func TestMaskDelimiters(t *testing.T) {
	runMaskCases(t, []maskCase{
		{"comma", "ts=1,token=«fig»,status=200\n"},
		{"comma and space", "login user=ana, password=«a,b», status=200\n"},
		{"pipe", "10:15|INFO|password=«red fox»|200|GET\n"},
		{"semicolon", "at 10;token=«fig»;200\n"},
		{"tab", "ts=1\tpassword=«red fox»\tstatus=200\n"},
		{"ampersand inside a delimited value", "ts=1,token=«a&b#c»,status=200"},
		{"comma inside a password", "DB_PASSWORD=«k9,x=Lm2»\n"},
		{"other delimiters inside a password", "DB_PASSWORD=«k9;x=Lm2»\nAPI_TOKEN=«k9&x=Lm2»\nPGPASSWORD=«k;x=L»"},
		{"URL", "https://a.example/?token=«a,b=1»&f=1,token=«a,b=1»#top"},
		{"unclosed quote", "warn password=\"«fig»\ninfo user=\"ana\"\n"},
		{"request IDs in logfmt", "info request_id=" + testUUID + " user_id=Zk3p«Q9vLm2Xc7TbR1nWy→…»"},
		{"request IDs in JSON", `{"traceId":"` + testRandom + `","X-Correlation-ID":"` + testUUID + `"}`},
		{"field after a request ID", "span_id=" + testUUID + ",ref=Zk3p«Q9vLm2Xc7TbR1nWy→…»"},
		{"key after a request ID", "span_id=a/Zk«3pQ9vLm2Xc7TbR1nWy→…»"},
		{"trace header", "X-Amzn-Trace-Id: Root=1-67891233-abcdef012345678912345678\n"},
	})
}

func TestMaskEnclosingSyntax(t *testing.T) {
	runMaskCases(t, []maskCase{
		{"triple quotes", `password = """«red tulip»"""` + "\nuser = 1"},
		{"multi-line triple quotes", "password = \"\"\"«red\ntulip»\"\"\"\nuser = 1"},
		{"empty string", `f(password="", user="ana")`},
		{"JSON in CSV", `1,"{""password"":""«tulip»"",""n"":1}",2`},
		{"HTML in CSV", `1,"<a href=""https://a.example/?token=«tulip»"">x</a>"`},
		{"continued property", "password=«red\\\n  tulip»\nuser=ana"},
		{"continued command", "run --password «tulip»\\\n  --user ana"},
		{"diff", "+password: «red tulip»\n+user: ana"},
		{"grep output", "app.yaml:3:  password: «red tulip»\napp.yaml:4:  user: ana"},
		{"log entry with a source line", "main.go:3: password: «tulip» was rejected"},
		{"variable before a command", "PGPASSWORD=«tulip» psql -h db"},
		{"variable with spaces", "DB_PASSWORD=«red tulip - two»"},
		{"list of secrets", `{"secrets":["«tulip»"]}`},
		{"colored connection string", "\x1b[34mpostgres://app:«tulip»@db/x\x1b[0m"},
	})
}

func TestMaskClientAddresses(t *testing.T) {
	runMaskCases(t, []maskCase{
		{"IPv4", "«84.113.22.190»" + logSuffix + "\n«8.8.4.4»" + logSuffix},
		{"IPv6", "«2a02:8388:1::7»" + logSuffix},
		{"private", "10.0.0.7" + logSuffix + "\n::1" + logSuffix + "\nfd00::7" + logSuffix},
		{"prefix", "web-1 | a.example:443 «84.113.22.190»" + logSuffix + "\naccess.log:«8.8.4.4»" + logSuffix},
		{"forwarded", "10.0.0.7" + logSuffix + ` "-" "Chrome/120.0.0.0 App 4.2.1.7" "«84.113.22.190», 10.0.0.2"`},
		{"load balancer", `http app/web «84.113.22.190»:2817 10.0.0.1:80 200 "GET / HTTP/1.1"`},
		{"invalid request", `«84.113.22.190» - - [08/Jan/2027:10:15:02 +0000] "-" 400 0`},
		{"nginx error log", "open() failed, client: «84.113.22.190», server: a.example"},
		{"not an access log", "nameserver 8.8.8.8\n"},
	})
}

func TestMaskHAR(t *testing.T) {
	wrapEntry := func(entry string) string { return `{"log":{"entries":[{` + entry + `}]}}` }
	wrapContent := func(content string) string { return wrapEntry(`"response":{"content":{` + content + `}}`) }
	wrapPost := func(post string) string { return wrapEntry(`"request":{"postData":{` + post + `}}`) }
	runMaskCases(t, []maskCase{
		{"HTML", wrapContent(`"size":9,"mimeType":"text/html","text":"«<b>otter</b>»"`)},
		{"base64", wrapContent(`"mimeType":"application/json","text":"«eyJhIjoib3R0ZXIifQ==»","encoding":"base64"`)},
		{"JSON", wrapContent(`"mimeType":"text/plain","text":"{\"token\":\"«fig»\",\"n\":1}"`)},
		{"invalid JSON", wrapContent(`"mimeType":"application/json","text":"«{otter»"`)},
		{"form", wrapPost(`"mimeType":"application/x-www-form-urlencoded","text":"q=boots&pwd=«fig»"`)},
		{"plain text", wrapPost(`"mimeType":"text/plain","text":"«a=otter»"`)},
		{"mislabelled form", wrapPost(`"mimeType":"application/x-www-form-urlencoded","text":"«otter»"`)},
		{"numbers and dates", wrapEntry(`"startedDateTime":"2027-01-08T10:15:02Z","time":12345678.5,` +
			`"request":{"cookies":[{"name":"a","value":"«12345678»"},{"name":"b","value":"«2027-01-08»"}]}`)},
		{
			"base64 form",
			wrapContent(`"mimeType":"application/x-www-form-urlencoded","encoding":"base64","text":"«YT0=»"`),
		},
		{"no MIME type", wrapContent(`"text":"«otter»"`)},
		{"excerpt", `{"content":{"mimeType":"text/html","text":"«otter»"}}`},
		{"text in a date field", wrapEntry(`"expires":"pwd=«fig»"`)},
		{"not a HAR file", `{"content":{"text":"hello"},"password":"«12345678»","time":«12345678→"REDACTED"»}`},
	})
}

func TestMaskKeepsGeneratedYAMLValid(t *testing.T) {
	fragments := rapid.SampledFrom([]string{
		"password", "name", "value", "token=", "--token", "fig", testRandom, testUUID, "ana@mail.example",
		"Cookie: a=b",
		"https://a.example/?pwd=", "marmalade", "<pwd>", "</pwd>", `{"pin":1}`, `\x22`,
		" ", ": ", "\n", "'", `"`, `\`, ",", "[", "]", "{", "}", " #", "&", "*", "|", "é", "\x1b[0m",
	})
	styles := rapid.SampledFrom([]yaml.Style{
		0, 0, yaml.FlowStyle, yaml.DoubleQuotedStyle, yaml.SingleQuotedStyle, yaml.LiteralStyle, yaml.FoldedStyle,
	})
	var drawNode func(t *rapid.T, kind yaml.Kind, depth int) *yaml.Node
	drawNode = func(t *rapid.T, kind yaml.Kind, depth int) *yaml.Node {
		node := &yaml.Node{Kind: kind, Style: styles.Draw(t, "style")}
		if kind == yaml.ScalarNode || depth == 3 {
			node.Kind, node.Value = yaml.ScalarNode, strings.Join(rapid.SliceOfN(fragments, 1, 4).Draw(t, "text"), "")
			return node
		}
		kinds := rapid.SampledFrom([]yaml.Kind{yaml.ScalarNode, yaml.ScalarNode, yaml.MappingNode, yaml.SequenceNode})
		for _, childKind := range rapid.SliceOfN(kinds, 1, 3).Draw(t, "kinds") {
			node.Content = append(node.Content, drawNode(t, yaml.ScalarNode, depth+1), drawNode(t, childKind, depth+1))
		}
		return node
	}
	rapid.Check(t, func(t *rapid.T) {
		input, err := yaml.Marshal(drawNode(t, yaml.MappingNode, 0))
		if err != nil || yaml.Unmarshal(input, new(any)) != nil {
			t.Skip("the generated document is invalid")
		}
		masked, _ := Mask(string(input), Options{})
		if err := yaml.Unmarshal([]byte(masked), new(any)); err != nil {
			t.Fatalf("%v\ninput  %q\nmasked %q", err, input, masked)
		}
	})
}

func TestMaskTimeIsLinear(t *testing.T) {
	for _, unit := range []string{
		"key: [ ", "{key:x ", "value=a name=b ", "<key>", "key: \"", "key:\n", "key: *a\n", "--key,", "key: &a ",
		"form-data; name=\"key\"\n\n", "<key ", "\x1b[", "key: {{ ", "- ", "key: |\n ", "key:\n#", "a token=\"\n",
	} {
		t.Run(unit, func(t *testing.T) {
			measureMask := func(count int) time.Duration {
				start := time.Now()
				Mask("a b\n"+strings.Repeat(unit, count), Options{})
				return time.Since(start)
			}
			small, large := measureMask(2_000), measureMask(40_000)
			if large > 100*small+time.Second {
				t.Errorf("20 times the input took %v, up from %v", large, small)
			}
		})
	}
}
