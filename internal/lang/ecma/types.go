package ecma

import (
	"maps"
	"path"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// typescriptRules are the rules that TypeScript and TSX share.
func typescriptRules(grammar func() *sitter.Language) *syntax.Language {
	language := ecmaRules(grammar)
	language.Outline = outline.TypeScript
	language.Verbatim = append(language.Verbatim, "template_literal_type")
	language.Containers = append(language.Containers, "interface_body")
	language.Wrappers = append(language.Wrappers, "ambient_declaration")
	language.Styles = append(language.Styles, "member separators", "leading | and &")
	language.Guide, language.Mend = typescriptGuide, typescriptMend
	language.Directives.Code = jsdoc{language: language}.code
	maps.Copy(language.Nodes, map[string]syntax.Rule{
		"required_parameter": syntax.When(func(n syntax.Raw) bool { return n.First() == n.Last() && ecmaIsLoneParameter(n.Parent()) }, syntax.Unwrap),
		"parenthesized_type": syntax.When(typescriptParenthesesOnlyGroup, syntax.Ungroup),
		// How these nest depends on a leading operator. The parentheses that stay say all that matters.
		"union_type":        syntax.Always(syntax.Unwrap),
		"intersection_type": syntax.Always(syntax.Unwrap),
		// The same goes for a cast, to which the grammar gives the wrong operand in "await a as B" and "a ?? b as C".
		"as_expression":        syntax.Always(syntax.Unwrap),
		"satisfies_expression": syntax.Always(syntax.Unwrap),
		"await_expression":     syntax.When(typescriptMeetsCast, syntax.Unwrap),
		"binary_expression":    syntax.When(typescriptMeetsCast, syntax.Unwrap),
	})
	language.Tokens["|"] = syntax.When(typescriptOperatorLeads, syntax.Drop)
	language.Tokens["&"] = language.Tokens["|"]
	maps.Copy(language.Symbols, map[string]syntax.SymbolRule{
		"abstract_class_declaration": syntax.Declares("class"),
		"interface_declaration":      syntax.Declares("interface"),
		"type_alias_declaration":     syntax.Declares("type"),
		"enum_declaration":           syntax.Declares("enum"),
		"internal_module":            syntax.Declares("namespace"),
		"module":                     typescriptModule,
		"function_signature":         syntax.Declares("function"),
		"method_signature":           typescriptMember(ecmaMethod),
		"abstract_method_signature":  ecmaMethod,
		"property_signature":         typescriptMember(ecmaBinding("field", "name")),
		"public_field_definition":    ecmaBinding("field", "name"),
	})
	return language
}

func typescriptModule(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "module", Name: ecmaUnquoted(n.Child("name")), Body: n.Child("body")}
}

// typescriptMember leaves out the members of types that have no name.
func typescriptMember(rule syntax.SymbolRule) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		if n.Parent().Is("object_type") && !n.Parent().Parent().Is("type_alias_declaration") {
			return syntax.Declaration{}
		}
		return rule(n)
	}
}

// Outside .ts files, "<T>() => x" starts an element or is reserved.
func typescriptCommaRulesOutJSX(comma syntax.Raw) bool {
	list := comma.Parent()
	return list.Parent().Is("arrow_function") && list.Only().Exists() && !list.Only().Child("constraint").Exists() &&
		!strings.EqualFold(path.Ext(comma.Path()), ".ts")
}

// typescriptMeetsCast reports whether an operation is cast or ends with a cast.
func typescriptMeetsCast(n syntax.Raw) bool {
	above, last := n.Parent(), n.Last()
	if above.Is("parenthesized_expression") {
		above = above.Parent()
	}
	if last.Is("parenthesized_expression") {
		last = last.Only()
	}
	return above.Is("as_expression", "satisfies_expression") || last.Is("as_expression", "satisfies_expression")
}

// typescriptEndsType reports whether the parentheses n keep the next operator out of a type, as in "(a as T) | b".
func typescriptEndsType(n, inner syntax.Raw) bool {
	after := strings.TrimLeft(n.Source()[n.End():], " \t\n)")
	if after == "" || !strings.ContainsAny(after[:1], "|&<") || strings.HasPrefix(after, "||") || strings.HasPrefix(after, "&&") {
		return false
	}
	for inner.Is("binary_expression") {
		inner = inner.Last()
	}
	return inner.Is("as_expression", "satisfies_expression", "instantiation_expression")
}

// How tightly a type binds.
const (
	typescriptFunction = iota
	typescriptUnion
	typescriptIntersection
	typescriptPrefix
	typescriptPrimary
)

func typescriptLevelOf(n syntax.Raw) int {
	switch n.Kind() {
	case "function_type", "constructor_type", "conditional_type":
		return typescriptFunction
	case "union_type":
		return typescriptUnion
	case "intersection_type":
		return typescriptIntersection
	case "infer_type":
		if n.ChildOfKind("extends").Exists() {
			return typescriptFunction
		}
		return typescriptPrefix
	case "readonly_type", "index_type_query":
		// The grammar reads "readonly A[] | B" as if the union came first.
		return min(typescriptPrefix, typescriptLevelOf(n.Last()))
	}
	return typescriptPrimary
}

func typescriptParenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	for inner.Is("parenthesized_type") {
		inner = inner.Only()
	}
	before, after := strings.TrimRight(n.Source()[:n.Start()], " \t\n"), strings.TrimLeft(n.Source()[n.End():], " \t\n")
	if strings.HasSuffix(before, "readonly") || strings.HasPrefix(after, "=>") {
		return false
	}
	level := typescriptLevelOf(inner)
	switch parent := n.Parent(); parent.Kind() {
	case "union_type", "intersection_type":
		return level >= typescriptLevelOf(parent)
	case "index_type_query":
		return level >= typescriptPrefix
	case "array_type", "lookup_type", "optional_type":
		return level == typescriptPrimary || n.Prev().Is("[")
	case "conditional_type":
		return level > typescriptFunction || n.Prev().Is("?", ":") || n.Prev().Is("extends") && typescriptReturnsPlainType(inner)
	case "type_annotation":
		return level > typescriptFunction || !parent.Parent().Is("arrow_function") || inner.Is("conditional_type")
	case "function_type", "constructor_type", "infer_type":
		return level > typescriptFunction || parent.Field() != "right" && !parent.Is("infer_type")
	case "as_expression", "satisfies_expression":
		return level > typescriptFunction
	case "parenthesized_type", "type_alias_declaration", "type_arguments", "tuple_type", "rest_type", "constraint", "default_type",
		"template_type", "mapped_type_clause", "type_predicate", "opting_type_annotation", "omitting_type_annotation", "adding_type_annotation":
		return true
	}
	return false
}

func typescriptReturnsPlainType(n syntax.Raw) bool {
	return n.Is("function_type", "constructor_type") && typescriptLevelOf(n.Last()) > typescriptFunction
}

func typescriptOperatorLeads(operator syntax.Raw) bool {
	list := operator.Parent()
	if operator.Prev().Exists() || !list.Is("union_type", "intersection_type") || typescriptLevelOf(operator.Next()) == typescriptFunction {
		return false
	}
	// The grammar also takes "A | | B" and "keyof | A".
	for !list.Prev().Exists() && list.Parent().Is("union_type", "intersection_type") {
		list = list.Parent()
	}
	return !list.Prev().Is("|", "&", "keyof", "readonly")
}
