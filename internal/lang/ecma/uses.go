package ecma

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() {
	lang.DeclareUses(javascriptFiles.Language, func() *usage.Rules { return useRules(false) })
	lang.DeclareUses(typescriptFiles.Language, func() *usage.Rules { return useRules(true) })
	lang.DeclareUses(tsxFiles.Language, func() *usage.Rules { return useRules(true) })
}

func useRules(isTyped bool) *usage.Rules {
	return &usage.Rules{
		Family:       "ecma",
		Templates:    []string{".vue", ".svelte", ".astro"},
		Reach:        usage.ByImport,
		ExplicitSelf: true, Structural: true, ObjectLiterals: true, Hoists: true, ChecksArity: isTyped,
		Wrappers:   []string{"Promise", "Readonly", "Partial", "Required", "NonNullable", "Awaited", "Pick", "Omit", "Mocked", "ReturnType", "InstanceType"},
		Unwrappers: []string{"prototype"},
		Functions:  []string{"function_expression", "function_declaration", "method_definition"},
		Scopes: []string{
			"statement_block", "for_statement", "for_in_statement", "catch_clause", "switch_body",
			"function_declaration", "function_expression", "generator_function", "generator_function_declaration", "arrow_function",
			"method_definition", "function_signature", "method_signature", "abstract_method_signature",
			"function_type", "call_signature", "construct_signature", "constructor_type", "index_signature",
		},
		Patterns: []string{
			"formal_parameters", "object_pattern", "array_pattern", "pair_pattern",
			"assignment_pattern", "object_assignment_pattern", "rest_pattern",
		},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"formal_parameters":   usage.BindsAll,
			"required_parameter":  bindParameter,
			"optional_parameter":  bindParameter,
			"arrow_function":      usage.Binds("parameter", "", ""),
			"catch_clause":        usage.Binds("parameter", "", ""),
			"function_expression": usage.Binds("name", "", ""),
			"index_signature":     usage.Binds("name", "", ""),
			"for_in_statement":    usage.BindsEach("left", "right"),
			"variable_declarator": usage.Binds("name", "type", "value"),
		},
		Imports: map[string]func(syntax.Raw) []usage.Import{
			"import_statement":    readImport,
			"export_statement":    readReexport,
			"variable_declarator": readRequire,
		},
		Homes:       homes,
		Locate:      locate,
		Describe:    describe,
		Annotations: []string{"decorator"},
		InString:    isKeyInString,
		RoleOf:      roleOf,
	}
}

func bindParameter(n syntax.Raw) []usage.Binding {
	bindings := usage.Binds("pattern", "type", "")(n)
	if isProperty := n.ChildOfKind("accessibility_modifier", "readonly").Exists(); isProperty && len(bindings) == 1 {
		return append(bindings, usage.Binding{Names: bindings[0].Names, Type: bindings[0].Type, IsField: true})
	}
	return bindings
}

func describe(d *usage.Declaration) {
	switch {
	case d.Node.Parent().Is("object") && d.Node.Parent().Parent().First().Text() == "module.exports":
		d.Owner = ""
	case d.Node.Parent().Is("object"):
		describeObjectMember(d)
	case d.Node.Is("assignment_expression"):
		describeAssigned(d)
	case d.Parent == nil:
		exported := exportsOf(d)
		if d.IsDefault = slices.Contains(exported, usage.Default); len(exported) == 0 && isModule(d.File) {
			d.Visibility = usage.FileOnly
		}
		d.IsGlobal = !isModule(d.File)
	case d.HasModifier("private") || strings.HasPrefix(d.Name, "#"):
		d.Visibility = usage.FileOnly
	}
	d.IsStatic = d.HasModifier("static") || d.Node.Parent().Is("enum_body")
	switch function := d.Body.Parent(); {
	case d.Node.Is("type_alias_declaration") && !d.Body.Is("object_type"): // type A = B | C
		d.Supertypes = usage.NamesIn(d.Body)
	case d.IsCallable() && d.HasModifier("get", "set"):
		d.Arity = usage.Arity{}
	case d.IsCallable() && function != d.Node && function.Exists(): // const f = (a): B => c
		d.Type = function.Child("return_type")
		if d.Node.Child("type").Exists() || function.Parent() != d.Node || function.Child("parameter").Exists() {
			d.Arity = usage.Arity{}
		}
	}
}

// describeObjectMember gives the f of "const a: B = { f() {} }" the owner a, which is a B.
func describeObjectMember(d *usage.Declaration) {
	// An object that is passed to a function, as in "f({ a() {} })", has its uses in that function's type.
	isHandedOut := d.Node.Parent().Parent().Is("variable_declarator", "return_statement", "parenthesized_expression", "export_statement", "satisfies_expression", "as_expression")
	d.Owner, d.IsLocal, d.Visibility = usage.Anonymous, !isHandedOut, usage.Public
	if holder := d.Node.Parent().Parent(); holder.Is("variable_declarator", "satisfies_expression", "as_expression") {
		d.Supertypes = usage.NamesIn(holder.Child("type"))
		if !holder.Is("variable_declarator") {
			d.Supertypes = usage.NamesIn(holder.Last())
		}
	}
}

// describeAssigned reads "exports.f = …", "A.prototype.f = …" and "a.f = …".
func describeAssigned(d *usage.Declaration) {
	switch receiver := d.Node.First().Child("object").Text(); {
	case receiver == "exports" || receiver == "module.exports":
	case receiver == "module":
		d.IsDefault = true
	case strings.HasSuffix(receiver, ".prototype"):
		d.Owner = strings.TrimSuffix(receiver, ".prototype")
	case receiver != "":
		d.Owner, d.IsLocal, d.Visibility = usage.Anonymous, false, usage.Public
	}
}

// isKeyInString finds the b of a["b"].
func isKeyInString(text syntax.Raw, _ int) bool {
	literal := text.Parent()
	isIndex := literal.Field() == "index" || literal.Parent().Parent().Is("lookup_type")
	return isIndex && len(usage.NamesIn(text)) == 1
}

// isExported finds the a of "export { a }", "export default a" and "module.exports = { a }".
func isExported(name syntax.Raw) bool {
	value := name
	if name.Is("shorthand_property_identifier") {
		value = name.Parent()
	}
	holder := value.Parent()
	isAssigned := value.Field() == "right" && holder.Is("assignment_expression") && strings.Contains(holder.First().Text(), "exports")
	return isAssigned || holder.Is("export_statement") || (holder.Is("export_specifier") && name.Field() == "name")
}

func roleOf(name syntax.Raw) usage.Role {
	switch {
	case name.Is("string_fragment"):
		return usage.Picked
	case isExported(name):
		return usage.Exported
	case name.Is("shorthand_property_identifier"):
		return usage.Shorthand
	case name.Is("shorthand_property_identifier_pattern") || (name.Field() == "key" && name.Parent().Is("pair_pattern")):
		return usage.Picked
	case name.Field() == "alias", name.Is("statement_identifier"), name.Parent().Is("property_signature", "method_signature"):
		return usage.Local
	case name.Is("property_identifier"):
		return usage.Key
	case name.Parent().Is("jsx_opening_element", "jsx_closing_element", "jsx_self_closing_element"):
		// <label> is the browser's, and </Label> adds nothing to <Label>.
		if name.Parent().Is("jsx_closing_element") || !usage.IsCapitalised(name.Text()) {
			return usage.Local
		}
	}
	return usage.Bare
}
