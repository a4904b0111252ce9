package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func symbolRules() map[string]syntax.SymbolRule {
	return map[string]syntax.SymbolRule{
		"function_declaration":           syntax.Declares("function"),
		"generator_function_declaration": syntax.Declares("function"),
		"class_declaration":              syntax.Declares("class"),
		"method_definition":              declaresMethod,
		"variable_declarator":            declaresVariable,
		"pair":                           declaresBinding("", "key"),
		"assignment_expression":          declaresBinding("", "left"),
		"call_expression":                declaresTest,
	}
}

func declaresMethod(n syntax.Raw) syntax.Declaration {
	found := syntax.Declares("method")(n)
	if found.Name.Text() == "constructor" {
		found.Kind = "constructor"
	}
	found.Name = unquoted(found.Name)
	return found
}

func declaresVariable(n syntax.Raw) syntax.Declaration {
	switch {
	case !n.First().Is("identifier") || n.Parent().Parent().Is("for_statement"):
		return syntax.Declaration{}
	case n.Parent().First().Is("const"):
		return declaresBinding("constant", "name")(n)
	}
	return declaresBinding("variable", "name")(n)
}

// declaresBinding is the rule for a name that is given a value. It names a function
// or class as such, and anything else as kind, unless that is empty.
func declaresBinding(kind, nameField string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		found := syntax.Declaration{Kind: kind}
		if value := n.Last(); value.Prev().Is("=", ":") {
			found.Body = value
		}
		function := unwrapped(found.Body)
		switch {
		case isFunction(function):
			found.Kind, found.Body = "function", function.Last()
		case found.Body.Is("class"):
			found.Kind, found.Body = "class", found.Body.Last()
		case kind == "":
			return syntax.Declaration{}
		}
		found.Name = unquoted(n.Child(nameField))
		return found
	}
}

// unwrapped looks through the calls that React code puts around a function.
func unwrapped(value syntax.Raw) syntax.Raw {
	for value.Is("call_expression") && kit.Lists("memo forwardRef useCallback", strings.TrimPrefix(value.First().Text(), "React.")) {
		value = firstArgument(value)
	}
	return value
}

func isFunction(n syntax.Raw) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

func firstArgument(call syntax.Raw) syntax.Raw { return call.Last().First().Next() }

// declaresTest names a call such as it.each(rows)("title", () => {}) by its title.
func declaresTest(n syntax.Raw) syntax.Declaration {
	title := firstArgument(n)
	if !title.Is("string", "template_string") || !n.Parent().Is("expression_statement") {
		return syntax.Declaration{}
	}
	switch firstToken(n).Text() {
	case "describe", "it", "test", "suite", "context", "bench", "Deno":
		for argument := range n.Last().Children() {
			if isFunction(argument) {
				return syntax.Declaration{Kind: "test", Name: unquoted(title), Body: argument.Last()}
			}
		}
	}
	return syntax.Declaration{}
}

// unquoted keeps the style of quote out of a symbol's name.
func unquoted(name syntax.Raw) syntax.Raw {
	if name.Is("string", "template_string") && name.Only().Is("string_fragment") {
		return name.Only()
	}
	return name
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
