package catalog

import (
	"slices"
	"strings"
)

// readYAML reads block mappings and lists. A value runs on over the lines that are indented further than its key.
func (c *catalog) readYAML(text string) bool {
	if strings.Contains(text, "<%") { // A template runs first, even in comments.
		return false
	}
	type group struct {
		indent int
		key    string
	}
	open := []group{{indent: -1}}
	for lines := strings.Split(text, "\n"); len(lines) > 0; {
		line, indent := lines[0], indentOf(lines[0])
		lines = lines[1:]
		entry := strings.TrimSpace(line)
		if entry == "" || entry[0] == '#' {
			continue
		}
		if entry == "---" && len(c.entries) == 0 {
			continue
		}
		item, isItem := strings.CutPrefix(entry, "- ")
		if isItem {
			indent++ // A list may be as far left as its key.
		}
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		name, value, hasKey := cutYAMLKey(strings.TrimSpace(item))
		key := childKey(open[len(open)-1].key, name)
		if len(key) > maxKeyBytes || hasKey == isItem { // neither "key: text" nor "- text"
			return false
		}
		if hasKey && (value == "" || value[0] == '#') {
			c.addGroup(key)
			open = append(open, group{indent, key})
			continue
		}
		end := slices.IndexFunc(lines, func(next string) bool { return strings.TrimSpace(next) != "" && indentOf(next) <= indentOf(line) })
		if end < 0 {
			end = len(lines)
		}
		if !c.addYAMLValue(key, strings.TrimSpace(value+"\n"+strings.Join(lines[:end], "\n"))) {
			return false
		}
		lines = lines[end:]
	}
	return true
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " ")) }

// yamlIndicators start a tag, an anchor, an alias, a merge, a flow collection or a Ruby symbol.
const yamlIndicators = "!&*<[{?:-"

func cutYAMLKey(entry string) (name, value string, found bool) {
	quoted := quotedSize(entry)
	colon := strings.Index(entry[quoted:]+" ", ": ")
	if colon < 0 || (quoted > 0 && colon > 0) {
		return "", entry, false
	}
	name = entry[:quoted+colon]
	if quoted == 0 && (name == "" || strings.ContainsAny(name[:1], yamlIndicators+`"'`) || strings.Contains(name, " #")) {
		return "", entry, false
	}
	return strings.Trim(name, `"'`), strings.TrimSpace(entry[quoted+colon+1:]), true
}

func (c *catalog) addYAMLValue(key, value string) bool {
	firstLine, _, _ := strings.Cut(value, "\n")
	firstLine, _, _ = strings.Cut(firstLine, " #")
	switch first := value[0]; {
	case first == '"' || first == '\'':
		size := quotedSize(value)
		rest := strings.TrimSpace(value[size:])
		for line := range strings.Lines(rest) {
			if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
				return false
			}
		}
		c.addString(key, strings.ReplaceAll(value[1:size-1], "''", "'"))
	case first == '[' || first == '{':
		c.addCode(key, value)
		// Lines further left could belong to one that is left open.
		return strings.HasSuffix(value, "]") || strings.HasSuffix(value, "}")
	case strings.ContainsAny(value[:1], yamlIndicators) || isYAMLConstant(strings.TrimSpace(firstLine)):
		c.addCode(key, value)
	default:
		c.addString(key, value)
	}
	return true
}

// isYAMLConstant leaves out "yes" and "no": unquoted in a translation, they are meant as words.
func isYAMLConstant(value string) bool {
	return strings.Trim(value, "0123456789._+") == "" || slices.Contains([]string{"true", "false", "null", "~"}, strings.ToLower(value))
}

// quotedSize is the length of the quoted scalar that starts a text, or 0 if there is none.
func quotedSize(text string) int {
	if text == "" || (text[0] != '"' && text[0] != '\'') {
		return 0
	}
	for i := 1; i < len(text); i++ {
		isEscape := (text[0] == '"' && text[i] == '\\') || (text[0] == '\'' && strings.HasPrefix(text[i:], "''"))
		if isEscape {
			i++
		} else if text[i] == text[0] {
			return i + 1
		}
	}
	return 0
}
