package attributes

import (
	"path"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A rule is one line of an attributes file.
type rule struct {
	pattern  string
	settings []setting
}

// A setting is one attribute of a rule.
type setting struct {
	name, value string
	state       state
}

// A state is what git calls an attribute's state.
type state uint8

const (
	unspecified state = iota // !name, or no rule names it
	unset                    // -name
	set                      // name, or name=value
)

func parse(text string) []rule {
	var rules []rule
	for line := range strings.Lines(strings.TrimPrefix(text, "\ufeff")) {
		line = strings.TrimSpace(line)
		concernsUs := strings.Contains(line, "linguist-") || strings.Contains(line, "diff") || strings.Contains(line, "binary")
		if !concernsUs || line[0] == '#' || line[0] == '!' || strings.HasPrefix(line, "[attr]") {
			continue
		}
		pattern := strings.Fields(line)[0]
		rest := line[len(pattern):]
		if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
			pattern, _ = strconv.Unquote(quoted)
			rest = line[len(quoted):]
		}
		var settings []setting
		for attribute := range strings.FieldsSeq(rest) {
			if attribute == "binary" { // git's own macro
				attribute = "-diff"
			}
			settings = append(settings, parseSetting(attribute))
		}
		// Braces are ordinary characters to git, and "dir/**" does not match "dir".
		pattern = strings.NewReplacer("{", `\{`, "}", `\}`).Replace(pattern)
		if strings.HasSuffix(pattern, "/**") {
			pattern += "/*"
		}
		rules = append(rules, rule{pattern, settings})
	}
	return rules
}

func parseSetting(attribute string) setting {
	name, value, _ := strings.Cut(strings.TrimLeft(attribute, "-!"), "=")
	switch attribute[0] {
	case '!':
		return setting{name: name, state: unspecified}
	case '-':
		return setting{name: name, state: unset}
	}
	return setting{name, value, set}
}

func (r rule) matches(relative string) bool {
	if !strings.Contains(r.pattern, "/") {
		relative = path.Base(relative)
	}
	matched, _ := doublestar.Match(strings.TrimPrefix(r.pattern, "/"), relative)
	return matched
}
