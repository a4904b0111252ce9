package csharp

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap names the line breaks around a directive, which the grammar does not insist on.
func nameGap(gap syntax.Gap) string {
	if !gap.Prev.Exists() || !gap.Next.Exists() {
		return ""
	}
	startsDirective := !gap.Next.Named() && gap.Next.Kind()[0] == '#'
	switch {
	case startsDirective && !gap.Next.StartsLine(): // a(); #if B
		return syntax.Broken
	case !gap.Next.Is("preproc_arg") && kit.Fused(gap, "++", "--", "&&", "||", "==", "=>", "->", "::", "??"):
		return syntax.Broken
	case !startsDirective && gap.Newline && isOnDirectiveLine(gap.Prev):
		return "end of directive"
	}
	return ""
}

func isOnDirectiveLine(token syntax.Raw) bool {
	return strings.HasPrefix(strings.TrimLeft(token.LinePrefix()+token.Text()[:min(1, len(token.Text()))], " \t"), "#")
}

// Where code is switched off, a directive such as #else ends even what looks like a comment.
func holdsBranch(comment string) bool {
	for line := range strings.Lines(comment) {
		if strings.HasPrefix(strings.TrimSpace(line), "#") && kit.HoldsAny(line, "if", "else") {
			return true
		}
	}
	return false
}

// The title in "#region Title" is only for people.
func directiveText(n syntax.Raw) syntax.Action {
	if n.Parent().Is("preproc_region", "preproc_endregion") {
		return syntax.Action{Op: syntax.OpComment}
	}
	return syntax.Action{Op: syntax.OpTrim}
}
