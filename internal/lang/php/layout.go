package php

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// nameGap names the white space that is output, or that lies in what PHP reads as one token.
func nameGap(gap syntax.Gap) string {
	prev, next := gap.Prev, gap.Next
	switch {
	case !prev.Exists(), prev.Is("text"), prev.Is("?>") && !closesFile(prev):
		return kit.NameIf(gap.Text != "", "output "+gap.Text)
	case prev.Is("php_tag"):
		return kit.NameIf(lacksSpaceAfter(prev), "touching")
	case prev.Is("cast_type"), next.Is("cast_type"): // "( int )" may hold only spaces and tabs.
		return kit.NameIf(strings.Trim(gap.Text, " \t") != "", "broken cast")
	case next.Is("from"): // "yield from" may hold only white space.
		return kit.NameIf(strings.TrimSpace(gap.Text) != "", "comment") + kit.NameIf(gap.Text == "", "touching")
	case next.Is(`\`): // A \B
		return kit.NameIf(gap.Text != "" && prev.Is("name", "namespace"), "apart")
	case gap.Text != "" || !next.Exists():
		return ""
	}
	return kit.NameIf(touchMatters(gap), "touching")
}

// lacksSpaceAfter reports an opening tag such as that of "<?phpecho". Only "<?=" may touch the code.
func lacksSpaceAfter(tag syntax.Raw) bool {
	rest := tag.Source()[tag.End():]
	return tag.Text() != "<?=" && rest != "" && rest[0] > ' '
}

// touchMatters reports whether two tokens that touch could be read as something else.
func touchMatters(gap syntax.Gap) bool {
	left := gap.Prev.Text()
	last, first := left[len(left)-1], gap.Next.Text()[0]
	switch {
	case first == '.' && gap.Prev.Is("integer", "float"), last == '.' && gap.Next.Is("integer", "float"): // 1.$a, $a.1
		return true
	case first == '\\' && syntax.IsWordByte(last): // "new\A" is one name.
		return true
	case strings.EqualFold(left, "b") && strings.IndexByte(`"'<`, first) >= 0: // b"a" is one string.
		return true
	}
	return kit.Fused(gap, "++", "--", "**", "==", "===", "!=", "!==", "=>", "->", "?->", "<=", "<=>", "<>", "<<", "<<<", ">=", ">>", "&&", "||",
		"??", "::", "?>", "...", "//", "/*", "+=", "-=", "*=", "/=", ".=", "%=", "&=", "|=", "^=", "**=", "<<=", ">>=", "??=")
}
