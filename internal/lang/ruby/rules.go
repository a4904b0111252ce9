package ruby

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rubyRules() *syntax.Language {
	joinsSymbolKey := syntax.When(func(n syntax.Raw) bool { return rubyIsSymbolKey(n.Prev()) }, syntax.Drop)
	words := syntax.When(func(n syntax.Raw) bool { return strings.ContainsAny(n.Text(), `\#`) }, syntax.Whole)
	return &syntax.Language{
		Comments: []string{"comment"},
		Atoms: []string{"string", "subshell", "regex", "delimited_symbol", "bare_string", "bare_symbol", "heredoc_body",
			"rational", "complex", "setter"},
		Nodes: map[string]syntax.Rule{
			"string":          rubyString,
			"string_array":    words,
			"symbol_array":    words,
			"heredoc_body":    rubyHeredoc,
			"integer":         kit.ScriptNumber,
			"float":           kit.ScriptNumber,
			"hash_key_symbol": rubyKey,

			"parenthesized_statements": syntax.When(rubyParenthesesOnlyGroup, syntax.Ungroup),
			"argument_list":            syntax.When(rubyCallParenthesesAreOptional, syntax.Action{DropEnds: true}),
			"method_parameters":        syntax.When(rubyParameterParenthesesAreOptional, syntax.Action{DropEnds: true}),
		},
		Tokens: map[string]syntax.Rule{
			",":    syntax.When(rubyCommaIsOptional, syntax.Drop),
			";":    syntax.When(rubySemicolonIsOptional, syntax.Drop),
			"then": syntax.Always(syntax.Drop),
			":":    joinsSymbolKey,
			"=>":   joinsSymbolKey,
		},
		Styles:       []string{"trailing commas", "semicolons", "parentheses", "quotes", "number spelling", "symbol keys", "then"},
		Gap:          rubyGap,
		Continuation: "\\\n",
		CRLF:         syntax.CRLFIsLF,
		IgnoresBOM:   true,
		Directives: syntax.Directives{
			Prefixes: []string{"#: ", "#| ", "# typed:", `#\ `},
			Words:    []string{"rubocop:", "standard:disable", "standard:enable", ":reek:", "steep:ignore"},
			Code:     rubyMagicComments,
		},
		Openers: []string{"<<", "%", "/", "=begin"},
		Unsafe:  rubyUnsafe,
		Check:   kit.DistrustAfter(rubyMisread),
		Symbols: map[string]syntax.SymbolRule{
			"method":           rubyDeclares("function"),
			"singleton_method": rubyDeclares("method"),
			"class":            rubyDeclares("class"),
			"module":           rubyDeclares("module"),
			"assignment":       rubyConstant,
		},
	}
}

func rubyString(n syntax.Raw) syntax.Action {
	if value, plain := kit.ScriptString(n.Text(), "#{", "#@", "#$"); plain {
		return syntax.Respell("'" + value + "'")
	}
	// The mark keeps it apart from a plain string with the same value.
	return syntax.Respell("raw " + n.Text())
}

func rubyKey(n syntax.Raw) syntax.Action {
	if !rubyIsSymbolKey(n) {
		return syntax.Keep
	}
	return syntax.Action{Op: syntax.OpRespell, Text: ":" + n.Text(), As: "simple_symbol"}
}

// rubyIsSymbolKey knows the keys that can be written both as "a:" and as ":a =>".
func rubyIsSymbolKey(n syntax.Raw) bool {
	return n.Is("hash_key_symbol", "simple_symbol") && n.Field() == "key" && n.Parent().Is("pair") &&
		n.Next().Is(":") == n.Is("hash_key_symbol")
}

func rubyCommaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	if !n.Next().Is(")", "]", "}") || !kit.IsTrailing(n) || n.Prev().Is("block_argument", "forward_argument", "heredoc_body") || rubyIsCommand(n.Prev()) {
		return false
	}
	return list.Is("array", "hash") || list.Is("argument_list") && list.Parent().Is("call")
}

// rubyIsCommand reports a call whose arguments have no parentheses.
func rubyIsCommand(n syntax.Raw) bool {
	arguments := n.ChildOfKind("argument_list")
	return arguments.Exists() && !arguments.First().Is("(")
}

func rubySemicolonIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	if list.Is("empty_statement") {
		list = list.Parent()
	}
	return !list.Is("block_parameters", "lambda_parameters", "parenthesized_statements") && !n.Next().Is("block_parameters") && kit.ScriptEndsCodeLine(n)
}

func rubyParenthesesOnlyGroup(n syntax.Raw) bool {
	inner, parent := n.Only(), n.Parent()
	switch inner.Kind() {
	case "identifier", "constant", "instance_variable", "integer", "float", "true", "false", "element_reference", "call", "unary", "binary", "conditional":
	default:
		return false
	}
	isWhole := n.Field() == "condition" && !parent.Is("conditional") || n.Field() == "right" && parent.Is("assignment", "operator_assignment") ||
		n.Field() == "value" && parent.Is("pair") || parent.Is("array") || parent.Is("argument_list") && n.Prev().Exists()
	isOperand := kit.ScriptBindsTighter(n) || n.Field() == "condition" && kit.ScriptPrecedence(inner) > 0
	return (isWhole || isOperand) && !rubyIsOpenEnded(n)
}

// rubyIsOpenEnded reports whether something between parentheses could, without
// them, take in what follows, or bind more loosely than what is outside.
func rubyIsOpenEnded(group syntax.Raw) bool {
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

func rubyCallParenthesesAreOptional(n syntax.Raw) bool {
	call, first := n.Parent(), n.First().Next()
	if !n.First().Is("(") || !call.Is("call") || !call.Child("method").Is("identifier") {
		return false
	}
	hasReceiver := call.Child("receiver").Exists()
	if first.Is(")") {
		// Without a receiver, the name may be a variable's.
		return hasReceiver && !call.Next().Is("=", "::") && !call.Parent().Is("operator_assignment", "left_assignment_list", "conditional")
	}
	if !rubyListsStatements(call.Parent()) || n.Next().Exists() || first.Text() == "" {
		return false
	}
	c := first.Text()[0]
	return (syntax.IsWordByte(c) || c == '"' || c == '\'' || c == '@' || c == ':' && hasReceiver) && !rubyIsOpenEnded(n)
}

func rubyParameterParenthesesAreOptional(n syntax.Raw) bool {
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
func rubyMagicComments(group syntax.Group) ([]syntax.Extent, bool) {
	text := strings.ReplaceAll(strings.ToLower(group.Text()), "-", "_")
	if kit.HoldsAny(text, "frozen_string_literal", "shareable_constant_value", "warn_indent") {
		return []syntax.Extent{group.Extent()}, true
	}
	return nil, false
}

func rubyDeclares(kind string) syntax.SymbolRule {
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

func rubyConstant(n syntax.Raw) syntax.Declaration {
	if !n.First().Is("constant") {
		return syntax.Declaration{}
	}
	return syntax.Declaration{Kind: "constant", Name: n.First(), Body: n.Child("right")}
}
