package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"/*@", "//@ ", "/*lint ", "//lint ", "//-V"},
		Words:    []string{"NOTREACHED", "ARGSUSED", "LINTED", "IWYU pragma", "coverity[", "PRQA ", "TRANSLATORS:", "*INDENT-O"},
		Code:     func(group syntax.Group) ([]syntax.Extent, bool) { return codeInComments(language, group) },
	}
}

// codeInComments finds the remark that lets a case fall through, and takes the tags of Doxygen and kernel-doc for prose.
func codeInComments(language *syntax.Language, group syntax.Group) (code []syntax.Extent, decided bool) {
	text := group.Text()
	if startsLabel(group.Next) && kit.SaysFallThrough(text) {
		return []syntax.Extent{group.Extent()}, true
	}
	isDoxygenGroup := strings.HasPrefix(text, "/*@{") || strings.HasPrefix(text, "/*@}")
	if strings.HasPrefix(text, "/*@") && !isDoxygenGroup {
		return nil, false // an annotation for Frama-C or Splint: /*@null@*/
	}
	isAnnotation := strings.HasPrefix(text, "//@ ") // //@ assert n > 0;
	return kit.DirectiveLines(language, group, func(string) bool { return !isAnnotation })
}

func startsLabel(n syntax.Raw) bool {
	return n.Is("name") && (kit.Lists("case default", n.Text()) || n.Next().Text() == ":")
}
