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
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	keys := []string{""}
	for {
		start := decoder.InputOffset()
		next, err := decoder.Token()
		if err != nil {
			return errors.Is(err, io.EOF)
		}
		key, written := keys[len(keys)-1], text[start:decoder.InputOffset()]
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
			c.addElement(key, t, written, text[int(start)+len(written):decoder.InputOffset()])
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

// addElement takes an element's start tag, and the rest of it with the end tag.
func (c *catalog) addElement(key string, element xml.StartElement, tag, rest string) {
	content := strings.TrimSpace(rest)
	isReference := strings.HasPrefix(content, "@") || strings.HasPrefix(content, "?") // Android: @string/name
	if !slices.Contains(xmlStrings, element.Name.Local) || !isPlainElement(element) || isReference {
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
