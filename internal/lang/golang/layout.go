package golang

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func listsStatements(n syntax.Raw) bool {
	return n.Is("source_file", "block", "expression_case", "type_case", "communication_case", "default_case", "import_spec_list",
		"field_declaration_list", "interface_type", "const_declaration", "var_declaration", "var_spec_list", "type_declaration")
}

// nameGap marks a semicolon that Go inserts where the grammar ended no statement, as in "f(a\n)".
func nameGap(gap syntax.Gap) string {
	if !gap.Newline || !gap.Next.Exists() || !takesSemicolon(gap.Prev) {
		return ""
	}
	left, right := gap.Branches()
	if listsStatements(left.Parent()) || isCase(right) {
		return ""
	}
	endsLastCase := right.Is("}") && isCase(left)
	return kit.NameIf(!endsLastCase, "semicolon")
}

// takesSemicolon reports whether Go inserts a semicolon after a token that ends a line.
func takesSemicolon(token syntax.Raw) bool {
	if token.Named() { // a name or a literal
		return !token.Is("empty_statement")
	}
	return token.Is(")", "]", "}", "++", "--", "return", "break", "continue", "fallthrough")
}

func isCase(n syntax.Raw) bool {
	return n.Is("expression_case", "type_case", "communication_case", "default_case")
}
