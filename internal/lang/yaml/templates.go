package yaml

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// parsesFirst knows GitHub Actions, GoReleaser, golangci-lint and Task, which expand the values of a parsed file.
func parsesFirst(path string) bool {
	return kit.HoldsAny(strings.ToLower(path), ".github/workflows/", ".goreleaser.y", ".golangci.y", "taskfile.y")
}

// isHelmValues knows a chart's values.yaml, which Helm reads as it stands.
func isHelmValues(file string) bool {
	return strings.HasPrefix(strings.ToLower(path.Base(file)), "values.") && !strings.Contains(file, "templates/")
}

// Helm, Jinja and ERB work on the text, so its layout, quotes and comments can all matter.
func isTemplate(path, source string) bool {
	// The shell's ${#list} is no comment of Jinja's.
	if kit.HoldsAny(source, "{%", "<%") || strings.Count(source, "{#") > strings.Count(source, "${#") {
		return true
	}
	if !strings.Contains(source, "{{") || parsesFirst(path) {
		return false
	}
	commentsArePlain := isHelmValues(path)
	for line := range strings.Lines(source) {
		isPlainComment := commentsArePlain && strings.HasPrefix(strings.TrimLeft(line, " "), "#")
		if !isPlainComment && kit.IsTemplateLine(withoutExpressions(line), "#") {
			return true
		}
	}
	return false
}

// withoutExpressions hides the start of "${{ a }}", which GitHub Actions expands after parsing.
func withoutExpressions(text string) string {
	if kit.HoldsAny(text, "${{-", "${{.", "${{ .") { // Helm's, after a dollar sign
		return text
	}
	return strings.ReplaceAll(text, "${{", "")
}

// isSubstituted finds a scalar such as "$PORT", which may be filled in before its quotes are read.
func isSubstituted(scalar syntax.Raw) bool {
	return hasPlaceholder(scalar.Text()) && !parsesFirst(scalar.Path())
}

func hasPlaceholder(scalar string) bool {
	text, _ := kit.Unquote(scalar)
	return kit.HasPlaceholder(withoutExpressions(text)) && !kit.Lists("$ref $schema $id $defs", text) // keys of JSON Schema
}

// marginOfHole is the indentation of the line of a scalar such as "{{ a }}". A value of several lines must stay to the right of it.
func marginOfHole(scalar syntax.Raw) string {
	if !strings.Contains(withoutExpressions(scalar.Text()), "{{") || isHelmValues(scalar.Path()) || parsesFirst(scalar.Path()) {
		return ""
	}
	line := scalar.LinePrefix()
	return line[:len(line)-len(strings.TrimLeft(line, " -"))]
}

// keepMargin is the rule for a piece of a block scalar.
func keepMargin(n syntax.Raw) syntax.Action {
	if margin := marginOfHole(n); margin != "" {
		return syntax.Respell(margin + n.Text())
	}
	return syntax.Keep
}
