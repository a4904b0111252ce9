package filter

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/filter/internal/loose"
)

// readCheckstyle takes the offset at which the XML starts.
func (in *Input) readCheckstyle(text string, start int) error {
	const closer = "</checkstyle>"
	end := len(text)
	if i := strings.LastIndex(text, closer); i > start {
		end = i + len(closer)
	}
	in.Format, in.text = FormatCheckstyle, text[start:end]
	if _, err := in.findings(); err != nil {
		return err
	}
	in.noteOtherLines(strings.Split(text[:start]+text[end:], "\n"))
	if strings.Contains(in.text, "<exception") {
		in.lose("the linter reports an exception, so findings may be missing")
	}
	in.noteFindings()
	return nil
}

// rewriteCheckstyle removes the <error> elements that are not kept. All other bytes stay as they are.
func rewriteCheckstyle(text string, keep func(finding) bool) ([]byte, error) {
	decoder := xml.NewDecoder(strings.NewReader(text))
	decoder.CharsetReader = func(_ string, r io.Reader) (io.Reader, error) { return r, nil } // It was decoded on reading.
	var out []byte
	copied, path := 0, ""
	for {
		start := int(decoder.InputOffset())
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return append(append(out, text[copied:]...), '\n'), nil
		} else if err != nil {
			return nil, err
		}
		element, _ := token.(xml.StartElement)
		switch element.Name.Local {
		case "file":
			path = attribute(element, "name")
		case "error":
			if err := decoder.Skip(); err != nil {
				return nil, err
			}
			if end := int(decoder.InputOffset()); !keep(checkstyleFinding(element, path, text[start:end])) {
				out, copied = append(out, strings.TrimRight(text[copied:start], " \t\r\n")...), end
			}
		}
	}
}

func checkstyleFinding(element xml.StartElement, path, source string) finding {
	// A finding on the whole file has no line, or one such as "undefined".
	line, _ := strconv.Atoi(attribute(element, "line"))
	raw := fmt.Sprintf(`{"file":%s,"error":%s}`, loose.Quote(path), loose.Quote(source))
	return finding{raw: []byte(raw), rule: attribute(element, "source"), message: attribute(element, "message"), places: []place{placeOf(path, max(line, 0), 0)}}
}

func attribute(element xml.StartElement, name string) string {
	for _, attr := range element.Attr {
		if attr.Name.Local == name {
			return attr.Value
		}
	}
	return ""
}
