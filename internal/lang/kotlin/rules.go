package kotlin

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// kotlinContinuing are the words that can carry on a statement from the line above.
const kotlinContinuing = "as by catch constructor else finally get in is set where while"

func kotlinRules() *syntax.Language {
	language := &syntax.Language{
		HidesTokens: true,
		Comments:    []string{"line_comment", "multiline_comment"},
		Atoms:       []string{"string_literal", "character_literal", "shebang_line", "long_literal", "unsigned_literal"},
		Nodes: map[string]syntax.Rule{
			"integer_literal":          kit.PlainDigits,
			"hex_literal":              kit.PlainDigits,
			"bin_literal":              kit.PlainDigits,
			"real_literal":             kit.PlainDigits,
			"long_literal":             kit.PlainDigits,
			"unsigned_literal":         kit.PlainDigits,
			"parenthesized_expression": syntax.When(kotlinParenthesesOnlyGroup, syntax.Ungroup),
			"import_list":              syntax.Always(syntax.Unwrap), // a blank line starts another
			"import_header":            syntax.Always(syntax.Action{Unordered: true}),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(kotlinSemicolonIsOptional, syntax.Drop),
			",": syntax.When(kotlinCommaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "number spelling", "import order"},
		Gap:        kotlinGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: syntax.Directives{Words: []string{"ktlint-", "@formatter:"}},
		Containers: []string{"class_body", "enum_class_body"},
		// On a line of its own, the grammar parts a getter from its property.
		Guide: kit.Mending(kotlinPassLiteral, kit.Patch{Pattern: `(\n)[ \t]*get *\( *\)\s*[={:]`, Fill: ' '}),
		Mend: kit.Mending(kotlinPassLiteral,
			kit.Patch{Pattern: `\S( )\}`, Fill: '\n'}, // The grammar wants a line break after a class's last member.
			kit.Patch{Pattern: `\bclass \w+(?:<[^\n\x00]*>)?(\n)\s*(?:@|constructor|internal|private|protected|public)`, Fill: ' '},
			kit.Patch{Pattern: `\b(actual) va[lr] `, Fill: ' '},
			kit.Patch{Pattern: `\.\.(<)`, Fill: ' '},
			kit.Patch{Pattern: `[^\s(\[<,](,)[\s\x00]*(?:->|[>)\]])`, Fill: ' '},
			kit.Patch{Pattern: `\b(data) object\b`, Fill: ' '},
			kit.Patch{Pattern: `\b(fun) interface\b`, Fill: ' '},
		),
		Unsafe: kotlinUnsafe,
		Symbols: map[string]syntax.SymbolRule{
			"function_declaration":  kit.DeclaredBy("function", "simple_identifier", "function_body"),
			"secondary_constructor": kit.DeclaredBy("constructor", "constructor", "{"),
			"class_declaration":     kotlinClass,
			"object_declaration":    kit.DeclaredBy("object", "type_identifier", "class_body"),
			"type_alias":            kit.DeclaredBy("type", "type_identifier", "="),
			"enum_entry":            kit.DeclaredBy("constant", "simple_identifier", "value_arguments", "class_body"),
			"property_declaration":  kotlinProperty,
		},
	}
	language.Check = func(root syntax.Raw) []int { return kit.MisreadQuotes(root, language, kotlinPassLiteral) }
	return language
}

// The scanner aborts the process at 1,024 open strings, and an error inside a template leaves its string open.
func kotlinUnsafe(_, source string) (int, string) {
	if strings.Count(source, "${") >= 1000 {
		return 0, "too many string templates for the grammar"
	}
	return 0, ""
}

func kotlinPassLiteral(s *kit.QuoteScan) {
	switch {
	case s.Sees(`$"`):
		s.GiveUp() // The number of dollars says which templates are code.
	case s.Sees(`"""`):
		s.PassString(kit.QuoteForm{Open: `"""`, Close: `"""`, Hole: "${"})
	case s.Sees(`"`):
		s.PassString(kit.QuoteForm{Open: `"`, Close: `"`, Hole: "${", Escapes: []string{`\`}})
	case s.Sees("'"):
		s.PassString(kit.QuoteForm{Open: "'", Close: "'", Escapes: []string{`\`}})
	}
}

func kotlinCommaIsOptional(n syntax.Raw) bool {
	if n.Parent().Is("enum_class_body") {
		return n.Prev().Is("enum_entry") && n.Next().Is(";", "}")
	}
	return kit.IsTrailing(n) && n.Parent().Is("value_arguments", "function_value_parameters", "primary_constructor", "collection_literal",
		"type_arguments", "type_parameters", "indexing_suffix", "multi_variable_declaration", "function_type_parameters") ||
		n.Prev().Is("when_condition", "lambda_parameters") && n.Next().Is("->")
}

func kotlinSemicolonIsOptional(n syntax.Raw) bool {
	list, next := n.Parent(), kit.TokenAfter(n)
	if list.Is("enum_class_body") && n.Prev().Is("enum_entry", ",", "{") {
		return next.Is("}")
	}
	if !kotlinListsStatements(list) && !list.Is("package_header", "import_header", "when_entry") || !n.Prev().Named() {
		return false
	}
	// It may be the body of a loop or a branch, or part a name from a declaration that it would modify.
	last := kit.LastToken(n.Prev())
	isBody := !last.Named() && last.Parent().Is("if_expression", "for_statement", "while_statement")
	// The body of "fun() = a" takes the semicolon, so that it parts no statements.
	isTaken := last.Ancestor("anonymous_function").End() == last.End() && !next.StartsLine()
	return !isBody && !isTaken && (next.Is("}") || !n.Prev().Is("simple_identifier")) &&
		!n.Next().Is("getter", "setter", "secondary_constructor") && kit.StartsAfresh(next, kotlinContinuing)
}

// Without parentheses, "f((a < b), c > (d))" would have type arguments, and a lambda would get the call's label.
func kotlinParenthesesOnlyGroup(n syntax.Raw) bool {
	parent, prev := n.Parent(), n.Prev()
	switch inner := n.Only(); {
	case inner.Is("lambda_literal", "anonymous_function", "spread_expression", "prefix_expression") && !inner.First().Is("-", "!"):
		return false
	case parent.Is("value_argument"):
		return !inner.Is("comparison_expression") || parent.Parent().Only() == parent
	case prev.Is("(") && n.Next().Is(")"), kit.BindsTighter(n, kotlinContinuing):
		return true
	}
	return prev.Is("=", "return", "throw", "+=", "-=", "*=", "/=", "%=") && kit.EndsStatement(n, kotlinContinuing)
}

func kotlinClass(n syntax.Raw) syntax.Declaration {
	kind := "class"
	if keyword := n.ChildOfKind("interface", "enum"); keyword.Exists() {
		kind = keyword.Kind()
	}
	return kit.DeclaredBy(kind, "type_identifier", "class_body", "enum_class_body")(n)
}

func kotlinProperty(n syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "field", Name: n.ChildOfKind("variable_declaration").First(), Body: n.ChildOfKind("=", "property_delegate", "getter")}
	switch {
	case n.Parent().Is("statements"):
		return syntax.Declaration{}
	case n.ChildOfKind("modifiers").ChildOfKind("property_modifier").Exists():
		found.Kind = "constant"
	case n.Parent().Is("source_file"):
		found.Kind = "variable"
	}
	return found
}
