package rules

import "strings"

// webTemplate finds the marks of Jinja, Go, Handlebars, Vue, ERB and PHP templates, whose text is not yet CSS or HTML.
func webTemplate(_, source string) (offset int, reason string) {
	if holdsAny(source, "{{", "{%", "{# ", "{#-", "<%", "<?php", "<?=", "<? ", "<#") {
		return 0, templatedText
	}
	return 0, ""
}

// webHasSpace reports whether a gap holds white space outside its comments.
func webHasSpace(gap, open, closing string) bool {
	for strings.HasPrefix(gap, open) {
		_, gap, _ = strings.Cut(gap[len(open):], closing)
	}
	return gap != ""
}
