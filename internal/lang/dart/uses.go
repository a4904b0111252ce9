package dart

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Reach:            usage.ByImport,
		CapitalsAreTypes: true, CallsConstruct: true, ChecksArity: true,
		Wrappers:         []string{"Future", "FutureOr"},
		UniversalMethods: []string{"toString", "hashCode", "noSuchMethod"},
		Builtins:         []string{"print", "identical"},
		Scopes:           []string{"function", "constructor", "lambda", "block", "if", "for", "case", "catch"},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameter": bindNames,
			"variables": bindNames,
			"binder":    bindPatternVariable,
		},
		Imports:     map[string]func(syntax.Raw) []usage.Import{"import": readImport, "directive": readPart},
		Homes:       homes,
		Locate:      locate,
		Describe:    describe,
		Annotations: []string{"annotation"},
		RoleOf:      roleOf,
	}
}

func bindNames(n syntax.Raw) (bindings []usage.Binding) {
	written := n.ChildOfKind("type")
	for name := range n.Children() {
		if !name.Is("name") {
			continue
		}
		binding := usage.Binding{Names: name, Type: written, Value: valueAfter(name)}
		if n.Next().Text() == "in" { // for (final a in b)
			binding.Value, binding.IsElement = n.Next().Next(), true
		}
		bindings = append(bindings, binding)
	}
	return bindings
}

func valueAfter(name syntax.Raw) syntax.Raw {
	if name.Next().Text() != "=" {
		return syntax.Raw{}
	}
	return name.Next().Next()
}

func bindPatternVariable(binder syntax.Raw) []usage.Binding {
	binding := usage.Binding{Names: binder.First()}
	if binder.Prev().Is("type") {
		binding.Type = binder.Prev()
	}
	return []usage.Binding{binding}
}

func roleOf(name syntax.Raw) usage.Role {
	before, around := name.TokenBefore().Text(), name.Parent()
	isLabel := name.Next().Text() == ":"
	switch {
	case isLabel && around.Is("pair") && !around.Parent().Is("list", "if", "for"): // f(a: 1), but not {a: 1}
		return usage.Key
	case before == "..", before == "?..":
		return usage.Picked
	case isLabel && around.Is("pattern"), around.Is("binder") && picksItsOwnName(around.Parent()): // A(b: 1), A(:final b)
		return usage.Picked
	}
	return usage.Bare
}

func picksItsOwnName(pattern syntax.Raw) bool {
	return pattern.Prev().Text() == ":" && !pattern.Prev().Prev().Named()
}

func describe(d *usage.Declaration) {
	if strings.HasPrefix(d.Name, "_") && !hasParts(d.File) {
		d.Visibility = usage.FileOnly
	}
	d.IsStatic = d.HasModifier("static")
	switch {
	case d.Node.Is("typedef"):
		d.Supertypes = usage.NamesIn(d.Node.Last().Prev().First())
	case d.Node.Is("enum_value"):
		d.Type, d.IsStatic = d.Parent.NameAt, true
	case d.IsData():
		d.Type, d.Value = d.Node.ChildOfKind("type"), valueAfter(d.NameAt)
	case d.Node.Is("function", "constructor"):
		describeFunction(d)
	}
	if d.Parent != nil && d.Parent.Kind == "extension" && !d.IsStatic {
		d.Extends = true
	}
}

func describeFunction(d *usage.Declaration) {
	d.Type, d.Parameters = d.Node.ChildOfKind("type"), d.Node.ChildOfKind("parameters")
	d.Arity = arityOf(d.Parameters)
	switch before := d.NameAt.Prev().Text(); {
	case before == "get", before == "set":
		d.Kind, d.Arity = "field", usage.Arity{}
	case d.Kind == "constructor" && d.Name != d.Owner: // A.named() is used as a static method is.
		d.Kind, d.Type, d.IsStatic = "method", d.Parent.NameAt, true
	}
}

func arityOf(parameters syntax.Raw) usage.Arity {
	arity, areOptional := usage.Arity{Known: parameters.Exists()}, false
	for child := range parameters.Children() {
		if !child.Is("parameter") {
			areOptional = areOptional || child.Text() == "[" || child.Text() == "{"
			continue
		}
		if arity.Most++; !areOptional || child.ChildOfKind("keyword").Text() == "required" {
			arity.Least++
		}
	}
	return arity
}
