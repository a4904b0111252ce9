package yaml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"#@", "# yamllint ", "# kics-scan "},
		Words:    []string{"x-release-please", `{"$`, "kpt-set", "kpt-merge", "$schema"},
		IsRead:   isSelector,
		IsCode:   isCommentedOut,
		Code:     kit.HeaderDirectives(language, isHeader),
	}
}

// isHeader finds a first line such as "#cloud-config" or "#%RAML 1.0".
func isHeader(comment syntax.Raw) bool {
	text := comment.Text()
	if comment.Start() != 0 {
		return false
	}
	touchesMark := len(text) > 1 && text[1] != ' ' && text[1] != '#'
	return touchesMark || strings.Contains(text, "template:") // ## template: jinja
}

// isSelector finds conda's "# [win]", but not "# [optional] the port" or a link.
func isSelector(line directive.Line) bool {
	_, after, isClosed := strings.Cut(line.Body, "]")
	isExplained := strings.HasPrefix(after, "(") || (strings.HasPrefix(after, " ") && !kit.HoldsAny(after, "]"))
	return strings.HasPrefix(line.Body, "[") && isClosed && !isExplained
}

// isCommentedOut takes "# key: value" for YAML, unless the key names a tool or the value sets something for one.
func isCommentedOut(line directive.Line) bool {
	key, value, isLabel := line.Label()
	first, _ := directive.CutWord(value)
	name, _, isSetting := strings.Cut(first, "=")
	setsOption := isSetting && name == directive.Name(name) && name != strings.ToUpper(name) && !strings.HasPrefix(name, "-")
	switch {
	case directive.IsKnownTool(directive.Name(line.Body)), key == "RUN", strings.HasPrefix(key, "CHECK"):
		return false
	case line.Indent > 1: // It is nested, or goes on from a line above that is judged by itself.
		return !strings.HasPrefix(line.Body, "@")
	}
	return isLabel && !setsOption
}
