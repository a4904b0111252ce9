package lua

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: readSource},
		Cuttable: []string{"chunk", "block", "table"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"string": respellString,
			"number": kit.FoldCase,
			// "(a)" is a chain that holds a group that holds an expression. All three go together.
			"chain":      syntax.When(parenthesesOnlyGroup, syntax.Unwrap),
			"group":      syntax.When(isOptionalGroup, syntax.Ungroup),
			"expression": syntax.When(func(n syntax.Raw) bool { return isOptionalGroup(n.Parent()) }, syntax.Unwrap),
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
	language.Directives = directives(language)
	return language
}

func respellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if text[0] == '[' { // [[a]] has no escapes.
		return syntax.Keep
	}
	return syntax.Respell(`"` + kit.UnescapeQuotes(text[1:len(text)-1]) + `"`)
}

// respellSeparator drops a trailing separator and a semicolon after a statement, and compares {a; b} as {a, b}.
func respellSeparator(n syntax.Raw) syntax.Action {
	text := n.Text()
	if text != "," && text != ";" {
		return syntax.Keep
	}
	inTable := n.Parent().Is("table")
	switch {
	case inTable && n.Next().Text() == "}":
		return syntax.Drop
	case inTable:
		return syntax.Respell(",")
	case text == ";" && n.Prev().Named(): // Lua 5.1 refuses ";;".
		return syntax.Drop
	}
	return syntax.Keep
}

// nameGap marks a call whose parenthesis starts a line, which Lua 5.1 refuses.
func nameGap(gap syntax.Gap) string {
	return kit.NameIf(gap.Newline && gap.Next.Parent().Is("arguments") && gap.Next.Text() == "(", "line break")
}

func declaresFunction(n syntax.Raw) syntax.Declaration {
	name := n.ChildOfKind("path")
	equals := n.Parent().Prev()
	if !name.Exists() && equals.Text() == "=" && equals.Prev().Named() { // f = function() end
		name = equals.Prev()
	}
	body := n.ChildOfKind("block")
	if !body.Exists() {
		body = n.Last()
	}
	return syntax.Declaration{Kind: "function", Name: name, Body: body}
}
