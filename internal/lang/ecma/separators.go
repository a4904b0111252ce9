package ecma

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// judgeSemicolon drops an optional semicolon, and takes one from [endSignatures] only between the members of a type.
func judgeSemicolon(n syntax.Raw) syntax.Action {
	switch {
	case isMended(n) && !n.Parent().Is("interface_body", "object_type"):
		return syntax.Invalid
	case semicolonIsOptional(n):
		return syntax.Drop
	}
	return syntax.Keep
}

func semicolonIsOptional(semicolon syntax.Raw) bool {
	parent := semicolon.Parent()
	if listsMembers(parent) {
		prev := semicolon.Prev()
		endsMember := prev.Named() && !prev.Is("decorator")
		isEmptyMember := parent.Is("class_body") && prev.Is("{", ";") // class A { ; }
		return endsMember || isEmptyMember
	}
	if parent.Is("for_statement", "for_in_statement", "empty_statement", "ERROR") {
		return false
	}
	endsLoopClause := parent.Parent().Is("for_statement") && parent.Field() != "body" // for (let a; b; )
	return !endsLoopClause
}

// emptyStatementIsIdle holds except above a string, which it stops from being a directive such as "use strict".
func emptyStatementIsIdle(n syntax.Raw) bool {
	return n.Text() == ";" && listsStatements(n.Parent()) && !n.Next().First().Is("string")
}

// commaIsOptional reports a trailing comma, and any comma between the members of a type.
func commaIsOptional(comma syntax.Raw) bool {
	switch comma.Parent().Kind() {
	case "arguments":
		callee := comma.Parent().Prev().Text() // The type import("a",).B is an error.
		return kit.IsTrailing(comma) && !definesExport(comma.Parent()) && callee != "require" && callee != "import"
	case "array", "object", "named_imports", "export_clause", "enum_body", "tuple_type":
		return kit.IsTrailing(comma)
	case "formal_parameters", "array_pattern", "object_pattern":
		return kit.IsTrailing(comma) && !isRest(comma.Prev()) // (...a,) is an error.
	case "type_parameters":
		return kit.IsTrailing(comma) && !commaRulesOutJSX(comma)
	case "interface_body", "object_type":
		member := comma.Prev()
		return member.Named() && !member.ChildOfKind("mapped_type_clause").Exists() // {[K in T]: V,} is an error.
	}
	return false
}

func isRest(element syntax.Raw) bool {
	return element.Is("rest_pattern") || element.Child("pattern").Is("rest_pattern")
}

// commaRulesOutJSX reports the comma of "<T,>() => x". Outside .ts files, "<T>" starts an element or is reserved.
func commaRulesOutJSX(comma syntax.Raw) bool {
	list := comma.Parent()
	if !list.Parent().Is("arrow_function") {
		return false
	}
	parameter := list.Only()
	looksLikeTag := parameter.Exists() && !parameter.Child("constraint").Exists()
	return looksLikeTag && !strings.EqualFold(path.Ext(comma.Path()), ".ts")
}
