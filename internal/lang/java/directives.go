package java

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Words:    []string{"@deprecated", "$NON-NLS", "CHECKSTYLE", "SUPPRESS "},
		Prefixes: []string{"//JAVA", "//PREVIEW", "//CDS", "// BUG: Diagnostic"},
		IsCode:   kit.IsAnnotationLine,
		Readers:  []string{"@Multiline", "RuntimeJavadoc"},
		Code:     func(group syntax.Group) ([]syntax.Extent, bool) { return codeInComments(language, group) },
	}
}

// codeInComments finds the remark that lets a case fall through, and the lines of Javadoc that a tool reads.
func codeInComments(language *syntax.Language, group syntax.Group) (code []syntax.Extent, decided bool) {
	if group.Next.Is("case", "default") && kit.SaysFallThrough(group.Text()) {
		return []syntax.Extent{group.Extent()}, true
	}
	isJavadoc := strings.HasPrefix(group.Text(), "/**") && len(group.Comments) == 1
	if !isJavadoc {
		return nil, false
	}
	return kit.DirectiveLines(language, group, isProseTag)
}

func isProseTag(tag string) bool {
	name, _, _ := strings.Cut(tag, " ")
	return kit.Lists("jls jvms spec serial serialData serialField value docRoot index uses provides", name)
}
