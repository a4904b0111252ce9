package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// swiftContinuing are the words that can carry on a statement from the line above.
const swiftContinuing = "as async catch else in is rethrows throws where while"

func swiftRules() *syntax.Language {
	language := &syntax.Language{
		HidesTokens: true,
		Comments:    []string{"comment", "multiline_comment"},
		Atoms:       []string{"line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal", "shebang_line", "custom_operator"},
		Nodes: map[string]syntax.Rule{
			"integer_literal":           kit.PlainDigits,
			"hex_literal":               kit.PlainDigits,
			"oct_literal":               kit.PlainDigits,
			"bin_literal":               kit.PlainDigits,
			"real_literal":              kit.PlainDigits,
			"multi_line_string_literal": kit.ReflowHeredoc,
			"raw_string_literal":        kit.ReflowHeredoc,
			"directive":                 syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"tuple_expression":          syntax.When(swiftParenthesesOnlyGroup, syntax.Ungroup),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(swiftSemicolonIsOptional, syntax.Drop),
			",": kit.TrailingIn("array_literal", "dictionary_literal"),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "number spelling"},
		Gap:        swiftGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: syntax.Directives{Words: []string{"swift-tools-version", "swift-format-ignore", "sourcery:", "expected-error", "expected-warning", "expected-note"}},
		// The grammar takes "*" for an emoji, and so "a*b" for a name.
		Guide: kit.Mending(swiftPassLiteral, kit.Patch{Pattern: `(\*)\s*[^\s,)]`, Fill: '%'}),
		Mend: kit.Mending(swiftPassLiteral,
			kit.Patch{Pattern: `(?:[(:=,]|\breturn) ?(\(\))[),\n]`, Fill: 'x'},
			kit.Patch{Pattern: `(#)(?:expect|require|isolation|[A-Z])`, Fill: 'x'},
			kit.Patch{Pattern: `\b(?:nonisolated|throws)(\([\w.]+\))`, Fill: ' '},
			kit.Patch{Pattern: `[:,&] (~)[A-Z]`, Fill: ' '},
			kit.Patch{Pattern: `[:>=] (sending|isolated|consume) [\w(\[@]`, Fill: ' '},
			kit.Patch{Pattern: `[^\s(,](,)[\s\x00]*\)`, Fill: ' '},
		),
		Containers: []string{"class_body", "enum_class_body", "protocol_body"},
		Symbols: map[string]syntax.SymbolRule{
			"function_declaration":          syntax.Declares("function"),
			"protocol_function_declaration": syntax.Declares("method"),
			"init_declaration":              kit.DeclaredBy("constructor", "init", "function_body"),
			"deinit_declaration":            kit.DeclaredBy("method", "deinit", "function_body"),
			"subscript_declaration":         kit.DeclaredBy("method", "subscript", "computed_property"),
			"class_declaration":             swiftType,
			"protocol_declaration":          swiftType,
			"typealias_declaration":         kit.DeclaredBy("type", "type_identifier", "="),
			"enum_entry":                    syntax.Declares("constant"),
			"property_declaration":          swiftProperty,
		},
	}
	language.Check = func(root syntax.Raw) []int { return kit.MisreadQuotes(root, language, swiftPassLiteral) }
	return language
}

func swiftPassLiteral(s *kit.QuoteScan) {
	if s.ByteAt(s.At-1) == '#' {
		return
	}
	hashes := s.Source[s.At:s.Skip(s.At, "#")]
	quote := `"`
	switch rest := s.Source[s.At+len(hashes):]; {
	case hashes != "" && strings.HasPrefix(rest, "/"):
		s.PassString(kit.QuoteForm{Open: hashes + "/", Close: "/" + hashes, Escapes: []string{`\`}})
		return
	case !strings.HasPrefix(rest, quote):
		return
	case strings.HasPrefix(rest, `"""`) && (hashes == "" || strings.HasPrefix(rest[3:], "\n")):
		quote = `"""`
	}
	s.PassString(kit.QuoteForm{Open: hashes + quote, Close: quote + hashes, Hole: `\` + hashes + "(", Escapes: []string{`\` + hashes}})
}

// "return" takes the expression on the next line, and "break" a label.
func swiftSemicolonIsOptional(n syntax.Raw) bool {
	prev, next := n.Prev(), kit.TokenAfter(n)
	if !prev.Named() || prev.Is("directive") || !swiftListsStatements(n.Parent()) && !n.Parent().Is("enum_entry") {
		return false
	}
	isOpen := kit.LastToken(prev).Is("return", "break", "continue") || prev.Is("simple_identifier")
	return next.Is("}", "case") || !isOpen && kit.StartsAfresh(next, swiftContinuing)
}

func swiftParenthesesOnlyGroup(n syntax.Raw) bool {
	// A closure in a condition needs them, and so does an assignment or "&x" anywhere.
	inner, prev := n.Only(), n.Prev()
	if !inner.Exists() || !inner.Next().Is(")") || inner.Is("assignment", "custom_operator", "tuple_expression", "value_parameter_pack", "value_pack_expansion") ||
		inner.First().Is("&") || strings.Contains(inner.Text(), "{") {
		return false
	}
	if prev.Is("if", "while", "switch", "guard") && n.Next().Is("{", "else") || kit.BindsTighter(n, swiftContinuing) {
		return true
	}
	return prev.Is("=", "return", "+=", "-=", "*=", "/=") && !n.Parent().Is("enum_entry") && kit.EndsStatement(n, swiftContinuing)
}

func swiftType(n syntax.Raw) syntax.Declaration {
	return syntax.Declares(n.Child("declaration_kind").Text())(n)
}

func swiftProperty(n syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "field", Name: n.Child("name"), Body: n.ChildOfKind("=", "computed_property", "willset_didset_block")}
	switch {
	case n.Parent().Is("statements"):
		return syntax.Declaration{}
	case found.Body.Is("computed_property"):
		found.Kind = "function"
	case n.Parent().Is("source_file"):
		found.Kind = "variable"
	}
	return found
}
