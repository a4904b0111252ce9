package ecma

import (
	"maps"
	"path"
	"strings"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// typescriptRules are the rules that TypeScript and TSX share.
func typescriptRules(grammar func() *sitter.Language) *syntax.Language {
	language := sharedRules(grammar)
	language.Outline = newDialect(scanAngle)
	language.Verbatim = append(language.Verbatim, "template_literal_type")
	language.Containers = append(language.Containers, "interface_body")
	language.Wrappers = append(language.Wrappers, "ambient_declaration")
	language.Styles = append(language.Styles, "member separators", "leading | and &")
	language.Guide, language.Mend = typescriptGuide, typescriptMend
	language.Directives.Code = jsdoc{language: language}.code
	maps.Copy(language.Nodes, map[string]syntax.Rule{
		"required_parameter": syntax.When(func(n syntax.Raw) bool { return n.First() == n.Last() && isLoneParameter(n.Parent()) }, syntax.Unwrap),
		"parenthesized_type": syntax.When(typeParenthesesOnlyGroup, syntax.Ungroup),
		// How these nest depends on a leading operator. The parentheses that stay say all that matters.
		"union_type":        syntax.Always(syntax.Unwrap),
		"intersection_type": syntax.Always(syntax.Unwrap),
		// The same goes for a cast, to which the grammar gives the wrong operand in "await a as B" and "a ?? b as C".
		"as_expression":        syntax.Always(syntax.Unwrap),
		"satisfies_expression": syntax.Always(syntax.Unwrap),
		"await_expression":     syntax.When(meetsCast, syntax.Unwrap),
		"binary_expression":    syntax.When(meetsCast, syntax.Unwrap),
	})
	language.Tokens["|"] = syntax.When(operatorLeads, syntax.Drop)
	language.Tokens["&"] = language.Tokens["|"]
	maps.Copy(language.Symbols, map[string]syntax.SymbolRule{
		"abstract_class_declaration": syntax.Declares("class"),
		"interface_declaration":      syntax.Declares("interface"),
		"type_alias_declaration":     syntax.Declares("type"),
		"enum_declaration":           syntax.Declares("enum"),
		"internal_module":            syntax.Declares("namespace"),
		"module":                     declaresModule,
		"function_signature":         syntax.Declares("function"),
		"method_signature":           ofNamedType(declaresMethod),
		"abstract_method_signature":  declaresMethod,
		"property_signature":         ofNamedType(declaresBinding("field", "name")),
		"public_field_definition":    declaresBinding("field", "name"),
	})
	return language
}

func declaresModule(n syntax.Raw) syntax.Declaration {
	return syntax.Declaration{Kind: "module", Name: unquoted(n.Child("name")), Body: n.Child("body")}
}

// ofNamedType leaves out the members of types that have no name.
func ofNamedType(rule syntax.SymbolRule) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		if n.Parent().Is("object_type") && !n.Parent().Parent().Is("type_alias_declaration") {
			return syntax.Declaration{}
		}
		return rule(n)
	}
}

// Outside .ts files, "<T>() => x" starts an element or is reserved.
func commaRulesOutJSX(comma syntax.Raw) bool {
	list := comma.Parent()
	return list.Parent().Is("arrow_function") && list.Only().Exists() && !list.Only().Child("constraint").Exists() &&
		!strings.EqualFold(path.Ext(comma.Path()), ".ts")
}

// meetsCast reports whether an operation is cast or ends with a cast.
func meetsCast(n syntax.Raw) bool {
	above, last := n.Parent(), n.Last()
	if above.Is("parenthesized_expression") {
		above = above.Parent()
	}
	if last.Is("parenthesized_expression") {
		last = last.Only()
	}
	return above.Is("as_expression", "satisfies_expression") || last.Is("as_expression", "satisfies_expression")
}

// endsType reports whether the parentheses n keep the next operator out of a type, as in "(a as T) | b".
func endsType(n, inner syntax.Raw) bool {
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
	typeLevelFunction = iota
	typeLevelUnion
	typeLevelIntersection
	typeLevelPrefix
	typeLevelPrimary
)

func typeLevelOf(n syntax.Raw) int {
	switch n.Kind() {
	case "function_type", "constructor_type", "conditional_type":
		return typeLevelFunction
	case "union_type":
		return typeLevelUnion
	case "intersection_type":
		return typeLevelIntersection
	case "infer_type":
		if n.ChildOfKind("extends").Exists() {
			return typeLevelFunction
		}
		return typeLevelPrefix
	case "readonly_type", "index_type_query":
		// The grammar reads "readonly A[] | B" as if the union came first.
		return min(typeLevelPrefix, typeLevelOf(n.Last()))
	}
	return typeLevelPrimary
}

func typeParenthesesOnlyGroup(n syntax.Raw) bool {
	inner := n.Only()
	for inner.Is("parenthesized_type") {
		inner = inner.Only()
	}
	before, after := strings.TrimRight(n.Source()[:n.Start()], " \t\n"), strings.TrimLeft(n.Source()[n.End():], " \t\n")
	if strings.HasSuffix(before, "readonly") || strings.HasPrefix(after, "=>") {
		return false
	}
	level := typeLevelOf(inner)
	switch parent := n.Parent(); parent.Kind() {
	case "union_type", "intersection_type":
		return level >= typeLevelOf(parent)
	case "index_type_query":
		return level >= typeLevelPrefix
	case "array_type", "lookup_type", "optional_type":
		return level == typeLevelPrimary || n.Prev().Is("[")
	case "conditional_type":
		return level > typeLevelFunction || n.Prev().Is("?", ":") || n.Prev().Is("extends") && returnsPlainType(inner)
	case "type_annotation":
		return level > typeLevelFunction || !parent.Parent().Is("arrow_function") || inner.Is("conditional_type")
	case "function_type", "constructor_type", "infer_type":
		return level > typeLevelFunction || parent.Field() != "right" && !parent.Is("infer_type")
	case "as_expression", "satisfies_expression":
		return level > typeLevelFunction
	case "parenthesized_type", "type_alias_declaration", "type_arguments", "tuple_type", "rest_type", "constraint", "default_type",
		"template_type", "mapped_type_clause", "type_predicate", "opting_type_annotation", "omitting_type_annotation", "adding_type_annotation":
		return true
	}
	return false
}

func returnsPlainType(n syntax.Raw) bool {
	return n.Is("function_type", "constructor_type") && typeLevelOf(n.Last()) > typeLevelFunction
}

func operatorLeads(operator syntax.Raw) bool {
	list := operator.Parent()
	if operator.Prev().Exists() || !list.Is("union_type", "intersection_type") || typeLevelOf(operator.Next()) == typeLevelFunction {
		return false
	}
	// The grammar also takes "A | | B" and "keyof | A".
	for !list.Prev().Exists() && list.Parent().Is("union_type", "intersection_type") {
		list = list.Parent()
	}
	return !list.Prev().Is("|", "&", "keyof", "readonly")
}
