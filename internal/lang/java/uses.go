package java

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Family:        "jvm",
		Templates:     []string{".groovy", ".jsp"},
		Reach:         usage.InPackage,
		SeparateCalls: true, CapitalsAreTypes: true, Overloads: true, ChecksArity: true, KeepsTypes: true,
		UniversalMethods: []string{"toString", "equals", "hashCode"},
		Scopes: []string{
			"block", "method_declaration", "constructor_declaration", "constructor_body", "lambda_expression", "record_declaration",
			"for_statement", "enhanced_for_statement", "catch_clause", "try_with_resources_statement", "switch_block",
		},
		Patterns: []string{"inferred_parameters", "variable_declarator"},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"formal_parameter":           usage.Binds("name", "type", ""),
			"catch_formal_parameter":     usage.Binds("name", "", ""),
			"resource":                   usage.Binds("name", "type", "value"),
			"enhanced_for_statement":     usage.Binds("name", "type", ""),
			"instanceof_expression":      usage.Binds("name", "right", ""),
			"lambda_expression":          usage.Binds("parameters", "", ""),
			"spread_parameter":           func(n syntax.Raw) []usage.Binding { return usage.BindsAll(n.Last()) },
			"local_variable_declaration": bindVariables,
		},
		Imports:     map[string]func(syntax.Raw) []usage.Import{"import_declaration": readImport},
		Homes:       func(file *usage.File) []string { return kit.PackageHomes(file, "package_declaration") },
		Locate:      kit.LocatePackage,
		Describe:    describe,
		Annotations: []string{"annotation", "marker_annotation"},
	}
}

func bindVariables(n syntax.Raw) (bindings []usage.Binding) {
	for child := range n.Children() {
		if child.Is("variable_declarator") {
			bindings = append(bindings, usage.Binding{Names: child.Child("name"), Type: n.Child("type"), Value: child.Child("value")})
		}
	}
	return bindings
}

func readImport(n syntax.Raw) []usage.Import {
	return kit.ImportOfPath(n.ChildOfKind("scoped_identifier", "identifier"), n.ChildOfKind("asterisk").Exists(), syntax.Raw{})
}

func describe(d *usage.Declaration) {
	holder := d.Node.Parent()
	inInterface := holder.Is("interface_body", "annotation_type_body")
	switch {
	case d.HasModifier("private"):
		d.Visibility = usage.FileOnly
	case !d.HasModifier("public", "protected") && !inInterface && !d.Node.Is("enum_constant"):
		d.Visibility = max(d.Visibility, usage.PackageOnly)
	}
	d.IsStatic = d.HasModifier("static") || d.IsType() || d.Node.Is("enum_constant")
	switch creator := holder.Parent(); {
	case creator.Is("object_creation_expression"): // new A() { void f() {} }
		d.Owner, d.Supertypes = usage.Anonymous, usage.NamesIn(creator.Child("type"))
	case creator.Is("enum_constant"):
		d.Owner, d.Supertypes = usage.Anonymous, []string{creator.Ancestor("enum_declaration").Child("name").Text()}
	case d.Node.Is("enum_constant"):
		d.Type = d.Node.Ancestor("enum_declaration").Child("name")
	}
}
