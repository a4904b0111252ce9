package elixir

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	return &syntax.Language{
		Comments: []string{"comment"},
		Atoms:    []string{"quoted_atom"},
		Nodes: map[string]syntax.Rule{
			"string":         respellString,
			"sigil":          respellString,
			"charlist":       kit.ReflowHeredoc,
			"keyword":        syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"quoted_keyword": syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"integer":        kit.PlainDigits,
			"float":          kit.PlainDigits,
			"block":          syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"arguments":      syntax.When(callNeedsNoParentheses, syntax.Action{DropEnds: true}),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(semicolonIsOptional, syntax.Drop),
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:        []string{"trailing commas", "semicolons", "parentheses", "number spelling"},
		HasDocstrings: true,
		Gap:           nameGap,
		Continuation:  "\\\n",
		CRLF:          syntax.CRLFIsSpace,
		Directives:    syntax.Directives{Words: []string{"credo:", "coveralls-ignore", "sobelow_skip"}},
		Containers:    []string{"do_block"},
		Unsafe:        findUnsafe,
		Symbols:       map[string]syntax.SymbolRule{"call": declaresDefinition},
	}
}

// Generators keep templates under the language's own extensions.
func findUnsafe(path, source string) (int, string) {
	if at := strings.Index(source, "<%"); at >= 0 && strings.Contains(path, "templates/") {
		return at, "template syntax"
	}
	return 0, ""
}

// Documentation that holds a doctest or an interpolation is code.
func respellString(n syntax.Raw) syntax.Action {
	action, call := kit.ReflowHeredoc(n), n.Parent().Parent()
	if call.Prev().Is("@") && kit.Lists("doc moduledoc typedoc", call.First().Text()) && !kit.HoldsAny(n.Text(), "iex>", "iex(") && !n.ChildOfKind("interpolation").Exists() {
		action.Op = syntax.OpDocstring
	}
	return action
}

// A call takes a trailing comma only after keywords.
func commaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	if list.Is("keywords") {
		return !n.Next().Exists() && kit.TokenAfter(n).Is(")", "]", "}") && (!list.Parent().Is("arguments") || list.Next().Is(")"))
	}
	return list.Is("list", "tuple", "map_content", "bitstring") && n.Prev().Named() && (!n.Next().Exists() || n.Next().Is("]", "}", ">>"))
}

func semicolonIsOptional(n syntax.Raw) bool {
	next := kit.TokenAfter(n)
	return listsStatements(n.Parent()) && n.Prev().Named() && !kit.LastToken(n.Prev()).Is("..", "...") &&
		(kit.StartsAfresh(next, "and or in not when do") || next.Is("atom", "{", "[", "%"))
}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	if inner.Is("") || !inner.Prev().Is("(") || !inner.Next().Is(")") || !isClosed(inner) {
		return false
	}
	return isPlainOperation(parent) || parent.Is("pair", "list", "tuple") || parent.Is("arguments") && kit.IsWholeArgument(n)
}

// isClosed reports whether an expression cannot take in what follows it.
func isClosed(n syntax.Raw) bool {
	for ; isPlainOperation(n); n = n.First() {
		if !isClosed(n.Last()) {
			return false
		}
	}
	return n.Is("identifier", "integer", "float", "atom", "alias", "string", "list", "tuple", "map", "block") ||
		n.Is("call") && (n.Last().Last().Is(")") && n.First().Text() != "unquote_splicing" || n.Last().Is("dot"))
}

// The grammar is right about the precedence of these operators.
func isPlainOperation(n syntax.Raw) bool {
	return n.Is("binary_operator") && n.Child("operator").Is("=", "+", "-", "*", "/", "==", "!=", "===", "!==", "<", ">", "<=", ">=", "&&", "||", "and", "or", "|>", "++", "<>")
}

// A call that ends a statement means the same without parentheses, unless its first argument could be read as an operator's.
func callNeedsNoParentheses(n syntax.Raw) bool {
	call, first := n.Parent(), n.First().Next()
	target, statement := call.First(), call
	if call.Prev().Is("=") {
		statement = call.Parent()
	}
	if !n.First().Is("(") || !first.Named() || !call.Is("call") || !listsStatements(statement.Parent()) || !target.Is("identifier") && !target.Last().Is("identifier") {
		return false
	}
	for argument := range n.Children() {
		if argument.Is("call") && !isClosed(argument) {
			return false
		}
	}
	return !strings.Contains("+-(", first.Text()[:1])
}

func declaresDefinition(n syntax.Raw) syntax.Declaration {
	arguments := n.First().Next()
	found := syntax.Declaration{Name: arguments.First(), Body: arguments.Next()}
	if found.Name.Is("(") {
		found.Name = found.Name.Next()
	}
	if !found.Body.Exists() {
		found.Body = arguments.ChildOfKind("keywords")
	}
	switch n.First().Text() {
	case "defmodule", "defprotocol", "defimpl":
		found.Kind = "module"
	case "def", "defp", "defmacro", "defmacrop", "defguard", "defguardp", "defdelegate":
		if found.Kind = "function"; found.Name.Child("operator").Is("when") {
			found.Name = found.Name.First()
		}
		if found.Name.Is("call") {
			found.Name = found.Name.First()
		}
	case "test":
		found.Kind, found.Name = "test", found.Name.ChildOfKind("quoted_content")
	default:
		return syntax.Declaration{}
	}
	return found
}
