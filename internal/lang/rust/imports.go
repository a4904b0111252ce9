package rust

import "github.com/siftdiff/siftdiff/internal/syntax"

// importsOne reports whether a use list could go without braces, as "a::{b}" and "a::{b,}" can.
func importsOne(list syntax.Raw) bool {
	first := list.First().Next()
	isAlone := first.Next().Is("}") || first.Next().Next().Is("}")
	if !first.Named() || !isAlone || !list.Parent().Is("scoped_use_list") {
		return false
	}
	// "a::{self}" imports less than "a", and a path that starts with "self" or "::" cannot follow another.
	return !first.Is("self", "use_list") && !first.First().Is("self", "::")
}

// An attribute, such as #[cfg(test)], ties a use declaration to its place.
func lacksAttribute(use syntax.Raw) bool { return !use.Prev().Is("attribute_item") }

func isListedImport(n syntax.Raw) bool {
	return n.Parent().Is("use_list") && !importsOne(n.Parent())
}

func importName(n syntax.Raw) syntax.Action {
	return syntax.Action{Unordered: isListedImport(n)}
}

// importPath flattens a path, so that "a::{b}" and "a::b" have one shape.
func importPath(n syntax.Raw) syntax.Action {
	if isListedImport(n) {
		return syntax.Action{As: "scoped_identifier", Unordered: true}
	}
	for n.Is("scoped_identifier") {
		n = n.Parent()
	}
	if n.Is("use_declaration", "use_list", "scoped_use_list", "use_wildcard", "use_as_clause") {
		return syntax.Unwrap
	}
	return syntax.Keep
}
