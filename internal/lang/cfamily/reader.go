package cfamily

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// Any name may be a macro, so no grammar can be trusted with the shape of C, and
// most headers do not parse. What a compiler reads is tokens and directives.
// The tree adds brackets and statements, which follow from the tokens alone.

const (
	cDirective = iota + 1
	cDeclaration
	cStatement
	cMembers
	cBlock
	cInitializer
	cParentheses
	cBrackets
	cSpareParentheses
	cSpareComma
	cName
	cFunctionMacro
	cNumber
	cString
	cQuoted
	cQuotedAfterSpace
	cComment
	cPageBreak
	cPunctuation
)

var cKinds = [...]string{
	"file", cDirective: "directive", cDeclaration: "declaration", cStatement: "statement", cMembers: "members", cBlock: "block",
	cInitializer: "initializer", cParentheses: "parentheses", cBrackets: "brackets", cSpareParentheses: "spare_parentheses",
	cSpareComma: ",", cName: "name", cFunctionMacro: "function_macro", cNumber: "number", cString: "string", cQuoted: "quoted",
	cQuotedAfterSpace: "quoted_after_space", cComment: "comment", cPageBreak: "page_break", cPunctuation: "(.)",
}

type cReader struct {
	cMacros
	next, depth int
	// inMacro counts the directives and parentheses around this place, where commas may part a macro's arguments.
	inMacro     int
	inDirective bool
	hasDecltype bool
}

func readC(filePath, source string, tree *syntax.Sketch) error {
	lexer := &cLexer{Reading: kit.Reading{Source: source, Tree: tree}, isC: path.Ext(filePath) == ".c"}
	lexer.tokens = make([]cToken, 0, len(source)/6)
	if err := lexer.lex(); err != nil {
		return err
	}
	lexer.pairBrackets(0, len(lexer.tokens)-1)
	r := cReader{cMacros: cMacros{cLexer: lexer}, hasDecltype: strings.Contains(source, "decltype")}
	r.findDefinitions()
	r.markQuoted()
	r.statements(cDeclaration, len(r.tokens))
	r.addComments(len(source))
	return nil
}

func (r *cReader) addComments(before int) {
	for ; len(r.comments) > 0 && int(r.comments[0][0]) < before; r.comments = r.comments[1:] {
		kind, start := cComment, int(r.comments[0][0])
		if r.Source[start] == '\f' {
			kind = cPageBreak
		}
		r.Tree.Leaf(kind, start, int(r.comments[0][1]))
	}
}

func (r *cReader) open(kind int) {
	r.addComments(int(r.tokens[r.next].start))
	r.Tree.Open(kind, int(r.tokens[r.next].start))
	r.depth++
}

func (r *cReader) close() {
	r.Tree.Close(int(r.tokens[r.next-1].end))
	r.depth--
}

// leaf adds the tokens up to last as one.
func (r *cReader) leaf(kind uint8, last int) {
	r.open(int(kind))
	r.next = last + 1
	r.close()
}

func (r *cReader) token() { r.leaf(r.tokens[r.next].kind, r.next) }

// A cHead is what a statement has shown so far.
type cHead struct {
	first                                     int
	isEnum, isType, isScope, hasCall, assigns bool
}

func (r *cReader) statements(kind, end int) {
	for r.next < end {
		if r.tokens[r.next].startsDirective {
			r.directive()
			continue
		}
		r.open(kind)
		for head, isOver := (cHead{first: r.next}), false; !isOver && r.next < end; {
			isOver = r.statementPart(&head, kind)
		}
		r.close()
	}
}

func (r *cReader) statementPart(head *cHead, kind int) (isLast bool) {
	text, previous := r.text(r.next), r.text(r.next-1)
	switch text {
	case "enum":
		head.isEnum, head.hasCall = true, false
	case "struct", "union", "class":
		head.isType, head.hasCall = true, false
	case "namespace", `"C"`, `"C++"`:
		head.isScope, head.hasCall = true, false
	case "=":
		head.assigns = head.assigns || previous != "operator" && r.text(head.first) != "template"
	case "(":
		if r.parenthesesAreSpare(head) {
			r.group(cSpareParentheses)
			return false
		}
		head.hasCall = head.hasCall || !cIsAttribute(previous)
	case "{":
		if r.isPaired() {
			return r.braces(head, kind)
		}
	}
	r.element(false)
	isLabel := text == ":" && (kit.Lists("public private protected default", previous) || r.text(head.first) == "case")
	return text == ";" || isLabel
}

func (r *cReader) braces(head *cHead, kind int) (isLast bool) {
	previous := r.text(r.next - 1)
	isPlain := !head.hasCall && !head.assigns
	namesValue := r.next > head.first && r.tokens[r.next-1].kind == cName || previous == ">"
	switch {
	case previous == "=" || previous == "return" || isPlain && head.isEnum:
		r.group(cInitializer)
	case isPlain && (head.isType || head.isScope):
		r.group(cMembers)
		return !head.isType
	case namesValue && !head.hasCall && r.text(int(r.tokens[r.next].partner)+1) == ";" && !kit.Lists("; }", r.text(int(r.tokens[r.next].partner)-1)):
		r.group(cInitializer)
	default:
		r.group(cBlock)
		return !head.assigns && !kit.Lists("; , { else catch", r.text(r.next)) && (kind != cStatement || r.text(head.first) != "do")
	}
	return false
}

// Past the limit brackets are plain tokens, which loses nothing but shape.
func (r *cReader) isPaired() bool {
	return r.tokens[r.next].partner > 0 && r.depth < kit.MaxReadingDepth
}

func (r *cReader) group(kind int) {
	end := int(r.tokens[r.next].partner)
	r.open(kind)
	r.token()
	switch kind {
	case cMembers:
		r.statements(cDeclaration, end)
	case cBlock:
		r.statements(cStatement, end)
	case cParentheses:
		r.inMacro++
		defer func() { r.inMacro-- }()
	}
	for entry := r.next; r.next < end; {
		if kind != cInitializer || r.text(r.next) != "," {
			r.element(kind == cInitializer)
		} else if r.next == end-1 && r.inMacro == 0 && r.isOneValue(entry, r.next) {
			r.leaf(cSpareComma, r.next)
		} else {
			r.token()
			entry = r.next
		}
	}
	r.token()
	r.close()
}

func (r *cReader) directive() {
	last := int(r.tokens[r.next].partner)
	r.open(cDirective)
	r.inMacro++
	r.inDirective = true
	r.token()
	for isDefinition := r.text(r.next) == "define"; r.next <= last; {
		if r.tokens[r.next].kind == cString && isDefinition {
			r.strings(last)
		} else {
			r.element(false)
		}
	}
	r.inDirective = false
	r.inMacro--
	r.close()
}

func (r *cReader) element(inInitializer bool) {
	switch token, text := r.tokens[r.next], r.text(r.next); {
	case token.startsDirective:
		r.directive()
	case token.kind == cString && (!r.inDirective || r.text(r.next-1) == "(" || r.text(r.next-1) == ","):
		r.strings(len(r.tokens) - 1)
	case token.kind == cNumber && r.inMacro > 0 && r.mayBePasted():
		r.leaf(cQuoted, r.next)
	case !r.isPaired():
		r.token()
	case text == "(":
		r.group(cParentheses)
	case text == "[":
		r.group(cBrackets)
	case inInitializer && kit.Lists("{ , =", r.text(r.next-1)):
		r.group(cInitializer)
	default:
		r.group(cBlock)
	}
}

func (r *cReader) mayBePasted() bool {
	callee := r.text(r.next - 2)
	return r.pastes || r.text(r.next-1) == "(" && callee != strings.ToLower(callee) && cIsShouted(callee) && !r.inDirective
}

// strings joins plain literals that only white space parts, since a formatter breaks long ones.
func (r *cReader) strings(limit int) {
	last := r.next
	needsOne := kit.Lists("extern operator", r.text(last-1)) || r.text(last-2) == "_Pragma"
	for ; !needsOne && last < limit && cIsPlainString(r.text(last)) && cIsPlainString(r.text(last+1)) && r.tokens[last+1].kind == cString; last++ {
		between := strings.ReplaceAll(r.Source[r.tokens[last].end:r.tokens[last+1].start], cSplice, "")
		if strings.Trim(between, " \t\n") != "" || r.inDirective && strings.Contains(between, "\n") || cEndsInNumericEscape(r.text(last)) {
			break
		}
	}
	r.leaf(cString, last)
}

func cIsPlainString(text string) bool {
	return len(text) > 1 && text[0] == '"' && strings.IndexByte(text, '\n') < 0 && (&kit.Reading{Source: text}).QuotedEnd() == len(text)
}

func cEndsInNumericEscape(literal string) bool {
	body := strings.TrimSuffix(literal, `"`)
	octal, hex := strings.TrimRight(body, "01234567"), strings.TrimRight(body, "0123456789abcdefABCDEF")
	return octal != body && strings.HasSuffix(octal, `\`) || kit.HoldsAny(hex[max(0, len(hex)-2):], `\x`, `\u`, `\U`)
}

// parenthesesAreSpare finds them around all that is returned or assigned. Anywhere
// else a macro among the operands could need them.
func (r *cReader) parenthesesAreSpare(head *cHead) bool {
	first, end := r.next+1, int(r.tokens[r.next].partner)
	if !r.isPaired() || r.inMacro > 0 || r.next == head.first || r.text(end+1) != ";" || !r.isOneValue(first, end) || r.text(first) == "{" {
		return false
	}
	isReturned := r.text(r.next-1) == "return"
	isAssigned := r.text(r.next-1) == "=" && r.text(r.next-2) != "operator" && !kit.Lists("using namespace template", r.text(head.first)) && !head.hasCall
	// To decltype(auto), a name in parentheses is a reference.
	return (isReturned || isAssigned) && (r.isC || !r.hasDecltype)
}

func (r *cReader) isOneValue(first, end int) bool {
	for i := first; i < end; i = max(i, int(r.tokens[i].partner)) + 1 {
		if r.tokens[i].startsDirective && i > first || kit.Lists(", ; ...", r.text(i)) || r.mayBeSeveral(i) {
			return false
		}
		if r.tokens[i].startsDirective {
			first = int(r.tokens[i].partner) + 1
		}
	}
	return first < end
}
