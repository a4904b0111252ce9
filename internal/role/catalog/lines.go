package catalog

import "strings"

// readProperties reads Java's "key=text" lines, and the like in an INI file.
func (c *catalog) readProperties(text string) bool {
	var entry strings.Builder
	for line := range strings.SplitSeq(text+"\n", "\n") {
		line = strings.TrimLeft(line, " \t\f")
		if entry.Len() == 0 && (line == "" || line[0] == '#' || line[0] == '!') {
			continue
		}
		if backslashes := len(line) - len(strings.TrimRight(line, `\`)); backslashes%2 == 1 {
			entry.WriteString(line[:len(line)-1])
			continue
		}
		entry.WriteString(line)
		key, _, _ := strings.Cut(entry.String(), "=")
		if key = strings.TrimSpace(key); strings.HasPrefix(key, "include") && !strings.ContainsAny(key, "._") {
			c.addCode(key, entry.String()) // Commons Configuration reads the file that it names.
		} else {
			_, value, _ := strings.Cut(entry.String(), "=")
			c.addString(key, value)
		}
		entry.Reset()
	}
	return true
}

// readPO reads gettext's keywords, each with strings that are joined.
func (c *catalog) readPO(text string) bool {
	var keyword, id string
	var value strings.Builder
	flush := func() {
		switch {
		case keyword == "msgid":
			id = value.String()
			c.addString(id, "")
		case keyword == "msgstr" && id == "":
			c.addPOHeader(value.String())
		default:
			c.addString(id, value.String())
		}
		value.Reset()
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if line == "" || line[0] == '#' {
			continue
		}
		if strings.HasPrefix(line, "msg") {
			flush()
			keyword, line, _ = strings.Cut(line, " ")
			line = strings.TrimSpace(line)
		}
		if !strings.HasPrefix(line, `"`) || nextString(line, json).text != line {
			return false
		}
		value.WriteString(line[1 : len(line)-1])
	}
	flush()
	return true
}

// addPOHeader keeps the rule for plurals, an expression that some libraries evaluate.
func (c *catalog) addPOHeader(header string) {
	for field := range strings.SplitSeq(header, `\n`) {
		rule := strings.ToLower(strings.ReplaceAll(field, " ", ""))
		if !strings.Contains(rule, "plural") {
			continue
		}
		operands := strings.NewReplacer("plural-forms:", "", "nplurals=", "", "plural=", "").Replace(rule)
		if strings.Trim(operands, "n0123456789()?:;%=!<>&|") == "" {
			c.frame = append(c.frame, rule)
		} else {
			c.addCode("", rule)
		}
	}
}
