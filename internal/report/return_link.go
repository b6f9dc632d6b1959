package report

import (
	"regexp"
	"strings"
	"sync"

	"urlbot/internal/link/parser"
	"urlbot/internal/link/redirector"
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A ReturnLink is the web URL that a login page opens after the login.
type ReturnLink struct{ ParamName, URL string }

// returnParamNames are normalized. They exclude OAuth's redirect_uri, which is an endpoint and not a page.
var returnParamNames = urlscan.NewWordSet(`next nexturl nexturi nextpage return returnto returntourl returnurl
	returnuri returnpath returl continue continueto continueurl continueuri redirect redirectto redirecturl redir rd
	sessionredirect callbackurl backurl backto goto dest destination osdestination service`)

// loginPattern matches the host, path or fragment of a login page.
var loginPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?i)(?:log|sign)[-_]?(?:in|on|up)|account|session|` +
		`(?:\b|_)(?:sso|saml|cas|id|idp|identity|o?auth(?:\d|n|enticat\w+|oriz\w+)?|entrar)(?:\b|_)`)
})

// findReturnLink returns the return link in a parameter of link, or nil if there is none or link is no login page.
func findReturnLink(link *syntax.Node) *ReturnLink {
	for _, param := range link.Params() {
		nested := param.AsLink()
		if nested == nil || !returnParamNames[param.NormalizedName()] || nested.Parent.Format() == parser.Defanged {
			continue
		}
		target, parts := nested.Target(), link.Link
		isWebURL := redirector.HasHTTPPrefix(target.Value) && target.Link.Hostname != ""
		if isWebURL && loginPattern().MatchString(parts.Hostname+parts.Path+"#"+parser.GetRoute(parts.Fragment)) {
			return &ReturnLink{ParamName: param.Name, URL: strings.ReplaceAll(target.Value, " ", "%20")}
		}
	}
	return nil
}
