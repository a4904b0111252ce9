package kit

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
)

// TemplatedText is the reason for which a template is not read.
const TemplatedText = "the file is a template"

// TemplateIfHolds is a [syntax.Language.Unsafe] that refuses a file with one of the marks.
func TemplateIfHolds(marks ...string) func(path, source string) (offset int, reason string) {
	return func(_, source string) (int, string) {
		if HoldsAny(source, marks...) {
			return 0, TemplatedText
		}
		return 0, ""
	}
}

// WebTemplateMarks are those of Jinja, Go, Handlebars, Vue, ERB and PHP templates, whose text is not yet CSS or HTML.
var WebTemplateMarks = []string{"{{", "{%", "{# ", "{#-", "<%", "<?php", "<?=", "<? ", "<#"}

// IsTemplateLine reports whether a line has a "{{" that may shape the text around it. One that
// only puts a value into a string, as in `msg: "{{ a }}"` or `go list -f '{{.Dir}}'`, does not.
func IsTemplateLine(line, commentMarker string) bool {
	if !strings.Contains(line, "{{") {
		return false
	}
	var quote byte
	for at := 0; at < len(line); at++ {
		switch c, rest := line[at], line[at:]; {
		case strings.HasPrefix(rest, "{{"):
			hole, _, closes := strings.Cut(rest[len("{{"):], "}}")
			isInString := quote != 0 && closes && !IsOneOf(quote, hole) // not "{{ include "a" . }}"
			if !isInString || shapesText().MatchString(hole) {
				return true
			}
			at += len("{{") + len(hole) + 1
		case quote == 0 && strings.HasPrefix(rest, commentMarker):
			return strings.Contains(rest, "{{")
		case c == quote:
			quote = 0
		case quote == 0 && IsQuote(c):
			quote = c
		}
	}
	return false
}

// shapesText matches the inside of {{- a }}, {{#each a}}, {{ if .A }} and {{ .A | indent 2 }}.
var shapesText = lazy.Pattern(`^\s*[-+~#/^>!]|[-+~]$|^\s*(?:if|else|end|range|with|define|block|template)\b|indent`)
