package parser

import (
	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

// A formatHandler detects and parses one format.
type formatHandler struct {
	// parse adds the children of n, and reports whether n.Value has this format.
	parse func(p *parser, n *syntax.Node) bool
	// find is set if the format can be embedded in text. It returns the end of the substring that starts
	// at text[offset], or 0 if there is none. nextLink is the start offset of the next link.
	find func(p *parser, text string, offset, nextLink int) (end int)
	// firstBytes contains the bytes that such a substring can start with.
	firstBytes urlscan.ByteSet
	// requiredByte, unless it is 0, is a byte without which find matches nowhere in a text and consumes no budget.
	requiredByte byte
	// isTopLevelOnly restricts find to the root and the lines of a stream.
	isTopLevelOnly bool
	// autoDetect makes the parser try parse on every node without an assigned format. Otherwise parse
	// is called only if the parent assigned this format, possibly after find matched.
	autoDetect bool
}

// formatHandlers is indexed by format. The handlers run on most values, so each must reject a mismatch
// cheaply.
var formatHandlers = [formatCount]formatHandler{
	Lines:         {parse: parseLines},
	Link:          {parse: parseLink},
	Query:         {parse: parseQuery},
	Fragment:      {parse: parseFragment},
	TextDirective: {parse: parseTextDirective},
	MatrixParams:  {parse: parseMatrixParams},
	XML:           {parse: parseXML},
	CurlArgument:  {parse: parseCurlArgument},

	QuotedPrintable: {
		parse: parseQuotedPrintable, find: findQuotedPrintable, firstBytes: urlscan.NonWhitespace, isTopLevelOnly: true,
	},
	Folded: {
		parse: parseFoldedProperty, find: findFoldedProperty, firstBytes: urlscan.UpperLetters, isTopLevelOnly: true,
	},
	Curl:         {parse: parseCurl, find: findCurl, firstBytes: urlscan.NewByteSet("cC")},
	CookieHeader: {parse: parseCookieHeader, find: findCookieHeader, firstBytes: urlscan.NewByteSet("cCsS")},
	Properties:   {parse: parseProperties, find: findProperties, firstBytes: urlscan.Letters, requiredByte: ';'},
	Cookies: {
		parse: parseCookies, find: findCookies, firstBytes: urlscan.QueryNameChars, requiredByte: ';',
		isTopLevelOnly: true, autoDetect: true,
	},
	HTML:     {parse: parseHTML, find: findHTML, firstBytes: urlscan.NewByteSet("<")},
	Markdown: {parse: parseMarkdown, find: findMarkdown, firstBytes: urlscan.NewByteSet("[<")},
	Defanged: {parse: parseDefanged, find: findDefanged, firstBytes: urlscan.Alnum},

	JWT:        {parse: parseJWT, find: findJWT, firstBytes: urlscan.NewByteSet("e"), autoDetect: true},
	JSON:       {parse: parseJSON, find: findJSON, firstBytes: urlscan.NewByteSet("{["), autoDetect: true},
	SAML:       {parse: parseSAML, autoDetect: true},
	Rison:      {parse: parseRison, autoDetect: true},
	JSURL:      {parse: parseJSURL, find: findJSURL, firstBytes: urlscan.NewByteSet("~"), autoDetect: true},
	Percent:    {parse: parsePercent, autoDetect: true},
	Base64:     {parse: parseBase64, autoDetect: true},
	Compressed: {parse: parseCompressed, autoDetect: true},

	ExtendedParam: {
		parse: parseExtendedParam, find: findExtendedParam, firstBytes: urlscan.Letters, requiredByte: '*',
	},
	EncodedWord: {
		parse: parseEncodedWord, find: findEncodedWord, firstBytes: urlscan.NonWhitespace, requiredByte: '%',
	},
	EmbeddedBase64: {parse: parseBase64, find: findBase64, firstBytes: urlscan.Base64Chars},
}
