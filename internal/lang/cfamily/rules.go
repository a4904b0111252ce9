package cfamily

import (
	"cmp"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// cRules serve C++ too, since a header does not say which it is.
func cRules() *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: cKinds[:], Read: readC},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"spare_parentheses": syntax.Always(syntax.Ungroup),
			"page_break":        syntax.Always(syntax.Action{Op: syntax.OpReflow}),
			"number":            cFoldNumber,
			"string":            cJoinStrings,
		},
		Tokens:       map[string]syntax.Rule{",": syntax.Always(syntax.Drop)},
		Styles:       []string{"trailing commas", "parentheses around a returned or assigned value", "number case", "split strings"},
		Continuation: cSplice,
		Inert:        syntax.Spaces,
		CRLF:         syntax.CRLFIsLF,
		IgnoresBOM:   true,
		Directives: syntax.Directives{
			Prefixes: []string{"/*@", "//@ ", "/*lint ", "//lint ", "//-V"},
			Words:    []string{"NOTREACHED", "ARGSUSED", "LINTED", "IWYU pragma", "coverity[", "PRQA ", "TRANSLATORS:", "*INDENT-O"},
		},
		Symbols: map[string]syntax.SymbolRule{"declaration": cDeclares, "directive": cDefines},
	}
	language.Directives.Code = func(group syntax.Group) ([]syntax.Extent, bool) { return cCodeInComments(language, group) }
	return language
}

// cCodeInComments finds the remark that lets a case fall through, and takes the tags of Doxygen and kernel-doc for prose.
func cCodeInComments(language *syntax.Language, group syntax.Group) ([]syntax.Extent, bool) {
	text := group.Text()
	if next := group.Next; next.Is("name") && (kit.Lists("case default", next.Text()) || next.Next().Text() == ":") && kit.SaysFallThrough(text) {
		return []syntax.Extent{group.Extent()}, true
	}
	if strings.HasPrefix(text, "/*@") && !strings.HasPrefix(text, "/*@{") && !strings.HasPrefix(text, "/*@}") {
		return nil, false // an annotation for Frama-C or Splint
	}
	return kit.DirectiveLines(language, group, func(string) bool { return !strings.HasPrefix(text, "//@ ") })
}

// cFoldNumber leaves alone a suffix that a library may define, and "lL", which is none.
func cFoldNumber(n syntax.Raw) syntax.Action {
	lower := strings.ToLower(n.Text())
	suffix := strings.TrimLeft(lower, "0123456789.e+-'")
	if digits, isHex := strings.CutPrefix(lower, "0x"); isHex {
		suffix = strings.TrimLeft(digits, "0123456789abcdef'")
	}
	if suffix != "" && !kit.Lists("u l ul lu ll ull llu f", suffix) || kit.HoldsAny(n.Text(), "lL", "Ll") {
		return syntax.Keep
	}
	return syntax.Respell(lower)
}

func cJoinStrings(n syntax.Raw) syntax.Action {
	r := kit.Reading{Source: n.Text()}
	if end := r.QuotedEnd(); !r.Sees(`"`) || end < 0 || !strings.HasSuffix(r.Source[end:], `"`) {
		return syntax.Keep
	}
	var joined strings.Builder
	for ; r.At < len(r.Source); r.At = r.Skip(r.QuotedEnd(), " \t\n\\") {
		joined.WriteString(r.Source[r.At+1 : r.QuotedEnd()-1])
	}
	return syntax.Respell(`"` + joined.String() + `"`)
}

func cDefines(directive syntax.Raw) syntax.Declaration {
	word := directive.First().Next()
	name := word.Next()
	switch {
	case word.Text() != "define":
		return syntax.Declaration{}
	case name.Is("function_macro"):
		return syntax.Declaration{Kind: "macro", Name: name, Body: name.Next().Next()}
	}
	return syntax.Declaration{Kind: "constant", Name: name, Body: name.Next()}
}

func cIsAttribute(word string) bool {
	return kit.Lists("__attribute__ __attribute __declspec alignas _Alignas decltype typeof __typeof__ noexcept throw requires asm __asm__ __asm __nonnull static_assert _Static_assert", word)
}

// cDeclares guesses at what a declaration declares. A wrong guess costs only a name.
func cDeclares(declaration syntax.Raw) syntax.Declaration {
	var keyword, name, function, body syntax.Raw
	for n := range declaration.Children() {
		switch text := n.Text(); {
		case n.Is("members", "initializer") && keyword.Exists() && !function.Exists():
			return cDeclaresType(keyword, name, n)
		case n.Is("block"), n.Is("initializer"), text == "=" && n.Prev().Text() != "operator" && declaration.First().Text() != "template":
			body = n
		case text == ":" && (function.Exists() || keyword.Exists()):
			if body = cmp.Or(declaration.ChildOfKind("members", "initializer"), declaration.Last()); !function.Exists() && !body.Is("(.)") {
				return cDeclaresType(keyword, name, body)
			}
			body = n
		case kit.Lists("struct union class enum namespace", text):
			keyword, name, function = n, syntax.Raw{}, syntax.Raw{}
		case n.Is("parentheses") && n.Next().Is("parentheses") && !function.Exists() && !cIsAttribute(n.Prev().Text()):
			name = n.Last().Prev() // as in "int (*name)(void)"
		case !n.Is("name") || text == "typedef" || cIsAttribute(text) || text == "final":
		case text == "operator", n.Next().Is("parentheses") && !n.Next().Next().Is("parentheses") && (!function.Exists() || cIsShouted(function.Text())):
			function = n
		case !n.Next().Is("parentheses"):
			name = n
		}
		if body.Exists() {
			break
		}
	}
	switch first := declaration.First().Text(); {
	case first == "typedef" || first == "using" && body.Exists():
		return syntax.Declaration{Kind: "type", Name: cmp.Or(function, name)}
	case function.Exists():
		return syntax.Declaration{Kind: "function", Name: function, Owner: cOwner(function), Body: body}
	case !name.Prev().Exists() || name.Prev() == keyword || kit.Lists("using friend", first):
		return syntax.Declaration{}
	case declaration.Parent().Is("members") && declaration.Parent().Next().Exists():
		return syntax.Declaration{Kind: "field", Name: name, Body: body}
	}
	return syntax.Declaration{Kind: "variable", Name: name, Body: body}
}

func cDeclaresType(keyword, name, body syntax.Raw) syntax.Declaration {
	kind := "type"
	if kit.Lists("class namespace", keyword.Text()) && keyword.Prev().Text() != "enum" {
		kind = keyword.Text()
	}
	if !name.Exists() && body.Next().Is("name") {
		name = body.Next()
	}
	return syntax.Declaration{Kind: kind, Name: name, Body: body}
}

// cIsShouted reports whether a name looks like a macro's.
func cIsShouted(name string) bool { return name == strings.ToUpper(name) }

func cOwner(function syntax.Raw) string {
	scope := function.Prev()
	if scope.Text() == "~" {
		scope = scope.Prev()
	}
	if scope.Text() != "::" || !scope.Prev().Is("name") {
		return ""
	}
	return scope.Prev().Text()
}
