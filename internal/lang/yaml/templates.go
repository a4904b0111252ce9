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

// isHelmData knows a chart's values.yaml and Chart.yaml, which Helm reads as they stand.
func isHelmData(file string) bool {
	name := strings.ToLower(path.Base(file))
	isForTests := strings.HasSuffix(name, "-values.yaml") && path.Base(path.Dir(file)) == "ci"
	isValues := strings.HasPrefix(name, "values.") || strings.HasPrefix(name, "values-") || isForTests
	return (isValues || name == "chart.yaml") && !strings.Contains(file, "templates/")
}

func isNeverRendered(path string) bool { return parsesFirst(path) || isHelmData(path) }

// isTemplate finds a file whose layout, quotes and comments can all matter, since an engine may work on its text.
// Whether one does is unknown. So a tag that stays within its scalar or comment is let through, and compared as it is written.
func isTemplate(path, source string) bool {
	if strings.Contains(source, "<%") && strings.Contains(source, "%>") { // ERB
		return true
	}
	return !isNeverRendered(path) && hasShapingTag(source)
}

// mayBeRendered finds a comment with a tag, which an engine runs like any other.
func mayBeRendered(comment syntax.Raw) bool {
	return hasTag(comment.Text()) && !isNeverRendered(comment.Path())
}

func hasTag(text string) bool {
	return kit.HasJinjaMark(text) && kit.HasJinjaMark(withoutExpressions(text))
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
	if hasTag(text) {
		return true
	}
	return kit.HasPlaceholder(withoutExpressions(text)) && !kit.Lists("$ref $schema $id $defs", text) // keys of JSON Schema
}

// marginOfHole is the indentation of the line of a scalar such as "{{ a }}". A value of several lines must stay to the right of it.
func marginOfHole(scalar syntax.Raw) string {
	if !strings.Contains(withoutExpressions(scalar.Text()), "{{") || isNeverRendered(scalar.Path()) {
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
