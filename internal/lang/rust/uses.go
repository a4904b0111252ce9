package rust

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		Reach:          usage.ByImport,
		PathSeparators: []string{"::"},
		ExplicitSelf:   true, SeparateCalls: true, CapitalsAreTypes: true, ChecksArity: true, KeepsTypes: true, ImplementsApart: true,
		Wrappers:   []string{"Box", "Arc", "Rc", "Pin", "Cow", "Option", "Result"},
		Unwrappers: []string{"unwrap", "expect", "await", "clone", "iter", "iter_mut"},
		Containers: []string{"Vec", "VecDeque", "HashMap", "BTreeMap", "HashSet", "BTreeSet", "Mutex", "RwLock", "RefCell", "Cell"},
		Scopes: []string{
			"block", "function_item", "function_signature_item", "closure_expression",
			"if_expression", "while_expression", "for_expression", "match_arm",
		},
		Patterns: []string{
			"closure_parameters", "match_pattern", "tuple_pattern", "tuple_struct_pattern", "struct_pattern", "field_pattern",
			"slice_pattern", "or_pattern", "ref_pattern", "mut_pattern", "reference_pattern", "captured_pattern",
		},
		Bindings: map[string]func(syntax.Raw) []usage.Binding{
			"parameter":          usage.Binds("pattern", "type", ""),
			"let_declaration":    usage.Binds("pattern", "type", "value"),
			"let_condition":      usage.Binds("pattern", "", ""),
			"for_expression":     usage.BindsEach("pattern", "value"),
			"match_arm":          usage.Binds("pattern", "", ""),
			"closure_parameters": usage.BindsAll,
		},
		Imports:  map[string]func(syntax.Raw) []usage.Import{"use_declaration": func(n syntax.Raw) []usage.Import { return readUse("", n.Child("argument")) }},
		Homes:    homes,
		Locate:   locate,
		Describe: describe,
		RoleOf:   roleOf,
		// println!("{LIMIT}")
		InString: func(text syntax.Raw, offset int) bool {
			return text.Source()[offset-1] == '{' && text.Ancestor("token_tree").Exists() && usage.IsCapitalised(text.Source()[offset:text.End()])
		},
	}
}

func describe(d *usage.Declaration) {
	holder := d.Node.Parent().Parent()
	if d.Parent != nil && d.Parent.Kind == "module" {
		d.Owner = ""
	}
	implementsTrait := holder.Is("impl_item") && holder.Child("trait").Exists()
	d.Overrides = implementsTrait
	if implementsTrait {
		d.Supertypes = d.Parent.Supertypes
	}
	isAsPublicAsItsType := implementsTrait || holder.Is("trait_item") || d.Node.Ancestor("enum_item").Exists()
	if !d.HasModifier("pub") && !isAsPublicAsItsType && d.Kind != "macro" {
		d.Visibility = max(d.Visibility, usage.ModuleOnly)
	}
	switch {
	case d.Kind == "impl":
		describeImpl(d)
	case d.IsType() && d.Owner != "": // An associated type shares only its name with others.
		d.Supertypes, d.IsStatic = nil, true
	case d.Node.Is("type_item"):
		d.Supertypes = usage.NamesIn(d.Node.Child("type"))
	case d.Kind == "macro":
		d.Arity, d.IsGlobal = usage.Arity{}, true
	case d.Node.Is("enum_variant"):
		d.IsStatic, d.Type = true, holder.Child("name")
	case d.IsCallable() && slices.Contains(usage.NamesIn(d.Parameters.First().Next()), "self"):
		d.Arity.HasReceiver = true
	default:
		d.IsStatic = d.Kind != "field"
	}
}

func describeImpl(d *usage.Declaration) {
	d.Name, d.Supertypes = headOf(d.Node.Child("type")), nil
	if trait := d.Node.Child("trait"); trait.Exists() {
		d.Supertypes = []string{headOf(trait)}
	}
	for item := range d.Body.Children() {
		if item.Is("type_item") && item.Child("name").Text() == "Target" { // impl Deref
			d.Supertypes = append(d.Supertypes, usage.NamesIn(item.Child("type"))...)
		}
	}
	// "impl<T: B> A for T" gives A to types that nothing names.
	d.IsBlanket = slices.Contains(usage.NamesIn(d.Node.Child("type_parameters")), d.Name) || !usage.IsCapitalised(d.Name)
}

// headOf gives B for "&mut a::B<C>".
func headOf(n syntax.Raw) string {
	for n.Is("reference_type", "generic_type") {
		n = n.Child("type")
	}
	return n.LastToken().Text()
}

func roleOf(name syntax.Raw) usage.Role {
	switch {
	case name.Is("field_identifier", "shorthand_field_identifier"):
		return usage.Key
	case name.Parent().Is("shorthand_field_initializer"):
		return usage.Shorthand
	case name.Parent().Is("token_tree") && name.Next().Text() == ":":
		return usage.Key
	case name.Parent().Is("attribute", "lifetime"): // #[test] and 'a
		return usage.Local
	}
	return usage.Bare
}
