package catalog

import (
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"
)

// The elements of Android's resources, .NET's, XLIFF, Qt Linguist and Apple's plural rules.
var (
	xmlGroups = []string{
		"resources", "plurals", "string-array", "root", "data", "xliff", "file", "body", "group", "trans-unit", "unit", "segment",
		"notes", "context-group", "TS", "context", "message", "location", "plist", "dict",
	}
	xmlStrings = []string{"string", "item", "value", "comment", "source", "target", "note", "name", "translation", "extracomment", "key"}
)

// readXML gives up at an entity that XML does not define.
func (c *catalog) readXML(text string) bool {
	unread := strings.NewReader(text)
	decoder := xml.NewDecoder(unread)
	bypassed := int64(0) // the bytes that the decoder did not see
	offset := func() int64 { return bypassed + decoder.InputOffset() }
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	keys := []string{""}
	for {
		start := offset()
		next, err := decoder.Token()
		if err != nil {
			return errors.Is(err, io.EOF)
		}
		key, written := keys[len(keys)-1], text[start:offset()]
		switch t := next.(type) {
		case xml.StartElement:
			key = childKey(key, xmlKey(t))
			if slices.Contains(xmlGroups, t.Name.Local) && isPlainElement(t) && len(key) <= maxKeyBytes {
				keys = append(keys, key)
				continue
			}
			if decoder.Skip() != nil {
				return false
			}
			c.addElement(key, t, written, text[int(start)+len(written):offset()])
			// After an end tag the decoder has read nothing ahead.
			bypassed += c.addBareStrings(keys[len(keys)-1], text[offset():])
			unread.Reset(text[offset():])
		case xml.EndElement:
			keys = keys[:len(keys)-1]
		case xml.CharData:
			if strings.TrimSpace(written) != "" {
				c.addString(key, written)
			}
		case xml.ProcInst, xml.Directive:
			isPlainDoctype := strings.HasPrefix(written, "<!DOCTYPE plist PUBLIC \"-//Apple") || written == "<!DOCTYPE TS>"
			if strings.HasPrefix(written, "<?xml ") || (isPlainDoctype && !strings.Contains(written, "[")) {
				c.frame = append(c.frame, strings.ToLower(strings.ReplaceAll(written, "'", `"`)))
			} else {
				c.addCode(key, written)
			}
		}
	}
}

// addBareStrings takes the elements like <string name="a">b</string> that start a text, and measures them.
// They are most of an Android catalog, and the decoder is slow.
func (c *catalog) addBareStrings(group, text string) (length int64) {
	const startOfTag, endOfTag, endTag = `<string name="`, `">`, "</string>"
	for {
		rest, isString := strings.CutPrefix(strings.TrimLeft(text[length:], " \t\n"), startOfTag)
		if !isString {
			return length
		}
		name, rest := splitAtMarkup(rest, `"`)
		rest, endsTag := strings.CutPrefix(rest, endOfTag)
		content, rest := splitAtMarkup(rest, "")
		if !endsTag || !strings.HasPrefix(rest, endTag) || isReference(content) {
			return length
		}
		c.addString(childKey(group, name), strings.TrimSpace(content+endTag))
		length = int64(len(text) - len(rest) + len(endTag))
	}
}

// splitAtMarkup cuts before the first byte that XML reads, or one of the further bytes.
func splitAtMarkup(text, further string) (plain, rest string) {
	end := max(strings.IndexAny(text, "<>&"+further), 0)
	return text[:end], text[end:]
}

// isReference knows Android's "@string/name" and "?attr/name".
func isReference(content string) bool {
	content = strings.TrimSpace(content)
	return strings.HasPrefix(content, "@") || strings.HasPrefix(content, "?")
}

// addElement takes an element's start tag, and the rest of it with the end tag.
func (c *catalog) addElement(key string, element xml.StartElement, tag, rest string) {
	content := strings.TrimSpace(rest)
	if !slices.Contains(xmlStrings, element.Name.Local) || !isPlainElement(element) || isReference(content) {
		c.addCode(key, tag+rest)
		return
	}
	if strings.Contains(content, "]]>") {
		content = withoutCDATAMarks.Replace(content)
	}
	c.addString(key, content)
}

var withoutCDATAMarks = strings.NewReplacer("<![CDATA[", "", "]]>", "")

func xmlKey(element xml.StartElement) string {
	for _, attribute := range element.Attr {
		if name := attribute.Name.Local; name == "name" || name == "id" {
			return attribute.Value
		}
	}
	return element.Name.Local
}

// isPlainElement is false for a value that is loaded as an object, and for a setting among the strings.
func isPlainElement(element xml.StartElement) bool {
	return !slices.ContainsFunc(element.Attr, func(attribute xml.Attr) bool {
		name := attribute.Name.Local
		isTyped := (name == "type" && element.Name.Local != "translation") || name == "mimetype" // Qt: type="unfinished"
		return isTyped || name == "href" || (name == "translatable" && attribute.Value == "false")
	})
}
