package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	joinsSymbolKey := syntax.When(func(n syntax.Raw) bool { return isSymbolKey(n.Prev()) }, syntax.Drop)
	words := syntax.When(func(n syntax.Raw) bool { return strings.ContainsAny(n.Text(), `\#`) }, syntax.Whole)
	return &syntax.Language{
		Comments: []string{"comment"},
		Atoms: []string{"string", "subshell", "regex", "delimited_symbol", "bare_string", "bare_symbol", "heredoc_body",
			"rational", "complex", "setter"},
		Nodes: map[string]syntax.Rule{
			"string":          respellString,
			"string_array":    words,
			"symbol_array":    words,
			"heredoc_body":    reflowHeredoc,
			"integer":         kit.ScriptNumber,
			"float":           kit.ScriptNumber,
			"hash_key_symbol": respellKey,

			"parenthesized_statements": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"argument_list":            syntax.When(callParenthesesAreOptional, syntax.Action{DropEnds: true}),
			"method_parameters":        syntax.When(parameterParenthesesAreOptional, syntax.Action{DropEnds: true}),
		},
		Tokens: map[string]syntax.Rule{
			",":    syntax.When(commaIsOptional, syntax.Drop),
			";":    syntax.When(semicolonIsOptional, syntax.Drop),
			"then": syntax.Always(syntax.Drop),
			":":    joinsSymbolKey,
			"=>":   joinsSymbolKey,
		},
		Styles:       []string{"trailing commas", "semicolons", "parentheses", "quotes", "number spelling", "symbol keys", "then"},
		Gap:          nameGap,
		Continuation: "\\\n",
		CRLF:         syntax.CRLFIsLF,
		IgnoresBOM:   true,
		Directives: syntax.Directives{
			Prefixes: []string{"#: ", "#| ", "# typed:", `#\ `},
			Words:    []string{"rubocop:", "standard:disable", "standard:enable", ":reek:", "steep:ignore"},
			Code:     magicComments,
		},
		Openers: []string{"<<", "%", "/", "=begin"},
		Unsafe:  findUnsafe,
		Check:   kit.DistrustAfter(isMisread),
		Symbols: map[string]syntax.SymbolRule{
			"method":           declares("function"),
			"singleton_method": declares("method"),
			"class":            declares("class"),
			"module":           declares("module"),
			"assignment":       declaresConstant,
		},
	}
}

func respellString(n syntax.Raw) syntax.Action {
	if value, plain := kit.ScriptString(n.Text(), "#{", "#@", "#$"); plain {
		return syntax.Respell("'" + value + "'")
	}
	// The mark keeps it apart from a plain string with the same value.
	return syntax.Respell("raw " + n.Text())
}

func respellKey(n syntax.Raw) syntax.Action {
	if !isSymbolKey(n) {
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpRespell, Text: ":" + n.Text(), As: "simple_symbol"}
}

// isSymbolKey knows the keys that can be written both as "a:" and as ":a =>".
func isSymbolKey(n syntax.Raw) bool {
	return n.Is("hash_key_symbol", "simple_symbol") && n.Field() == "key" && n.Parent().Is("pair") &&
		n.Next().Is(":") == n.Is("hash_key_symbol")
}

func commaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	if !n.Next().Is(")", "]", "}") || !kit.IsTrailing(n) || n.Prev().Is("block_argument", "forward_argument", "heredoc_body") || isCommand(n.Prev()) {
		return false
	}
	return list.Is("array", "hash") || list.Is("argument_list") && list.Parent().Is("call")
}

// isCommand reports a call whose arguments have no parentheses.
func isCommand(n syntax.Raw) bool {
	arguments := n.ChildOfKind("argument_list")
	return arguments.Exists() && !arguments.First().Is("(")
}

func semicolonIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	if list.Is("empty_statement") {
		list = list.Parent()
	}
	return !list.Is("block_parameters", "lambda_parameters", "parenthesized_statements") && !n.Next().Is("block_parameters") && kit.ScriptEndsCodeLine(n)
}

func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	switch inner.Kind() {
	case "identifier", "constant", "instance_variable", "integer", "float", "true", "false", "element_reference", "call", "unary", "binary", "conditional":
	default:
		return false
	}
	isWhole := n.Field() == "condition" && !parent.Is("conditional") || n.Field() == "right" && parent.Is("assignment", "operator_assignment") ||
		n.Field() == "value" && parent.Is("pair") || parent.Is("array") || parent.Is("argument_list") && n.Prev().Exists()
	isOperand := kit.ScriptBindsTighter(n) || n.Field() == "condition" && kit.ScriptPrecedence(inner) > 0
	return (isWhole || isOperand) && !isOpenEnded(n)
}

// isOpenEnded reports whether something between parentheses could, without
// them, take in what follows, or bind more loosely than what is outside.
func isOpenEnded(group syntax.Raw) bool {
	for n := range group.Descendants() {
		switch n.Kind() {
		case "do_block", "and", "or", "not", "defined?", ";", "range", "assignment", "operator_assignment", "test_pattern", "match_pattern",
			"rescue_modifier", "heredoc_body", "yield", "return", "break", "next":
			return true
		case "argument_list":
			if !n.First().Is("(") {
				return true
			}
		case "pair":
			if n.Last().Is(":") {
				return true
			}
		}
	}
	return false
}

func callParenthesesAreOptional(n syntax.Raw) bool {
	call, first := n.Parent(), n.First().Next()
	if !n.First().Is("(") || !call.Is("call") || !call.Child("method").Is("identifier") {
		return false
	}
	hasReceiver := call.Child("receiver").Exists()
	if first.Is(")") {
		// Without a receiver, the name may be a variable's.
		return hasReceiver && !call.Next().Is("=", "::") && !call.Parent().Is("operator_assignment", "left_assignment_list", "conditional")
	}
	if !listsStatements(call.Parent()) || n.Next().Exists() || first.Text() == "" {
		return false
	}
	c := first.Text()[0]
	return (syntax.IsWordByte(c) || c == '"' || c == '\'' || c == '@' || c == ':' && hasReceiver) && !isOpenEnded(n)
}

func parameterParenthesesAreOptional(n syntax.Raw) bool {
	if !n.First().Is("(") || n.Next().Is("=") {
		return false
	}
	for child := range n.Children() {
		if !child.Is("(", ")", ",", "identifier") {
			return false
		}
	}
	after := strings.TrimLeft(n.Source()[n.End():], " \t")
	return !n.Last().Prev().Is(",") && after != "" && strings.IndexByte("\n;#", after[0]) >= 0
}

// Ruby reads its magic comments in any case, with hyphens or underscores.
func magicComments(group syntax.Group) ([]syntax.Extent, bool) {
	text := strings.ReplaceAll(strings.ToLower(group.Text()), "-", "_")
	if kit.HoldsAny(text, "frozen_string_literal", "shareable_constant_value", "warn_indent") {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}

func declares(kind string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		found := syntax.Declares(kind)(n)
		if !found.Body.Exists() {
			found.Body = n.Last()
		}
		if kind == "function" && n.Parent().Is("body_statement") {
			found.Kind = "method"
		}
		return found
	}
}

func declaresConstant(n syntax.Raw) syntax.Declaration {
	if !n.First().Is("constant") {
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: "constant", Name: n.First(), Body: n.Child("right")}
}
