package kit

import "strings"

// WebTemplate finds the marks of Jinja, Go, Handlebars, Vue, ERB and PHP templates, whose text is not yet CSS or HTML.
func WebTemplate(_, source string) (offset int, reason string) {
	if HoldsAny(source, "{{", "{%", "{# ", "{#-", "<%", "<?php", "<?=", "<? ", "<#") {
		return 0, TemplatedText
	}
	return 0, ""
}

// WebHasSpace reports whether a gap holds white space outside its comments.
func WebHasSpace(gap, open, closing string) bool {
	for strings.HasPrefix(gap, open) {
		_, gap, _ = strings.Cut(gap[len(open):], closing)
	}
	return gap != ""
}
