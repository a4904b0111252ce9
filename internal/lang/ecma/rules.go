package ecma

import (
	"slices"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// sharedRules are the rules that JavaScript, TypeScript and TSX share.
func sharedRules(grammar func() *sitter.Language) *syntax.Language {
	return &syntax.Language{
		Grammar:  grammar,
		Comments: []string{"comment"},
		Atoms:    []string{"glimmer_template"},
		Verbatim: []string{"template_string"},
		Nodes: map[string]syntax.Rule{
			"string":                   respellString,
			"number":                   respellNumber,
			"hash_bang_line":           syntax.When(func(n syntax.Raw) bool { return n.Start() > 0 }, syntax.Invalid),
			"regex":                    sortRegexFlags,
			"parenthesized_expression": syntax.When(parenthesesOnlyGroup, syntax.Ungroup),
			"formal_parameters":        syntax.When(isLoneParameter, syntax.Ungroup),
			"arguments":                syntax.When(argumentsAreOptional, syntax.Drop),
			"empty_statement":          syntax.When(emptyStatementIsIdle, syntax.Drop),
			"expression_statement":     syntax.When(startsLikeDeclaration, syntax.Invalid),
			"export_statement":         syntax.When(exportsLikeDeclaration, syntax.Invalid),
			"arrow_function":           syntax.When(bodyStartsLikeBlock, syntax.Invalid),
			"new_expression":           syntax.When(newLacksArguments, syntax.Invalid),
		},
		Tokens: map[string]syntax.Rule{
			";": judgeSemicolon,
			",": syntax.When(commaIsOptional, syntax.Drop),
		},
		Styles:     []string{"trailing commas", "semicolons", "parentheses", "quotes", "quoted property names", "number spelling", "regular expression flag order"},
		Gap:        nameGap,
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: directives(),
		Containers: []string{"class_body", "statement_block"},
		Symbols:    symbolRules(),
		Wrappers:   []string{"export_statement", "lexical_declaration", "variable_declaration", "expression_statement"},
		Prefixes:   []string{"decorator"},
	}
}

func respellString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if len(text) < 2 || text[0] != text[len(text)-1] {
		return syntax.Whole
	}
	body := text[1 : len(text)-1]
	switch {
	case n.Parent().Is("jsx_attribute"):
		return syntax.Respell(`"` + strings.ReplaceAll(strings.ReplaceAll(body, "&quot;", `"`), "&apos;", "'"))
	case isKey(n) && isPlainName(body):
		return syntax.Action{Op: syntax.OpRespell, Text: body, As: "property_identifier"}
	}
	return syntax.Respell(`"` + kit.UnescapeQuotes(body))
}

// TypeScript does not check that a quoted class field is initialised, so those are left out.
func isKey(n syntax.Raw) bool {
	switch n.Field() {
	case "key", "property":
		return n.Parent().Is("pair", "pair_pattern", "field_definition")
	case "name":
		return n.Parent().Is("method_definition", "property_signature", "enum_body", "enum_assignment") ||
			n.Parent().Is("method_signature") && n.Only().Text() != "new"
	}
	return false
}

func isPlainName(text string) bool {
	for i := range len(text) {
		if c := text[i]; c != '$' && (!syntax.IsWordByte(c) || c >= 0x80) {
			return false
		}
	}
	return text != "" && (text[0] < '0' || text[0] > '9')
}

func respellNumber(n syntax.Raw) syntax.Action {
	text := strings.ToLower(n.Text())
	// A leading zero gives another base.
	if !strings.ContainsAny(text, ".e") || strings.Contains(text, "_") || text[0] == '0' && text[1] != '.' {
		return syntax.Respell(text)
	}
	digits, exponent, _ := strings.Cut(text, "e")
	whole, fraction, _ := strings.Cut(digits, ".")
	if text = whole; whole == "" {
		text = "0"
	}
	if fraction = strings.TrimRight(fraction, "0"); fraction != "" {
		text += "." + fraction
	}
	if power := strings.TrimLeft(exponent, "+-0"); power != "" && exponent[0] == '-' {
		text += "e-" + power
	} else if power != "" {
		text += "e" + power
	}
	return syntax.Respell(text)
}

func sortRegexFlags(n syntax.Raw) syntax.Action {
	text := n.Text()
	end := strings.LastIndexByte(text, '/') + 1
	flags := []byte(text[end:])
	slices.Sort(flags)
	return syntax.Respell(text[:end] + string(flags))
}

// isLoneParameter reports whether the list is that of "(x) => …".
func isLoneParameter(list syntax.Raw) bool {
	if !list.Parent().Is("arrow_function") || !list.Next().Is("=>") || list.Prev().Is("type_parameters") {
		return false
	}
	name := list.Only()
	if name.Is("required_parameter") && name.First() == name.Last() {
		name = name.First()
	}
	return name.Is("identifier")
}

func argumentsAreOptional(n syntax.Raw) bool {
	return n.Text() == "()" && n.Parent().Is("new_expression") && !firstToken(n.Prev()).Is("new") && !n.Parent().Parent().Is("new_expression", "call_expression")
}

// newLacksArguments finds "new A?.b", which the grammar can read as "new A()?.b".
func newLacksArguments(n syntax.Raw) bool {
	return !n.Last().Is("arguments") && isLink(n.Parent()) && !n.Prev().Exists()
}

func listsStatements(n syntax.Raw) bool {
	return n.Is("program", "statement_block", "switch_case", "switch_default")
}

func listsMembers(n syntax.Raw) bool { return n.Is("class_body", "interface_body", "object_type") }

// An empty statement stops a string below it from being a directive such as "use strict".
func emptyStatementIsIdle(n syntax.Raw) bool {
	return n.Text() == ";" && listsStatements(n.Parent()) && !n.Next().First().Is("string")
}

func semicolonIsOptional(n syntax.Raw) bool {
	parent := n.Parent()
	if listsMembers(parent) {
		return n.Prev().Named() && !n.Prev().Is("decorator") || parent.Is("class_body") && n.Prev().Is("{", ";")
	}
	inLoopHead := parent.Is("for_statement", "for_in_statement") || parent.Parent().Is("for_statement") && parent.Field() != "body"
	return !inLoopHead && !parent.Is("empty_statement", "ERROR")
}

func commaIsOptional(n syntax.Raw) bool {
	list, prev := n.Parent(), n.Prev()
	switch list.Kind() {
	case "array", "object", "arguments", "named_imports", "export_clause", "enum_body", "tuple_type":
		return kit.IsTrailing(n)
	case "formal_parameters", "array_pattern", "object_pattern":
		return kit.IsTrailing(n) && !prev.Is("rest_pattern") && !prev.Child("pattern").Is("rest_pattern")
	case "type_parameters":
		return kit.IsTrailing(n) && !commaRulesOutJSX(n)
	case "interface_body", "object_type":
		return prev.Named() && !prev.ChildOfKind("mapped_type_clause").Exists()
	}
	return false
}
