package csharp

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Templates: []string{".cshtml", ".razor"},
		Overloads: true, ChecksArity: true, KeepsTypes: true,
		Wrappers: []string{"Task", "ValueTask", "Nullable"}, Unwrappers: []string{"ConfigureAwait"},
		UniversalMethods: []string{"ToString", "Equals", "GetHashCode"},
		Scopes: []string{
			"block", "method_declaration", "constructor_declaration", "local_function_statement", "lambda_expression",
			"arrow_expression_clause", "for_statement", "foreach_statement", "using_statement", "catch_clause", "class_declaration",
		},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameter":              bindParameter,
			"declaration_expression": usage.Binds("name", "type", ""),
			"declaration_pattern":    usage.Binds("name", "type", ""),
			"catch_declaration":      usage.Binds("name", "type", ""),
			"foreach_statement":      usage.Binds("left", "type", ""),
			"lambda_expression":      usage.Binds("parameters", "", ""),
			"variable_declarator": func(n syntax.Raw) []usage.Binding {
				return []usage.Binding{{Names: n.Child("name"), Type: n.Parent().Child("type"), Value: n.ChildOfKind("=").Next()}}
			},
		},
		Describe:    describe,
		Annotations: []string{"attribute_list"},
		RoleOf:      roleOf,
	}
}

func bindParameter(n syntax.Raw) []usage.Binding {
	return []usage.Binding{{Names: n.Child("name"), Type: n.Child("type"), IsField: n.Parent().Parent().Is("record_declaration")}}
}

func describe(d *usage.Declaration) {
	isInPartial := d.Parent != nil && d.Parent.HasModifier("partial")
	if d.HasModifier("private") && !d.HasModifier("protected") && !isInPartial {
		d.Visibility = usage.FileOnly
	}
	d.Extends = d.Parameters.First().Next().First().Text() == "this"
	d.IsStatic = !d.Extends && d.HasModifier("static", "const")
	if variables := d.Node.ChildOfKind("variable_declaration"); variables.Exists() {
		d.Type = variables.Child("type")
	}
}

func roleOf(name syntax.Raw) usage.Role {
	isArgumentName := name.Field() == "name" && name.Parent().Is("argument")
	isInitialised := name.Field() == "left" && name.Parent().Parent().Is("initializer_expression") // new A { B = 1 }
	if isArgumentName || isInitialised {
		return usage.Key
	}
	return usage.Bare
}
