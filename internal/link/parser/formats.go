package parser

import "urlbot/internal/link/syntax"

// The formats. If several match a value, the first one declared is used.
const (
	// unknown means that the parent assigned no format, so it must be detected.
	unknown syntax.Format = iota
	// Plain is a value that is not parsed further.
	Plain
	// Text is the fallback format: prose that may contain links and substrings in other formats.
	Text
	// Lines is a batch of lines from a stream, each parsed independently.
	Lines
	// Link is a URL, split into userinfo, host, path segments, query and fragment.
	Link
	// Query is "a=1&b=2", parsed as a server does: split first, then decoded once.
	// Order, repeated names and empty values are preserved.
	Query
	// Fragment is "#a=1&b=2", "#/route?a=1" or "#anchor:~:text=words".
	Fragment
	// TextDirective is the text directive after ":~:" in a fragment, which selects the text to scroll to.
	TextDirective
	// AWSFragment is a fragment of the AWS console, which has an extra encoding layer with "$" for "%".
	AWSFragment
	// MatrixParams is a path segment such as "cart;region=eu;coupon=A%2010". The fragment of an
	// Android intent has the same syntax.
	MatrixParams
	// XML is a decoded SAML message. The elements and attributes in samlFieldNames become fields.
	XML
	// CurlArgument is a shell word that contains the argument of a curl option.
	CurlArgument
	// Escaped is a link with the string escapes of JSON or source code:
	// "https:\/\/example.com\/?a=1\u0026b=2".
	Escaped
	// QuotedPrintable is email source (RFC 2045 §6.7), in which "=" is encoded as "=3D" and
	// a trailing "=" is a soft line break.
	QuotedPrintable
	// Folded is an iCalendar or vCard property that continues on lines which start with a space.
	Folded
	// Curl is a curl command, with its URL, headers, cookies, body and credentials.
	Curl
	// CookieHeader is a line that starts with "Cookie:" or "Set-Cookie:".
	CookieHeader
	// Properties is a connection string of ADO.NET, ODBC, JDBC or Azure:
	// "Server=db;User ID=app;Password={a;b}". It is not percent-encoded.
	Properties
	// Cookies is "a=1; b=2". Each cookie is a Param node, and each Set-Cookie attribute a Field node.
	Cookies
	// HTML is a start tag with a link in an attribute. For an anchor it includes the link text.
	HTML
	// Markdown is "[text](url)", or Slack's "<url|text>".
	Markdown
	// Defanged is a link in the non-clickable notation of security reports: "hxxps[://]example[.]com".
	Defanged
	// JWT is a JSON Web Token (RFC 7519). Its header and claims become fields; the signature is not
	// verified. Only the header of an encrypted token is parsed.
	JWT
	// JSON is an object or an array. Each member becomes a field.
	JSON
	// SAML is base64-encoded XML, which is also deflated in the redirect binding but not in the
	// POST binding (SAML Bindings §3.4.4.1, §3.5.4).
	SAML
	// Rison is the notation of Kibana's "_g" and "_a" parameters:
	// (name:value,name:(…),list:!(…),text:'it!'s').
	Rison
	// JSURL is the notation of the AWS console's queries: ~(name~'text*20here~list~(~1~2)).
	JSURL
	// Percent is a value that has an additional layer of percent-encoding.
	Percent
	// Base64 is text encoded in either base64 alphabet.
	Base64
	// Compressed is text compressed with gzip, zlib or raw DEFLATE, and then base64-encoded.
	Compressed
	// ExtendedParam is a header parameter that names its own charset: "filename*=iso-8859-1'pt'Relat%F3rio.pdf".
	ExtendedParam
	// EncodedWord is a whitespace-delimited word in prose that contains a percent-escape.
	EncodedWord
	// EmbeddedBase64 is a base64 substring of a longer text, such as "nonce.base64".
	EmbeddedBase64

	formatCount
)
