//go:build !siftdiff_no_swift && (!siftdiff_only || siftdiff_swift)

package rules

import (
	"strings"

	"github.com/smacker/go-tree-sitter/swift"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { register("swift", swiftRules) }

// swiftContinuing are the words that can carry on a statement from the line above.
const swiftContinuing = "as async catch else in is rethrows throws where while"

func swiftRules() *syntax.Language {
	language := &syntax.Language{
		Grammar:     swift.GetLanguage,
		HidesTokens: true,
		Comments:    []string{"comment", "multiline_comment"},
		Atoms:       []string{"line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal", "shebang_line", "custom_operator"},
		Nodes: map[string]syntax.Rule{
			"integer_literal":           plainDigits,
			"hex_literal":               plainDigits,
			"oct_literal":               plainDigits,
			"bin_literal":               plainDigits,
			"real_literal":              plainDigits,
			"multi_line_string_literal": reflowHeredoc,
			"raw_string_literal":        reflowHeredoc,
			"directive":                 syntax.Always(syntax.Action{Op: syntax.OpTrim}),
			"tuple_expression":          syntax.When(swiftParenthesesOnlyGroup, syntax.Ungroup),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(swiftSemicolonIsOptional, syntax.Drop),
			",": trailingIn("array_literal", "dictionary_literal"),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "number spelling"},
		Gap:        swiftGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: syntax.Directives{Words: []string{"swift-tools-version", "swift-format-ignore", "sourcery:", "expected-error", "expected-warning", "expected-note"}},
		// The grammar takes "*" for an emoji, and so "a*b" for a name.
		Guide: mending(swiftPassLiteral, patch{`(\*)\s*[^\s,)]`, '%'}),
		Mend: mending(swiftPassLiteral,
			patch{`(?:[(:=,]|\breturn) ?(\(\))[),\n]`, 'x'},
			patch{`(#)(?:expect|require|isolation|[A-Z])`, 'x'},
			patch{`\b(?:nonisolated|throws)(\([\w.]+\))`, ' '},
			patch{`[:,&] (~)[A-Z]`, ' '},
			patch{`[:>=] (sending|isolated|consume) [\w(\[@]`, ' '},
			patch{`[^\s(,](,)[\s\x00]*\)`, ' '},
		),
		Containers: []string{"class_body", "enum_class_body", "protocol_body"},
		Symbols: map[string]syntax.SymbolRule{
			"function_declaration":          syntax.Declares("function"),
			"protocol_function_declaration": syntax.Declares("method"),
			"init_declaration":              declaredBy("constructor", "init", "function_body"),
			"deinit_declaration":            declaredBy("method", "deinit", "function_body"),
			"subscript_declaration":         declaredBy("method", "subscript", "computed_property"),
			"class_declaration":             swiftType,
			"protocol_declaration":          swiftType,
			"typealias_declaration":         declaredBy("type", "type_identifier", "="),
			"enum_entry":                    syntax.Declares("constant"),
			"property_declaration":          swiftProperty,
		},
	}
	language.Check = func(root syntax.Raw) []int { return misreadQuotes(root, language, swiftPassLiteral) }
	return language
}

func swiftPassLiteral(s *quoteScan) {
	if s.byteAt(s.at-1) == '#' {
		return
	}
	hashes := s.source[s.at:s.skip(s.at, "#")]
	quote := `"`
	switch rest := s.source[s.at+len(hashes):]; {
	case hashes != "" && strings.HasPrefix(rest, "/"):
		s.passString(quoteForm{open: hashes + "/", close: "/" + hashes, escapes: []string{`\`}})
		return
	case !strings.HasPrefix(rest, quote):
		return
	case strings.HasPrefix(rest, `"""`) && (hashes == "" || strings.HasPrefix(rest[3:], "\n")):
		quote = `"""`
	}
	s.passString(quoteForm{open: hashes + quote, close: quote + hashes, hole: `\` + hashes + "(", escapes: []string{`\` + hashes}})
}

// "return" takes the expression on the next line, and "break" a label.
func swiftSemicolonIsOptional(n syntax.Raw) bool {
	prev, next := n.Prev(), tokenAfter(n)
	if !prev.Named() || prev.Is("directive") || !swiftListsStatements(n.Parent()) && !n.Parent().Is("enum_entry") {
		return false
	}
	isOpen := lastToken(prev).Is("return", "break", "continue") || prev.Is("simple_identifier")
	return next.Is("}", "case") || !isOpen && startsAfresh(next, swiftContinuing)
}

func swiftParenthesesOnlyGroup(n syntax.Raw) bool {
	// A closure in a condition needs them, and so does an assignment or "&x" anywhere.
	inner, prev := n.Only(), n.Prev()
	if !inner.Exists() || !inner.Next().Is(")") || inner.Is("assignment", "custom_operator", "tuple_expression", "value_parameter_pack", "value_pack_expansion") ||
		inner.First().Is("&") || strings.Contains(inner.Text(), "{") {
		return false
	}
	if prev.Is("if", "while", "switch", "guard") && n.Next().Is("{", "else") || bindsTighter(n, swiftContinuing) {
		return true
	}
	return prev.Is("=", "return", "+=", "-=", "*=", "/=") && !n.Parent().Is("enum_entry") && endsStatement(n, swiftContinuing)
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
