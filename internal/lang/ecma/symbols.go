package ecma

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func ecmaSymbols() map[string]syntax.SymbolRule {
	return map[string]syntax.SymbolRule{
		"function_declaration":           syntax.Declares("function"),
		"generator_function_declaration": syntax.Declares("function"),
		"class_declaration":              syntax.Declares("class"),
		"method_definition":              ecmaMethod,
		"variable_declarator":            ecmaVariable,
		"pair":                           ecmaBinding("", "key"),
		"assignment_expression":          ecmaBinding("", "left"),
		"call_expression":                ecmaTest,
	}
}

func ecmaMethod(n syntax.Raw) syntax.Declaration {
	found := syntax.Declares("method")(n)
	if found.Name.Text() == "constructor" {
		found.Kind = "constructor"
	}
	found.Name = ecmaUnquoted(found.Name)
	return found
}

func ecmaVariable(n syntax.Raw) syntax.Declaration {
	switch {
	case !n.First().Is("identifier") || n.Parent().Parent().Is("for_statement"):
		return syntax.Declaration{}
	case n.Parent().First().Is("const"):
		return ecmaBinding("constant", "name")(n)
	}
	return ecmaBinding("variable", "name")(n)
}

// ecmaBinding is the rule for a name that is given a value. It names a function
// or class as such, and anything else as kind, unless that is empty.
func ecmaBinding(kind, nameField string) syntax.SymbolRule {
	return func(n syntax.Raw) syntax.Declaration {
		found := syntax.Declaration{Kind: kind}
		if value := n.Last(); value.Prev().Is("=", ":") {
			found.Body = value
		}
		switch function := ecmaUnwrapped(found.Body); {
		case ecmaIsFunction(function):
			found.Kind, found.Body = "function", function.Last()
		case found.Body.Is("class"):
			found.Kind, found.Body = "class", found.Body.Last()
		case kind == "":
			return syntax.Declaration{}
		}
		found.Name = ecmaUnquoted(n.Child(nameField))
		return found
	}
}

// ecmaUnwrapped looks through the calls that React code puts around a function.
func ecmaUnwrapped(value syntax.Raw) syntax.Raw {
	for value.Is("call_expression") && kit.Lists("memo forwardRef useCallback", strings.TrimPrefix(value.First().Text(), "React.")) {
		value = value.Last().First().Next()
	}
	return value
}

func ecmaIsFunction(n syntax.Raw) bool {
	return n.Is("arrow_function", "function_expression", "generator_function")
}

// ecmaTest names a call such as it.each(rows)("title", () => {}) by its title.
func ecmaTest(n syntax.Raw) syntax.Declaration {
	title := n.Last().First().Next()
	if !title.Is("string", "template_string") || !n.Parent().Is("expression_statement") {
		return syntax.Declaration{}
	}
	switch ecmaFirstToken(n).Text() {
	case "describe", "it", "test", "suite", "context", "bench", "Deno":
		for argument := range n.Last().Children() {
			if ecmaIsFunction(argument) {
				return syntax.Declaration{Kind: "test", Name: ecmaUnquoted(title), Body: argument.Last()}
			}
		}
	}
	return syntax.Declaration{}
}

// ecmaUnquoted keeps the style of quote out of a symbol's name.
func ecmaUnquoted(name syntax.Raw) syntax.Raw {
	if name.Is("string", "template_string") && name.Only().Is("string_fragment") {
		return name.Only()
	}
	return name
}
