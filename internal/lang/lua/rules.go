package lua

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The bundled grammar's scanner keeps its state in global variables, so two
// parses at once would corrupt each other. Lua is read by [readSource] instead.
func rules() *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: readSource},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"string":     respellString,
			"number":     kit.FoldCase,
			"chain":      syntax.When(parenthesesOnlyGroup, syntax.Unwrap),
			"group":      syntax.When(func(n syntax.Raw) bool { return parenthesesOnlyGroup(n.Parent()) }, syntax.Ungroup),
			"expression": syntax.When(func(n syntax.Raw) bool { return parenthesesOnlyGroup(n.Parent().Parent()) && n.Parent().Is("group") }, syntax.Unwrap),
			"arguments":  syntax.When(isLoneLiteral, syntax.Action{DropEnds: true}),
		},
		Tokens:     map[string]syntax.Rule{".": respellSeparator},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "quotes", "number case"},
		Gap:        nameGap,
		Inert:      syntax.Spaces | syntax.Newlines,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Symbols:    map[string]syntax.SymbolRule{"function": declaresFunction},
	}
	language.Directives = syntax.Directives{
		Prefixes: []string{"#", "--!"},
		Words:    []string{"luacheck:", "luacov:", "selene:", "stylua:"},
		Code:     func(group syntax.Group) ([]syntax.Extent, bool) { return annotations(language, group) },
	}
	return language
}

func respellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if text[0] == '[' {
		return syntax.Keep
	}
	return syntax.Respell(`"` + kit.UnescapeQuotes(text[1:len(text)-1]) + `"`)
}

func respellSeparator(n syntax.Raw) syntax.Action {
	switch text, parent := n.Text(), n.Parent(); {
	case text != "," && text != ";":
		return syntax.Keep
	case parent.Is("table") && n.Next().Text() == "}":
		return syntax.Drop
	case parent.Is("table"):
		return syntax.Respell(",")
	case text == ";" && n.Prev().Named():
		// Lua 5.1 has no empty statement.
		return syntax.Drop
	}
	return syntax.Keep
}

// isLoneLiteral reports arguments that can do without their parentheses.
func isLoneLiteral(n syntax.Raw) bool {
	return n.First().Is(".") && n.Only().Only().Is("string", "table")
}

// parenthesesOnlyGroup holds for a chain that is just an expression in parentheses that it can do without.
func parenthesesOnlyGroup(chain syntax.Raw) bool {
	group, around := chain.First(), chain.Parent()
	if !group.Is("group") || group.Next().Exists() || !around.Is("expression") {
		return false
	}
	inner, isWhole := group.Only(), around.First() == chain && !chain.Next().Exists()
	if isWhole {
		// Parentheses cut a call or "..." down to one value. Of two pairs, the outer one decides.
		lone := inner.First()
		isMultiple := !lone.Next().Exists() && (lone.Text() == "..." || lone.Last().Is("arguments"))
		return !around.Parent().Is("group") && (!isMultiple || kit.Lists("if elseif while", around.Prev().Text()))
	}
	outer := max(operatorPrecedence(chain.Prev()), operatorPrecedence(chain.Next()))
	for part := range inner.Children() {
		if part.Is("operator") && operatorPrecedence(part) <= outer {
			return false
		}
	}
	return true
}

func operatorPrecedence(operator syntax.Raw) int {
	const unary = 11
	if operator.Exists() && (!operator.Prev().Exists() || operator.Prev().Is("operator")) {
		return unary
	}
	return precedence(operator.Text())
}

// Lua 5.1 refuses a call whose parenthesis starts a line.
func nameGap(gap syntax.Gap) string {
	return kit.NameIf(gap.Newline && gap.Next.Parent().Is("arguments") && gap.Next.Text() == "(", "line break")
}

func declaresFunction(n syntax.Raw) syntax.Declaration {
	name := n.ChildOfKind("path")
	if equals := n.Parent().Prev(); !name.Exists() && equals.Text() == "=" && equals.Prev().Named() {
		name = equals.Prev()
	}
	body := n.ChildOfKind("block")
	if !body.Exists() {
		body = n.Last()
	}
	return syntax.Declaration{Kind: "function", Name: name, Body: body}
}

// annotations picks what the language server reads, without the prose around it.
func annotations(language *syntax.Language, group syntax.Group) (code []syntax.Extent, decided bool) {
	for _, comment := range group.Comments {
		r := kit.Reading{Source: strings.TrimRight(comment.Text(), " \t")}
		r.At = r.Skip(0, "- [=")
		isAnnotation := (r.Sees("@") || r.Sees("|")) && (strings.HasPrefix(r.Source, "---") || strings.HasPrefix(r.Source, "--["))
		switch {
		case r.Sees("@diagnostic"), !isAnnotation && language.HasDirective(syntax.Group{Comments: []syntax.Raw{comment}}):
			return nil, false
		case !isAnnotation:
			continue
		}
		end := len(r.Source)
		if (r.Sees("@param ") || r.Sees("@field ")) && !kit.HoldsAny(r.Source, "private ", "protected ", "public ", "package ", "\"", "'", "\n") {
			end, _ = r.TypeEnd(r.WordEnd(r.At + 1)) // the name
			end, _ = r.TypeEnd(end)
		}
		code = append(code, syntax.Extent{Start: comment.Start(), End: comment.Start() + end})
	}
	return code, true
}
