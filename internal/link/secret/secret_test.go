package secret_test

import (
	"fmt"
	"strings"
	"testing"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/secret"
)

func TestSecretsByName(t *testing.T) {
	const secretNames = `pwd lobby_pass lobbyPass DBPass dbpass loginpas newpassword user[password][first]
		confirmacao_de_senha senha_do_banco haslo has%C5%82o HAS%C5%81O contrase%C3%B1a pass%2577ord %2570wd
		passwordconfirm pass_confirmation passconfirm pass2 pin x-api-key API_KEY_PROD accesstoken csrf_token
		token_hash %D0%9F%D0%B0%D1%80%D0%BE%D0%BB%D1%8C user[name][password] novasenha`
	const otherNames = `compass bypass resenha enclave pass_rate password_policy token_type page_token palavra-chave
		map_pin secret_name api_key_id passwordless p code sig key my_2fa`
	for name := range strings.FieldsSeq(secretNames) {
		checkSecrets(t, secret.Builtin, "/p?"+name+"=«tulip»&a=1")
	}
	for name := range strings.FieldsSeq(otherNames) {
		checkSecrets(t, secret.Builtin, "/p?"+name+"=tulip")
	}
	checkSecrets(t, secret.Builtin,
		"/p?"+strings.Repeat("very_", 20)+"pwd=«tulip»",
		"/p?sms_pin=«4821»&SMSPin=«4821»&door_pin=482&spin=4821&a_pin=«qzxkv»&b_pin=«"+randomID+"»",
		"/p?token=undefined&reset_password=Success&signature=required&pin=no&pass=«succeeds»",
		"/p?token=«tulip77»",
		"/p?zoompass=«tulip7»&zoompw=«tulip»&cardpin=«4821»&highpass=200000&compass=nw12&bypass=always",
		"/p?token=«deployed»&a=1", "/p?token=«"+shortKey+"»", "/p?token=«deploys»",
		"/p?invite=«"+shortKey+"»&hook=x7k2q&reset=members"+
			"&convite=oauth2&invitation=«team42»&webhook=«123456»&cookie=«abc123»",
		"/p?key=«"+randomID+"»", "/p?key=«1234567890123456»", "/p?key=123456789012345", "/p?key=sort_by_created_date",
		"(/p?key=«"+randomID+",b»)",
		"/p?public_key="+randomID, "/p?token_acesso=«"+randomID+"»", "/p?auth=Bearer%20«"+randomID+"»",
		"/p?code=«482913»&state=1", "/login?code=«482913»", "/p#/verify?codigo=«482913»", "/p?code=482913",
		"/p?code=BR&state=SP",
		"/login?code=insufficient_funds", "/p?sv=1&sig=«abc»", "/p?u=ana&p=«rose»", "/p?u=ana&p=1024", "/p?u=ana&p=top",
		"/p?pwd={pwd}&pin=${PIN}&pass=$PASS&otp=YOUR_OTP&secret=***&senha=REDACTED2&pw=xxxxx&psk=%25PSK%25&clave=<clave>",
		"/p?pwd=«{pwd1}»&pin=«${PIN»&pass=«$pass»&otp=«Yes_sir»&secret=«**»&senha=«REDACTED123456»&pw=«*a*»&psk=«%25psk%25»&clave=«<a»",
		"/p?pwd=«{"+strings.Repeat("a", 33)+"}»&pin={"+strings.Repeat("b", 32)+"}&senha=REDACTED12345",
		"/p?pwd=*|PW|*&token=%25{token}&secret=%25%25name%25%25", "/p?pwd=«*|PW1|*»&token=«%25{t0ken}»&secret=«*|PW»",
		"postgres://app:«success»@db.example/x", "postgres://app:xxxxx@db.example/x",
		"https://«"+randomID+"»@a.example/", "https://ana@a/",
		"Cookie: theme=«dark»; Path=/",
	)
}

func TestSecretsInJSON(t *testing.T) {
	checkSecrets(t, secret.Builtin,
		`{"name":"password","value":"«tulip»"}`, `{"Value":"«tulip»","Key":"pwd"}`, `{"name":"page","value":"tulip"}`,
		`[{"name":"Cookie","value":"«a=b»"},{"name":"code","value":"«482913»"},{"name":"state","value":"1"}]`,
		`{"cookies":[{"name":"theme","value":"«dark»","path":"/"}],"headers":[{"name":"theme","value":"dark"}]}`,
		`{"cookies":{"theme":"«dark»"}}`, `{"cookies":"«theme=dark»"}`, `{"cookies":"accepted"}`,
		`{"tokens":["«`+randomID+`»"]}`, `{"a":{"value":"tulip"}}`,
	)
}

func TestSecretsByPattern(t *testing.T) {
	token, longID := "gl"+"pat-"+randomID, randomID+otherID
	checkSecrets(t, secret.Builtin,
		"«"+token+"».", "/p?utm_content=«"+token+"»", "https://a.example/«"+token+"»/x", "/p?«"+token+"»=1",
		"/p?x=a%20«gl%70at-"+randomID+"»%20b",
		"/p?x=«"+encodeBase64("see "+token)+"»", "/p?x=«gl"+"c_"+randomID+"+"+otherID+"»",
		"/p?x=«eyJrIjoi"+encodeBase64(longID+`"}`)+"»",
		"gl"+"pat-how-to-rotate-your-tokens", "task-"+longID, "task-a «sk-"+longID+"»", "«xox"+"b-1234567890»",
		"xox"+"b-your-token",
		"xox"+"b-your-token-no-12", "«gl"+"pat-Marmalade4Toast7Butter2»",
		"a «eyJhbGci.abc.de». b", "«eyJhbGci.abc.de» b", "eyJhbGci.abc.d", "eyJhbG.abcdefghij",
		"/p?dib=eyJ2IjoiMSJ9.abc.def", "/p?utm_term=«eyJhbGciOi.abc.def»",
		"-----BEGIN RSA PRIVATE KEY-----\n«tulip\nrose»\n-----END RSA PRIVATE KEY-----",
		"app:«tulip»@tcp(db:3306)/shop or app:«rose»@tcp(db)/shop", "app:$PASS@tcp(db:3306)/shop",
		"jdbc:oracle:thin:scott/«tiger»@db",
		"a «abc8Q~"+longID+"»", "a «123456789:AA"+longID+"»",
	)
	redirectURL := "https://www.google.com/url?x=" + token + "&q=https://a.example/"
	checkEqual(t, copyWithAllSelected(secret.Builtin, redirectURL).Root.Value, "https://a.example/")
}

func TestSecretsByPath(t *testing.T) {
	checkSecrets(t, secret.Builtin,
		"https://hooks.slack.com/services/«T1/B2/marmalade»/?x=«marmalade»", "https://hooks.slack.com/services/{id}",
		"https://api.telegram.org/bot«marmalade»/getMe?x=«marmalade»", "https://mega.nz/file/a#«tulip»",
		"https://t.me/golang",
		"https://t.me/+«tulip»", "https://t.me/joinchat/«tulip»",
		"https://teams.microsoft.com/meet/1?p=«tulip»&q=rose", "https://teams.microsoft.com/meet/1?p={p}",
		"https://mega.nz/file/a?=rose",
		"otpauth-migration://offline?data=«tulip»", "https://mainnet.infura.io/v3/«"+randomID+"»",
		"https://calendar.google.com/calendar/ical/team/«private-"+randomID+"»/basic.ics",
		"https://a.example/«"+randomID+"».ics",
		"webcal://a.example/«"+randomID+"»", "https://a.example/dashboard/snapshot/«"+randomID+"»",
		"https://hook.a.example/«"+shortKey+"»", "https://hooks.a.example/123456/«"+shortKey+"»",
		"https://a.example/hooks/123456/«"+shortKey+"»",
		"https://a.example/password-reset/«123456»/done", "https://a.example/#/invite/«"+shortKey+"»",
		"https://a.example/invite/«x7k2q»",
		"https://a.example/accept-the-team-s-invite/«"+shortKey+"»", "https://a.example/invite/12345",
		"https://a.example/invite/"+randomID+".png",
		"https://a.example/preset/"+shortKey, "https://x.com/blackmagic/status/1017126404046147585",
		"https://a.example/react-hooks/"+randomID,
		"postgres://app:«p@word/more»@db",
	)
}

// In the first input, a browser parses "word" as the host and the remainder as the path.
func TestPasswordWithUnencodedDelimiters(t *testing.T) {
	checkSecrets(t, secret.Builtin,
		"https://app:«p@word/more»@db.example/x", "https://app:«p»@db/x",
		"https://app:«p»@db.example/@ana", "https://app:«p»@db:1/@ana",
	)
}

func TestSecretsInFreeText(t *testing.T) {
	checkSecrets(t, secret.Builtin,
		"log in with password: «tulip» today", "password: «two words» user: ana", "password: «two words»\nthanks",
		"api_key: «tulip thanks»",
		`password: "«two»" words`, "a password = «tulip» b", "a password= b", `a "pwd": "«a \" b»", c`,
		`a pwd=\"«a b»\" c`, "a pwd=“«a b»” c", "a pwd=‘«a b»’ c",
		"a pwd=«a;b»; c", "a pwd=«a»;b=1", "a pwd=«a;=b» c", "a pwd=«a»&b=1", "a pwd=«a»;",
		"a Authorization: Bearer «tulip» b", "run --password «tulip» now",
		"the password is «tulip7» ok", "the password is wrong", "a senha é «tulip7»", "see password.go:12",
		"a SENHA_BANCO=«tulip» b",
		"a code=«482913» state=1", "a code=482913 b", "a sv=1 sig=«abc» b", "/p?a=1 then pwd=«tulip»",
		"a pwd=«ab%26cd» b",
		"WIFI:S:Home;P:«rose bud»;;", "a P:rose", "http -a ana:«tulip» x", "http -x ana:tulip x",
		"mysql -u root -p«tulip» db", "mysql -p db", "mysql -p -p«tulip»", "ls -ptulip",
		"sshpass -p '«a b»' ssh", "sshpass -p $PASS ssh", `<input name="pw" value="«tulip»">`,
		`<input name="q" value="tulip">`,
		"<a><x:Password>«a b»</x:Password></a>", "<password>tulip<br>", "a password>tulip</b>",
	)
}

func TestOneTimeCodesInSentences(t *testing.T) {
	checkSecrets(t, secret.Builtin,
		"Your verification code is «4829».", "«48291307» is your code", "G-«482913» is your Google verification code.",
		"Seu código de acesso é «440-718», ok",
		"/p?Body=Use+«482913»+as+a+login+code", "/p?a=1 Use code «482913» to sign in",
		"Your code is 482", "Your code is 482913071", "Your code is 4829-13", "Your code is A4829",
		"Your code costs 1000.50", "Your code is 4829x",
		"The area code is 4829", "We verified 4829 accounts", "Login failed with error code 4031",
		"Enter your code. Built in 2026", "Built in 2026. Enter your code",
	)
}

func TestRepeatedSecretsAndPasswordSuffixes(t *testing.T) {
	checkSecrets(t, secret.Builtin,
		"/p?pwd=«sunshine»&a=my«sunshine»«sunshine»", "/p?pwd=«sunrise»&a=sunrise",
		"https://sunshine.example/«sunshine»?pwd=«sunshine»",
		"/p?pwd=«sunshine»&pin=«sunshine12»&a=«sunshine12»3&b=«sunshine»1",
		"/p?pin=«sunshine12»&pwd=«sunshine»&a=«sunshine12»",
		"/p?pwd=«a%2Bb%2Bc%2Bd%2Be»&x=«a+b+c+d+e»",
		"/p?secret=«https://a.example/tulip/rose» https://a.example«/tulip/rose»",
		`{"a":{"b":{"«sunshine»":1,"c":"my «sunshine»"}},"pwd":"«sunshine»"}`,
		"/p?pwd=«ab»&«cd»&e=1&f", "/p?pwd=«ab»#«cd»", "/p?pwd=«ab»#a=1", "/p?pwd=«ab»&a=1#cd", "/p?api_key=«ab»&cd#ef",
	)
}

func TestMatchNamesAndOffsets(t *testing.T) {
	text := "pin: 4821 or https://" + randomID + "@a.example/?api_key=gl" + "pat-" + randomID +
		"&s=" + buildJWT(`{"pwd":"a"}`) + " https://discord.gg/tulip"
	var matches []string
	for _, match := range parseInput(secret.Builtin, text).Secrets.Matches {
		matches = append(matches, fmt.Sprint(match.Name, " ", match.Offset))
	}
	checkEqual(t, strings.Join(matches, ", "), "pin 5, user 0, api_key 0, s 0, invite 19")
}

func TestFindSecretsAllocationCount(t *testing.T) {
	const link = "https://shop.example/en/red-shoes/42" +
		"?utm_source=mail&pageSize=20&q=red+shoes+42&filter[size]=9&sort_key=price#top"
	parsed := parser.Parse(link, parser.Options{})
	if count := testing.AllocsPerRun(10, func() { secret.Builtin.FindSecrets(parsed) }); count > 1 {
		t.Errorf("FindSecrets made %v allocations, expected at most 1 (the result)", count)
	}
}
