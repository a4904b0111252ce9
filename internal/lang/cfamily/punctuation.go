package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// parenthesesAreSpare finds them around all that is returned or assigned. Anywhere
// else a macro among the operands could need them.
func (r *reader) parenthesesAreSpare(head *statementHead) bool {
	if !r.isPaired() || r.inMacro > 0 || r.next == head.first {
		return false
	}
	first, end := r.next+1, r.partner(r.next)
	endsStatement := r.text(end+1) == ";"
	holdsStatements := r.text(first) == "{" // ({ f(); 1; })
	if !endsStatement || holdsStatements || !r.isOneValue(first, end) {
		return false
	}
	if r.hasDecltype && !r.isC {
		return false // To decltype(auto), a name in parentheses is a reference.
	}
	if r.text(r.next-1) != "=" {
		return r.text(r.next-1) == "return"
	}
	// No value follows the "=" in "operator=(A);", "using A = B;" or "virtual void f() = 0;".
	return r.text(r.next-2) != "operator" && !kit.Lists("using namespace template", r.text(head.first)) && !head.hasCall
}

// commaIsSpare judges the comma after an initializer's entry. To a macro, "F({1, 2,})" has three arguments.
func (r *reader) commaIsSpare(entry, end int) bool {
	return r.next == end-1 && r.inMacro == 0 && r.isOneValue(entry, r.next)
}

// isOneValue reports whether the tokens before end are one value, which directives may only precede.
func (r *reader) isOneValue(first, end int) bool {
	for i := first; i < end; i = max(i, r.partner(i)) + 1 {
		if kit.Lists(", ; ...", r.text(i)) || r.mayBeSeveral(i) || r.mayBeForeignMacro(i, first) {
			return false
		}
		if r.tokens[i].startsDirective {
			if i > first {
				return false
			}
			first = r.partner(i) + 1
		}
	}
	return first < end
}

// mayBeForeignMacro reports whether a token of the value that starts at first looks like a macro that a header
// defines. One may end in a comma, as PyVarObject_HEAD_INIT(a, 0) does, or hold a comma operator.
func (r *reader) mayBeForeignMacro(index, first int) bool {
	name := r.text(index)
	if r.tokens[index].kind != kindName || r.file.defined[name] != nil || name == "NULL" {
		return false
	}
	isMember := kit.Lists(". -> ::", r.text(index-1)) || r.text(index+1) == "::"
	isDeclaredHere := r.inEnum && index == first // enum { A }
	hasCapital := name != strings.ToLower(name)
	return !isMember && (r.isCall(index) || (hasCapital && !isDeclaredHere))
}

// isCall reports whether a token is a name with arguments.
func (r *reader) isCall(index int) bool {
	if index < 0 || r.tokens[index].kind != kindName || r.text(index+1) != "(" {
		return false
	}
	isDefined := r.text(index-1) == "define" // #define MASK (0xff)
	return !isDefined && !kit.Lists("if while for switch return case sizeof elif", r.text(index))
}
