package lua

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"#", "--!"},
		Words:    []string{"luacheck:", "luacov:", "selene:", "stylua:"},
		Code:     func(group syntax.Group) ([]syntax.Extent, bool) { return annotations(language, group) },
	}
}

// annotations picks what the language server reads, without the prose around it.
func annotations(language *syntax.Language, group syntax.Group) (code []syntax.Extent, decided bool) {
	for _, comment := range group.Comments {
		text := kit.Reading{Source: strings.TrimRight(comment.Text(), " \t")}
		text.At = text.Skip(0, "- [=")
		hasMarker := strings.HasPrefix(text.Source, "---") || strings.HasPrefix(text.Source, "--[")
		isAnnotation := hasMarker && (text.Sees("@") || text.Sees("|")) // ---@type T, ---| "a", --[[@as T]]
		switch {
		case text.Sees("@diagnostic"): // It governs a line, so its place counts.
			return nil, false
		case isAnnotation:
			code = append(code, syntax.Extent{Start: comment.Start(), End: comment.Start() + annotationEnd(&text)})
		case language.HasDirective(syntax.Group{Comments: []syntax.Raw{comment}}):
			return nil, false
		}
	}
	return code, true
}

// annotationEnd is where the prose of "@param name type prose" starts. Other annotations are code to their end.
func annotationEnd(text *kit.Reading) int {
	hasNameAndType := text.Sees("@param ") || text.Sees("@field ")
	// A scope adds a word before the name, and a quoted type can hold spaces.
	if !hasNameAndType || kit.HoldsAny(text.Source, "private ", "protected ", "public ", "package ", "\"", "'", "\n") {
		return len(text.Source)
	}
	nameEnd, _ := text.TypeEnd(text.WordEnd(text.At + len("@")))
	typeEnd, _ := text.TypeEnd(nameEnd)
	return typeEnd
}
