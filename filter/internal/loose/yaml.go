package loose

import (
	"encoding/json"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/siftdiff/siftdiff/internal/lazy"
)

var (
	// yamlEntry has the margin, the key and the value of a line such as "- path: a.py".
	yamlEntry   = lazy.Pattern(`^( *(?:- +)?)([\w./][\w ./-]*|"\w+"):(?:[ \t]+(.*?))?\s*$`)
	blockScalar = lazy.Pattern(`^[|>][-+\d]*(?:\s+#.*)?$`)
)

// yamlAt reads the block of YAML that starts on a line. Without one it gives no JSON.
func (s Search) yamlAt(text string, start int) Value {
	lines, hasField := s.yamlLines(text[start:])
	source := strings.Join(lines, "")
	value := Value{Start: start, End: start + len(source), IsYAML: hasField}
	if !hasField {
		return value
	}
	isAtEnd := strings.TrimSpace(text[value.End:]) == ""
	if isAtEnd && strings.Count(text[:start], fence)%2 == 1 {
		value.Open, value.Flaw = maxDepth, "its code fence is not closed"
	}
	var document yaml.Node
	err := yaml.Unmarshal([]byte(source), &document)
	if err != nil {
		value.Flaw = strings.TrimPrefix(err.Error(), "yaml: ")
		if _, cause, hasLine := strings.Cut(value.Flaw, ": "); hasLine { // That line is not the text's.
			value.Flaw = cause
		}
		if isAtEnd && isUnfinished(lines[len(lines)-1]) {
			lines, value.Open = lines[:len(lines)-1], maxDepth
		}
		err = yaml.Unmarshal([]byte(withBlockScalars(lines)), &document)
	}
	if err == nil && len(document.Content) == 1 {
		value.JSON = appendNode(nil, document.Content[0], 0)
	}
	return value
}

// yamlLines returns the lines up to the first that cannot belong to the block, such as a fence or a sentence.
func (s Search) yamlLines(text string) (lines []string, hasField bool) {
	margin, isList := 0, false
	for line := range strings.Lines(text) {
		content := strings.TrimLeft(line, " ")
		indent, isItem, entry := len(line)-len(content), strings.HasPrefix(content, "- "), yamlEntry().FindStringSubmatch(line)
		if isJSON := strings.HasPrefix(content, `"`) && strings.HasSuffix(strings.TrimSpace(content), ","); isJSON {
			entry = nil
		}
		if lines == nil {
			if entry == nil {
				return nil, false
			}
			margin, isList = indent, isItem
		}
		isSibling := indent == margin && (isItem || (entry != nil && !isList) || strings.HasPrefix(content, "#"))
		if indent <= margin && !isSibling && strings.TrimSpace(line) != "" {
			break
		}
		lines, hasField = append(lines, line), hasField || (entry != nil && s.IsField(strings.Trim(entry[2], `"`)))
	}
	return lines, hasField
}

// isUnfinished finds a last line such as `  bo` or `  body: "This is`.
func isUnfinished(line string) bool {
	entry := yamlEntry().FindStringSubmatch(line)
	if entry == nil {
		return len(strings.Fields(strings.TrimLeft(line, " -"))) <= 1
	}
	value := entry[3]
	return value != "" && (value[0] == '"' || value[0] == '\'') && strings.Count(value, value[:1]) == 1
}

// withBlockScalars repairs values that needed quotes, as in "body: Note: `x` is nil".
func withBlockScalars(lines []string) string {
	var out strings.Builder
	scalarMargin := -1 // Lines that are indented by more are text.
	for _, line := range lines {
		indent := len(line) - len(strings.TrimLeft(line, " "))
		isText := scalarMargin >= 0 && (indent > scalarMargin || strings.TrimSpace(line) == "")
		if entry := yamlEntry().FindStringSubmatch(line); entry != nil && !isText {
			margin, key, value := entry[1], entry[2], entry[3]
			scalarMargin = len(margin)
			switch {
			case value == "":
				scalarMargin = -1
			case !blockScalar().MatchString(value) && yaml.Unmarshal([]byte("key: "+value), new(yaml.Node)) != nil:
				line = margin + key + ": |-\n" + strings.Repeat(" ", len(margin)+1) + value + "\n"
			}
		}
		out.WriteString(line)
	}
	return out.String()
}

// appendNode writes a node as JSON. It follows no alias but to a scalar, so that the result stays small.
func appendNode(out []byte, node *yaml.Node, depth int) []byte {
	switch {
	case node.Kind == yaml.AliasNode && node.Alias.Kind == yaml.ScalarNode && len(node.Alias.Value) <= lookAhead:
		return append(out, scalar(node.Alias)...)
	case node.Kind == yaml.ScalarNode:
		return append(out, scalar(node)...)
	case node.Kind == yaml.AliasNode || depth > maxDepth:
		return append(out, "null"...)
	}
	isMapping, opener := node.Kind == yaml.MappingNode, byte('[')
	if isMapping {
		opener = '{'
	}
	out = append(out, opener)
	for i, child := range node.Content {
		if isKey := isMapping && i%2 == 0; isKey {
			out = append(append(out, Quote(child.Value)...), ':')
		} else if out = appendNode(out, child, depth+1); i < len(node.Content)-1 {
			out = append(out, ',')
		}
	}
	return append(out, closerOf(opener))
}

func scalar(node *yaml.Node) string {
	switch tag := node.ShortTag(); {
	case tag == "!!null":
		return "null"
	case (tag == "!!int" || tag == "!!float" || tag == "!!bool") && json.Valid([]byte(node.Value)):
		return node.Value
	case node.Style == 0 && node.LineComment != "" && (strings.Contains(node.Value, " ") || !strings.HasPrefix(node.LineComment, "# ")):
		// In "body: as in #12" the model meant no comment, but in "side: old # removed" it did.
		return Quote(node.Value + " " + node.LineComment)
	default:
		return Quote(strings.TrimRight(node.Value, "\n"))
	}
}
