package yaml

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"#@", "# [", "#[", "# yamllint ", "# kics-scan "},
		Words:    []string{"x-release-please", `{"$`, "kpt-set", "kpt-merge", "$schema"},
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
