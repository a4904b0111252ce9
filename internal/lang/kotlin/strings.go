package kotlin

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

var plainName = lazy.Pattern(`^[A-Za-z][A-Za-z0-9_]*$`)

// dropTemplateBraces compares "${a}" as "$a".
func dropTemplateBraces(literal syntax.Raw) syntax.Action {
	source, at := literal.Source(), literal.Start()
	hasDollarPrefix := strings.HasSuffix(source[:at], "$") // In $$"${a}" the braces are text.
	if hasDollarPrefix || !strings.Contains(literal.Text(), "${") {
		return syntax.Keep
	}
	var spelling strings.Builder
	for hole := range literal.Children() {
		if hole.Is("interpolated_expression") && bracesAreSpare(hole) {
			spelling.WriteString(source[at:hole.Start()-len("{")] + hole.Text())
			at = hole.End() + len("}")
		}
	}
	return syntax.Respell(spelling.String() + source[at:literal.End()])
}

func bracesAreSpare(hole syntax.Raw) bool {
	before, after := hole.Source()[:hole.Start()], hole.Source()[hole.End():]
	isName := hole.First().Is("simple_identifier") && plainName().MatchString(hole.Text()) && !kit.Lists("null true false", hole.Text())
	if !isName || !strings.HasSuffix(before, "${") || !strings.HasPrefix(after, "}") || len(after) < len(`}"`) {
		return false
	}
	return !syntax.IsWordByte(after[1]) // "${a}b" is not "$ab".
}
