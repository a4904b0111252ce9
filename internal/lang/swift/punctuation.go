package swift

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// continuingWords are the words that can carry on a statement from the line above.
const continuingWords = "as async catch else in is rethrows throws where while"

func semicolonIsOptional(n syntax.Raw) bool {
	prev, next := n.Prev(), kit.TokenAfter(n)
	inStatements := listsStatements(n.Parent()) || n.Parent().Is("enum_entry")
	if !inStatements || !prev.Named() || prev.Is("directive") {
		return false
	}
	if next.Is("}", "case") {
		return true
	}
	// "return" takes the expression on the next line, "break" a label, and a name such as "lazy" a declaration.
	isOpenEnded := kit.LastToken(prev).Is("return", "break", "continue") || prev.Is("simple_identifier")
	return !isOpenEnded && kit.StartsAfresh(next, continuingWords)
}

// parenthesesOnlyGroup judges a tuple, which is what the grammar calls all parentheses around expressions.
func parenthesesOnlyGroup(n syntax.Raw) bool {
	inner, prev := n.Only(), n.Prev()
	holdsOneValue := inner.Exists() && inner.Next().Is(")")
	if !holdsOneValue || needsParentheses(inner) {
		return false
	}
	isCondition := prev.Is("if", "while", "switch", "guard") && n.Next().Is("{", "else")
	if isCondition || kit.BindsTighter(n, continuingWords) {
		return true
	}
	isRawValue := n.Parent().Is("enum_entry") // "case a = (1)" does not compile.
	return prev.Is("=", "return", "+=", "-=", "*=", "/=") && !isRawValue && kit.EndsStatement(n, continuingWords)
}

// needsParentheses finds the likes of (a = b), (<+>) and (&a), and a closure, which in a condition would start the body.
func needsParentheses(n syntax.Raw) bool {
	return n.Is("assignment", "custom_operator", "tuple_expression", "value_parameter_pack", "value_pack_expansion") ||
		n.First().Is("&") || strings.Contains(n.Text(), "{")
}

// callsMacro finds #expect(a), which sees how its arguments are written.
func callsMacro(call syntax.Raw) bool { return strings.HasPrefix(call.Text(), "#") }
