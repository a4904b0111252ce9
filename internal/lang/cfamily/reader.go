package cfamily

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A reader builds the tree from the tokens.
type reader struct {
	*macros
	next  int // the first token that is not yet in the tree
	depth int
	// inMacro counts the directives and parentheses around this place, where commas may part a macro's arguments.
	inMacro     int
	inCall      int // how many of those parentheses follow a name
	inEnum      bool
	inDirective bool
	hasDecltype bool
}

func read(filePath, source string, tree *syntax.Sketch) error {
	isC, whole := path.Ext(filePath) == ".c", tree.Whole()
	var file *macros
	if whole != source {
		var err error
		if file, err = readMacros(isC, whole, tree, nil); err != nil {
			return err
		}
	}
	own, err := readMacros(isC, source, tree, file)
	if err != nil {
		return err
	}
	if at := own.findAssemblyBranch(); at >= 0 {
		return own.Problem(assemblyText, at)
	}
	r := reader{macros: own, hasDecltype: strings.Contains(whole, "decltype")}
	r.statements(kindDeclaration, len(r.tokens))
	r.addComments(len(source))
	return nil
}

func (r *reader) addComments(before int) {
	for ; len(r.comments) > 0 && int(r.comments[0].start) < before; r.comments = r.comments[1:] {
		kind, start := kindComment, int(r.comments[0].start)
		if r.Source[start] == '\f' {
			kind = kindPageBreak
		}
		r.Tree.Leaf(kind, start, int(r.comments[0].end))
	}
}

func (r *reader) open(kind int) {
	r.addComments(int(r.tokens[r.next].start))
	r.Tree.Open(kind, int(r.tokens[r.next].start))
	r.depth++
}

func (r *reader) close() {
	r.Tree.Close(int(r.tokens[r.next-1].end))
	r.depth--
}

// leaf adds the tokens up to last as one.
func (r *reader) leaf(kind uint8, last int) {
	r.open(int(kind))
	r.next = last + 1
	r.close()
}

func (r *reader) token() { r.leaf(r.tokens[r.next].kind, r.next) }

// A statementHead is what a statement has shown so far, which tells what its braces hold.
type statementHead struct {
	first   int  // its first token
	isEnum  bool // enum a {
	isType  bool // struct a {
	isScope bool // namespace a {, or extern "C" {
	hasCall bool // struct a f() {
	assigns bool // auto a = [] {
}

func (r *reader) statements(kind, end int) {
	for r.next < end {
		if r.tokens[r.next].startsDirective {
			r.directive()
			continue
		}
		r.open(kind)
		head := statementHead{first: r.next}
		for isOver := false; !isOver && r.next < end; {
			isOver = r.statementPart(&head, kind)
		}
		r.close()
	}
}

func (r *reader) statementPart(head *statementHead, kind int) (isLast bool) {
	text, previous := r.text(r.next), r.text(r.next-1)
	// A keyword forgets the call before it, which was a macro: EXPORT(x) struct a {
	switch text {
	case "enum":
		head.isEnum, head.hasCall = true, false
	case "struct", "union", "class":
		head.isType, head.hasCall = true, false
	case "namespace", `"C"`, `"C++"`:
		head.isScope, head.hasCall = true, false
	case "=":
		if isAssignment(previous, r.text(head.first)) {
			head.assigns = true
		}
	case "(":
		if r.parenthesesAreSpare(head) {
			r.group(kindSpareParentheses)
			return false
		}
		head.hasCall = head.hasCall || !isAttribute(previous)
	case "{":
		if r.isPaired() {
			return r.braces(head, kind)
		}
	}
	r.element(false)
	if text == ":" { // A label is a statement of its own.
		return kit.Lists("public private protected default", previous) || r.text(head.first) == "case"
	}
	return text == ";"
}

// isAssignment judges an "=" by the token before it and the first of its statement.
// Those in "operator=" and "template <class T = int>" are none.
func isAssignment(previous, first string) bool { return previous != "operator" && first != "template" }

func (r *reader) braces(head *statementHead, kind int) (isLast bool) {
	previous := r.text(r.next - 1)
	onlyDeclares := !head.hasCall && !head.assigns
	switch {
	case previous == "=", previous == "return":
		r.group(kindInitializer)
	case onlyDeclares && head.isEnum:
		r.inEnum = true
		r.group(kindInitializer)
		r.inEnum = false
	case onlyDeclares && (head.isType || head.isScope):
		r.group(kindMembers)
		return !head.isType // struct a {} b;
	case r.bracesInitializeName(head):
		r.group(kindInitializer)
	default:
		r.group(kindBlock)
		awaitsWhile := kind == kindStatement && r.text(head.first) == "do"
		goesOn := head.assigns || awaitsWhile || kit.Lists("; , { else catch", r.text(r.next))
		return !goesOn
	}
	return false
}

// bracesInitializeName finds "int a{1};" and "pair<A, B>{a, b};".
func (r *reader) bracesInitializeName(head *statementHead) bool {
	followsName := r.next > head.first && r.tokens[r.next-1].kind == kindName
	followsTemplate := r.text(r.next-1) == ">"
	closer := r.partner(r.next)
	if head.hasCall || r.text(closer+1) != ";" {
		return false
	}
	endsInStatement := kit.Lists("; }", r.text(closer-1)) // FOREVER { f(); };
	return (followsName || followsTemplate) && !endsInStatement
}

// Past the limit brackets are plain tokens, which loses nothing but shape.
func (r *reader) isPaired() bool {
	return r.partner(r.next) > 0 && r.depth < kit.MaxReadingDepth
}

// group adds a pair of brackets and all between them.
func (r *reader) group(kind int) {
	end := r.partner(r.next)
	if r.isCall(r.next - 1) {
		r.inCall++
		defer func() { r.inCall-- }()
	}
	r.open(kind)
	r.token()
	switch kind {
	case kindMembers:
		r.statements(kindDeclaration, end)
	case kindBlock:
		r.statements(kindStatement, end)
	case kindInitializer:
		r.entries(end)
	case kindParentheses:
		r.inMacro++
		r.elements(end)
		r.inMacro--
	default:
		r.elements(end)
	}
	r.token()
	r.close()
}

func (r *reader) elements(end int) {
	for r.next < end {
		r.element(false)
	}
}

// entries adds the inside of an initializer.
func (r *reader) entries(end int) {
	for entry := r.next; r.next < end; {
		switch {
		case r.text(r.next) != ",":
			r.element(true)
		case r.commaIsSpare(entry, end):
			r.leaf(kindSpareComma, r.next)
		default:
			r.token()
			entry = r.next
		}
	}
}

func (r *reader) directive() {
	last := r.partner(r.next)
	r.open(kindDirective)
	r.inMacro++
	r.inDirective = true
	r.token()
	isDefinition := r.text(r.next) == "define"
	for r.next <= last {
		if isDefinition && r.tokens[r.next].kind == kindString {
			r.adjacentStrings(last)
		} else {
			r.element(false)
		}
	}
	r.inDirective = false
	r.inMacro--
	r.close()
}

// element adds a token, a directive or a group.
func (r *reader) element(inInitializer bool) {
	next, text := r.tokens[r.next], r.text(r.next)
	switch {
	case next.startsDirective:
		r.directive()
	case next.kind == kindString && r.stringsMayJoin():
		r.adjacentStrings(len(r.tokens) - 1)
	case next.kind == kindNumber && r.mayBePasted():
		r.leaf(kindQuoted, r.next)
	case !r.isPaired():
		r.token()
	case text == "(":
		r.group(kindParentheses)
	case text == "[":
		r.group(kindBrackets)
	case inInitializer && kit.Lists("{ , =", r.text(r.next-1)): // {{1}, {2}, .a = {3}}
		r.group(kindInitializer)
	default:
		r.group(kindBlock)
	}
}
