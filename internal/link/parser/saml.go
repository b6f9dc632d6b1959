package parser

import (
	"encoding/xml"
	"errors"
	"strings"

	"urlbot/internal/link/syntax"
	"urlbot/internal/link/urlscan"
)

func parseSAML(p *parser, n *syntax.Node) bool {
	isNamed := urlscan.MatchesName(n.Name, "samlrequest") || urlscan.MatchesName(n.Name, "samlresponse")
	if !isNamed && !strings.HasPrefix(n.Value, "PHNhbWw") { // "<saml" in base64
		return false
	}
	data, ok := decodeBase64(n.Value)
	text := string(data)
	var err error
	if ok && !isText(text) {
		text, err = p.inflate(data) // Partial output of corrupt data must be scanned for secrets too.
	}
	if !ok || text == "" {
		return errors.Is(err, errDecompressionLimit)
	}
	p.addChild(syntax.NodeSpec{
		Kind: syntax.Layer, Format: XML, Nested: true, Raw: n.Value, Encoding: syntax.ReadOnly, Value: text,
	})
	return true
}

// samlFieldNames maps "element" and "element@attribute" to the name of the field that displays its value.
var samlFieldNames = map[string]string{
	"Issuer": "Issuer", "NameID": "Subject", "Audience": "Audience",
	"StatusMessage": "StatusMessage", "StatusCode@Value": "Status",
	"Conditions@NotBefore": "NotBefore", "Conditions@NotOnOrAfter": "NotOnOrAfter",
	"AuthnRequest@AssertionConsumerServiceURL": "AssertionConsumerServiceURL",
	"AuthnRequest@Destination":                 "Destination", "AuthnRequest@IssueInstant": "IssueInstant",
	"Response@Destination": "Destination", "Response@IssueInstant": "IssueInstant",
	"LogoutRequest@Destination": "Destination", "LogoutResponse@Destination": "Destination",
}

// parseXML adds a node for every attribute value and text content, because any of them may contain a
// secret.
func parseXML(p *parser, n *syntax.Node) bool {
	decoder := xml.NewDecoder(strings.NewReader(n.Value))
	element, attribute := "", "" // names of the current element and of the enclosing SAML Attribute
	for p.truncatedAt < 0 {
		start := int(decoder.InputOffset())
		token, err := decoder.RawToken()
		if err != nil {
			p.addXMLValue("", "", n.Value[start:], start, n.Value[start:])
			break
		}
		raw := n.Value[start:decoder.InputOffset()]
		switch token := token.(type) {
		case xml.StartElement:
			element = token.Name.Local
			p.addXMLAttributes(token, raw, start)
			if element == "Attribute" {
				attribute = getSAMLAttributeName(token)
			}
		case xml.CharData:
			fieldName := samlFieldNames[element]
			if element == "AttributeValue" {
				fieldName = attribute
			}
			p.addXMLValue(fieldName, element, raw, start, strings.TrimSpace(string(token)))
		}
	}
	return true
}

// addXMLAttributes adds the attribute values of element, whose source text tag starts at tagStart. It
// locates them by their quotes, because encoding/xml does not report attribute offsets.
func (p *parser) addXMLAttributes(element xml.StartElement, tag string, tagStart int) {
	offset := 0
	for _, attribute := range element.Attr {
		offset += strings.IndexAny(tag[offset:], `"'`) + 1
		length := strings.IndexByte(tag[offset:], tag[offset-1])
		if attribute.Name.Space != "xmlns" {
			name := attribute.Name.Local
			fieldName := samlFieldNames[element.Name.Local+"@"+name]
			p.addXMLValue(fieldName, name, tag[offset:offset+length], tagStart+offset, attribute.Value)
		}
		offset += length + 1
	}
}

func (p *parser) addXMLValue(fieldName, name, raw string, start int, value string) {
	spec := syntax.NodeSpec{
		Kind: syntax.Text, Name: name, Start: start, Raw: raw, Encoding: syntax.ReadOnly, Value: value,
	}
	if fieldName != "" {
		spec.Kind, spec.Name = syntax.Field, fieldName
	}
	if value != "" {
		p.addChild(spec)
	}
}

// getSAMLAttributeName returns the last path segment of an Attribute element's FriendlyName or Name, such
// as "role" for "http://schemas…/claims/role".
func getSAMLAttributeName(element xml.StartElement) (name string) {
	for _, attribute := range element.Attr {
		if attribute.Name.Local == "FriendlyName" || attribute.Name.Local == "Name" && name == "" {
			name = attribute.Value
		}
	}
	return name[strings.LastIndexByte(name, '/')+1:]
}
