package php

import (
	"cmp"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		PathSeparators: []string{`\`},
		ExplicitSelf:   true, SeparateCalls: true, CapitalsAreTypes: true, Hoists: true,
		Scopes: []string{"function_definition", "method_declaration", "anonymous_function_creation_expression", "arrow_function"},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"simple_parameter":             bindVariable,
			"property_promotion_parameter": bindVariable,
			"assignment_expression":        bindVariable,
		},
		Describe:    describe,
		Annotations: []string{"attribute_list"},
		RoleOf:      roleOf,
	}
}

// bindVariable serves only to know a variable's type: "$a" never hides a function.
func bindVariable(n syntax.Raw) []usage.Binding {
	variable := cmp.Or(n.Child("name"), n.Child("left"))
	if !variable.Is("variable_name") {
		return nil
	}
	binding := usage.Binding{Names: variable.Last(), Type: n.Child("type"), Value: n.Child("right")}
	if n.Is("property_promotion_parameter") {
		return []usage.Binding{binding, {Names: binding.Names, Type: binding.Type, IsField: true}}
	}
	return []usage.Binding{binding}
}

func describe(d *usage.Declaration) {
	if d.HasModifier("private") && d.Parent != nil && d.Parent.Kind != "trait" {
		d.Visibility = usage.FileOnly
	}
	switch {
	case d.Name == "__construct":
		d.Kind = "constructor"
	case d.Kind == "field":
		d.Type = d.Node.Parent().Child("type")
	case d.IsType():
		for member := range d.Body.Children() {
			if member.Is("use_declaration") { // A trait.
				d.Supertypes = append(d.Supertypes, usage.NamesIn(member)...)
			}
		}
	}
}

func roleOf(name syntax.Raw) usage.Role {
	switch variable := name.Parent(); {
	case variable.Is("variable_name") && variable.Prev().Is("::"): // A::$b
		return usage.Picked
	case variable.Is("variable_name"):
		return usage.Local
	case variable.Is("argument") && name.Field() == "name":
		return usage.Key
	}
	return usage.Bare
}
