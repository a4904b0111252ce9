package scala

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// scalaContinuing are the words that can carry on a statement from the line above.
const scalaContinuing = "catch derives do else end extends finally forSome match then while with yield"

// The rules hold for Scala 2 and Scala 3 at once, since a file does not say which it is.
func scalaRules() *syntax.Language {
	language := &syntax.Language{
		HidesTokens: true,
		Comments:    []string{"comment", "block_comment"},
		Atoms:       []string{"string", "interpolated_string_expression", "character_literal"},
		Nodes: map[string]syntax.Rule{
			"integer_literal":          kit.PlainDigits,
			"floating_point_literal":   kit.PlainDigits,
			"parenthesized_expression": syntax.When(scalaParenthesesOnlyGroup, syntax.Ungroup),
			"indented_block":           syntax.When(scalaOnlyWrapsLine, syntax.Unwrap),
		},
		Tokens: map[string]syntax.Rule{
			";": syntax.When(scalaSemicolonIsOptional, syntax.Drop),
			",": syntax.When(scalaCommaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "number spelling"},
		Gap:        scalaGap,
		Indented:   []string{"indented_block", "indented_cases"},
		CRLF:       syntax.CRLFIsSpace,
		IgnoresBOM: true,
		// Scala 2 reads a Unicode escape before it finds the end of a comment.
		Directives: syntax.Directives{Prefixes: []string{"//>"}, Words: []string{`\u`, "$COVERAGE-", "format: o", "scalafix:"}},
		// The grammar ends a statement at an operator that ends a line.
		Guide:      kit.Mending(scalaPassLiteral, kit.Patch{Pattern: ` (?:[-+*/%&|^<>]|[-+*/%&|^<>=!:~]+[+*/%&|^<=:~]|>>+)\r?(\n)[ \t]*\S`, Fill: ' '}),
		Mend:       kit.Mending(scalaPassLiteral, kit.Patch{Pattern: `[^\s(,](,)[ \x00]*\r?\n[\s\x00]*[)\]}]`, Fill: ' '}),
		Containers: []string{"template_body", "enum_body"},
		Symbols: map[string]syntax.SymbolRule{
			"function_definition":  syntax.Declares("function"),
			"function_declaration": syntax.Declares("function"),
			"class_definition":     syntax.Declares("class"),
			"object_definition":    syntax.Declares("object"),
			"package_object":       syntax.Declares("object"),
			"trait_definition":     syntax.Declares("trait"),
			"enum_definition":      syntax.Declares("enum"),
			"given_definition":     syntax.Declares("object"),
			"type_definition":      kit.DeclaredBy("type", "type_identifier", "="),
			"val_definition":       scalaValue,
			"var_definition":       scalaValue,
		},
	}
	language.Check = func(root syntax.Raw) []int {
		return append(kit.MisreadQuotes(root, language, scalaPassLiteral), scalaMisreadRegions(root, language)...)
	}
	return language
}

func scalaPassLiteral(s *kit.QuoteScan) {
	before, after := s.ByteAt(s.At-1), s.ByteAt(s.At+1)
	switch s.Source[s.At] {
	case '"':
		form := kit.QuoteForm{Open: `"`, Close: `"`, Escapes: []string{`\`}}
		if s.Sees(`"""`) {
			form = kit.QuoteForm{Open: `"""`, Close: `"""`}
		}
		if syntax.IsWordByte(before) {
			form.Hole, form.Escapes = "${", append(form.Escapes, "$")
		}
		s.PassString(form)
	case '\'':
		if _, size := utf8.DecodeRuneInString(s.Source[s.At+1:]); after == '\\' {
			s.PassString(kit.QuoteForm{Open: "'", Close: "'", Escapes: []string{`\`}})
		} else if s.ByteAt(s.At+1+size) == '\'' {
			s.At += size + 2
		}
	case '<':
		// The grammar reads an XML literal as operators.
		if strings.IndexByte(" \t\n({", before) >= 0 && (syntax.IsWordByte(after) && after > '9' || after == '?' || s.Sees("<!-") || s.Sees("<![")) {
			s.GiveUp()
		}
	}
}

// A trailing comma is allowed only at the end of a line.
func scalaCommaIsOptional(n syntax.Raw) bool {
	list := n.Parent()
	return kit.IsTrailing(n) && n.Next().StartsLine() && (list.Is("tuple_expression") && n.Prev().Prev().Is(",") ||
		list.Is("arguments", "parameters", "class_parameters", "type_arguments", "type_parameters", "namespace_selectors", "case_class_pattern"))
}

func scalaSemicolonIsOptional(n syntax.Raw) bool {
	prev, next := n.Prev(), kit.TokenAfter(n)
	return scalaListsStatements(n.Parent()) && prev.Named() &&
		(next.Is("}") && !n.Parent().Is("enumerators") || !scalaIsOpenEnded(prev) && kit.StartsAfresh(next, scalaContinuing))
}

// Parentheses bound the scope of "_", and tell an assignment from a named argument.
func scalaParenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	if !inner.Is("infix_expression", "call_expression", "field_expression", "prefix_expression", "identifier", "integer_literal", "string", "parenthesized_expression") ||
		strings.ContainsAny(inner.Text(), "_\n") {
		return false
	}
	return n.Parent().Is("arguments", "parenthesized_expression") && kit.IsWholeArgument(n) || kit.BindsTighter(n, scalaContinuing) ||
		(n.Prev().Is("=", "return") || n.Parent().Is("indented_block") && n.Parent().Only() == n) && kit.EndsStatement(n, scalaContinuing)
}

// One expression on the line below is the same as on the line itself.
func scalaOnlyWrapsLine(n syntax.Raw) bool {
	return !n.First().Next().Exists() && !strings.HasSuffix(n.First().Kind(), "_definition") && !n.Parent().Is("colon_argument")
}

func scalaValue(n syntax.Raw) syntax.Declaration {
	found := syntax.Declaration{Kind: "field", Name: n.Child("pattern"), Body: n.Child("value")}
	switch {
	case !found.Name.Is("identifier"), !n.Parent().Is("template_body", "compilation_unit"):
		return syntax.Declaration{}
	case n.Parent().Is("compilation_unit"):
		found.Kind = "variable"
	}
	return found
}
