package kotlin

import (
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Family:    "jvm",
		Reach:     usage.InPackage,
		Overloads: true, CallsConstruct: true, ImplicitReceivers: true,
		UniversalMethods: []string{"toString", "equals", "hashCode"},
		Scopes: []string{
			"function_declaration", "secondary_constructor", "anonymous_function", "lambda_literal", "statements", "for_statement",
		},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameter":            bindName,
			"class_parameter":      bindName,
			"variable_declaration": bindName,
		},
		Imports:     map[string]func(syntax.Raw) []usage.Import{"import_header": readImport},
		Homes:       func(file *usage.File) []string { return kit.PackageHomes(file, "package_header") },
		Locate:      kit.LocatePackage,
		Describe:    describe,
		Annotations: []string{"annotation"},
	}
}

func typeAfterColon(n syntax.Raw) syntax.Raw { return n.ChildOfKind(":").Next() }

// valueOf finds the B() of "val a = B()" and "val a by lazy { B() }".
func valueOf(property syntax.Raw) syntax.Raw {
	if delegate := property.ChildOfKind("property_delegate").Last(); delegate.First().Text() == "lazy" {
		return delegate.LastToken().Prev().Last()
	}
	return property.ChildOfKind("=").Next()
}

func bindName(n syntax.Raw) []usage.Binding {
	binding := usage.Binding{Names: n.ChildOfKind("simple_identifier"), Type: typeAfterColon(n), IsField: n.Is("class_parameter")}
	if n.Parent().Is("property_declaration") {
		binding.Value = valueOf(n.Parent())
	}
	return []usage.Binding{binding}
}

func readImport(n syntax.Raw) []usage.Import {
	return kit.ImportOfPath(n.ChildOfKind("identifier"), n.ChildOfKind("wildcard_import").Exists(), n.ChildOfKind("import_alias").Last())
}

func describe(d *usage.Declaration) {
	if d.HasModifier("private") {
		d.Visibility = usage.FileOnly
	}
	d.Extends = d.NameAt.TokenBefore().Text() == "." // fun A.f()
	d.Arity = usage.Arity{}                          // The last argument may follow the parentheses.
	switch holder := d.Node.Parent().Parent(); {
	case d.IsData():
		d.Type, d.Value = typeAfterColon(d.NameAt.Parent()), valueOf(d.Node)
	case d.Node.Is("type_alias"):
		d.Supertypes = usage.NamesIn(d.Node.Last())
	case holder.Is("object_literal"): // object : A { override fun f() {} }
		d.Owner, d.IsLocal, d.Visibility = usage.Anonymous, false, usage.Public
		for supertype := range holder.Children() {
			if supertype.Is("delegation_specifier") {
				d.Supertypes = append(d.Supertypes, usage.NamesIn(supertype)...)
			}
		}
	case d.IsCallable():
		d.Type = typeAfterColon(d.Node)
	}
}
