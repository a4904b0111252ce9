package kit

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
