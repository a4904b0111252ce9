package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"/*@", "//@ ", "/*lint ", "//lint ", "//-V"},
		Words:    []string{"NOTREACHED", "ARGSUSED", "LINTED", "IWYU pragma", "coverity[", "PRQA ", "TRANSLATORS:", "*INDENT-O", "tolua_"},
		IsRead:   annotatesForBindings,
		IsCode:   isPreprocessorLine,
		Readers:  []string{"Use Configuration Wizard", "/*** R\n"},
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
	return kit.DirectiveLines(language, group, func(tag string) bool {
		isMarker := strings.HasPrefix(tag, "@") // @@protoc_insertion_point(a)
		return !isAnnotation && !isMarker && !annotationsFollow(tag)
	})
}

func startsLabel(n syntax.Raw) bool {
	return n.Is("name") && (kit.Lists("case default", n.Text()) || n.Next().Text() == ":")
}

// isPreprocessorLine finds "//#include <a.h>", and the "/* __A_H__ */" after an #endif.
func isPreprocessorLine(line directive.Line) bool {
	text := line.Body
	if line.Mark == "#" { // inside a block comment
		text = line.Text
	}
	if strings.HasPrefix(text, "__") {
		return true
	}
	word, isMarked := strings.CutPrefix(text, "#")
	return isMarked && kit.Lists("if ifdef ifndef elif else endif include import define undef pragma error warning", directive.Name(word))
}

// annotatesForBindings finds the annotations of GObject introspection: " * Returns: (transfer full): a thing".
func annotatesForBindings(line directive.Line) bool {
	return line.Mark == "*" && annotationsFollow(line.Body)
}

func annotationsFollow(text string) bool {
	name, rest := directive.CutWord(text)
	isAnnotation := len(rest) > 1 && rest[0] == '(' && 'a' <= rest[1] && rest[1] <= 'z'
	return strings.HasSuffix(name, ":") && isAnnotation && (strings.Contains(rest, "):") || strings.HasSuffix(rest, ")"))
}
