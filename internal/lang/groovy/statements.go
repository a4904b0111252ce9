package groovy

import "github.com/siftdiff/siftdiff/internal/lang/kit"

// A line break is passed over only where it surely means nothing. Any other ends a statement of
// our tree, so that it is compared. Where Groovy may read on all the same, as after "static" or
// before "&&", the statement does not end surely, and no rule of style applies at that place.

// A statement is what the reader knows of the one that it is in.
type statement struct {
	first, afterAnnotations  int // indexes of tokens
	inClass                  bool
	startsSurely, endsSurely bool
	// isPrefix says that it is only a label, or the parameters of a closure.
	isPrefix bool
	// inTypeName says that the latest tokens name a type: "new a.B", "@a.B".
	inTypeName bool
	// awaitsClassBody says that a "{" would start one: "class A", "new A()".
	awaitsClassBody bool
	isClassHeader   bool
	hasThrows       bool
	openQuestions   int // each "?" that awaits its ":"
}

// note takes account of a part that has been read.
func (r *reader) note(s *statement, index int) {
	wasTypeName := s.inTypeName
	text, sort := r.text(index), r.sort(index)
	s.inTypeName = wasTypeName && (sort == name || text == ".")
	s.awaitsClassBody = s.isClassHeader || (text == "(" && r.followsNew(index))
	if sort == name {
		isKeyword := (text == "trait" || text == "record") && r.sort(index+1) == name && !r.tokens[index+1].afterBreak
		s.isClassHeader = s.isClassHeader || isKeyword
		return
	}
	switch text {
	case "class", "interface", "enum":
		s.isClassHeader = true
	case "{":
		s.isClassHeader, s.awaitsClassBody, s.hasThrows = false, false, false
	case "throws":
		s.inTypeName, s.hasThrows = true, true
	case "new", "as", "instanceof", "!instanceof", "@":
		s.inTypeName = true
	case "?":
		s.openQuestions++
	case ":":
		s.openQuestions--
	}
}

// maxLookaround bounds each walk along a name or a type, so that work stays linear.
const maxLookaround = 32

// followsNew finds the parenthesis of "new a.B<C>(".
func (r *reader) followsNew(index int) bool {
	for at := index - 1; at > 0 && at > index-maxLookaround; at-- {
		if r.sort(at) != name && !kit.Lists(". < > >> >>> , ?", r.text(at)) {
			return r.is(at, "new")
		}
	}
	return false
}

// pathEnd is the index after the "a.b.c" that starts at a name.
func (r *reader) pathEnd(index int) int {
	limit := index + maxLookaround
	for index < limit && r.is(index+1, ".") && r.sort(index+2) == name {
		index += 2
	}
	return index + 1
}

// annotationsEnd is the index after any "@A @b.C(1)".
func (r *reader) annotationsEnd(index int) int {
	for count := 0; count < maxLookaround && r.is(index, "@") && r.sort(index+1) == name; count++ {
		if index = r.pathEnd(index + 1); r.is(index, "(") {
			index = r.after(index)
		}
	}
	return index
}

// awaitsBody reports whether the part at an index ends a header such as "if (a)" or "else", and no block follows.
func (r *reader) awaitsBody(s *statement, index int) bool {
	if r.sort(s.first) != keyword || r.is(r.next, "{") {
		return false
	}
	isElseIf := r.is(index, "else") && r.is(r.next, "if")
	return r.endsHeader(s, index) && !isElseIf
}

func (r *reader) endsHeader(s *statement, index int) bool {
	isKeyword := func(at int, words string) bool { return r.sort(at) == keyword && kit.Lists(words, r.text(at)) }
	if !isKeyword(s.first, "if for while") {
		return false
	}
	return isKeyword(index, "else") || (r.is(index, "(") && isKeyword(index-1, "if for while"))
}

func (r *reader) continuesWithElse(s *statement) bool {
	return r.is(s.first, "if") && r.is(r.next, "else")
}

// goesOn reports whether the statement has more after the part at an index. If not, it notes how the statement ends.
func (r *reader) goesOn(s *statement, index, end int) bool {
	isLabel := r.is(index, ":") && s.openQuestions < 0 && (index == s.first+1 || r.is(s.first, "case"))
	switch {
	case r.next == end, r.is(r.next, ";"):
	case isLabel, r.is(index, "->") && !r.is(r.next, "{"):
		s.endsSurely, s.isPrefix = false, true
		return false
	case r.is(r.next, "else") && r.sort(r.next) == keyword:
		if r.continuesWithElse(s) {
			return true
		}
	case !r.tokens[r.next].afterBreak, r.breakMeansNothing(s, index):
		return true
	}
	s.endsSurely = r.mayEndWith(s, index) && (r.is(r.next, ";") || r.startsAfresh(r.next))
	return false
}

// mayEndWith reports whether a statement is complete with the part at an index.
func (r *reader) mayEndWith(s *statement, index int) bool {
	if r.sort(index) == keyword {
		return kit.Lists("return break continue", r.text(index))
	}
	isWildcard := r.is(index, "*") && r.is(index-1, ".") // import a.*
	// "String" on one line and "f() {}" on the next are one method.
	mayBeReturnType := r.sort(index) == valueWord || (r.sort(index) == name && isCapitalised(r.text(index)))
	mayBeReturnType = mayBeReturnType && r.holdsOnlyType(s, index)
	isOpen := s.isClassHeader || r.next == s.afterAnnotations || r.endsHeader(s, index) || mayBeReturnType
	return isWildcard || (r.endsOperand(r.next-1) && !isOpen)
}

// holdsOnlyType reports whether no more than modifiers and a type's name lie in the statement, up to an index.
func (r *reader) holdsOnlyType(s *statement, index int) bool {
	start := s.afterAnnotations
	for start < index && isModifier(r.text(start)) {
		start++
	}
	return r.pathEnd(start) == index+1
}

func isModifier(word string) bool {
	return kit.Lists("def abstract final native private protected public static strictfp synchronized transient volatile", word)
}

func isCapitalised(word string) bool { return word[0] < 'a' || word[0] > 'z' }

// startsAfresh reports whether a token ends a block or the file, or starts a statement whatever the line above ends with.
func (r *reader) startsAfresh(index int) bool {
	switch text := r.text(index); r.sort(index) {
	case keyword:
		return !kit.Lists("as in instanceof extends implements throws catch finally", text)
	case opener:
		return text == "(" || text == "["
	case operator:
		return text == "@" || text == "++" || text == "--" || text == "!"
	case stringStart:
		return text != "/" // After an operand, it might divide.
	default:
		return true
	}
}

// breakMeansNothing judges the line break between the part at an index and the next token.
func (r *reader) breakMeansNothing(s *statement, index int) bool {
	if r.is(s.afterAnnotations, "import") || r.is(s.afterAnnotations, "package") {
		return r.next == s.afterAnnotations
	}
	if r.next <= s.afterAnnotations { // @A, then a declaration
		endsAnnotation := r.next == s.afterAnnotations || r.is(r.next, "@")
		return endsAnnotation && r.sort(r.next) != opener && r.startsAfresh(r.next)
	}
	return r.awaitsOperand(s, index) || r.continuesLine(s, index)
}

// awaitsOperand finds the comma or binary operator at the end of a line. A ">" is none, since it may end a type.
func (r *reader) awaitsOperand(s *statement, index int) bool {
	if sort := r.sort(index); (sort != operator && sort != keyword) || index == s.first {
		return false
	}
	switch r.text(index) {
	case ",", "=", ":", "?:", "&&", "||", "==", "!=", "<=", ">=", "<=>", "=~", "==~", "<<", "|", "^", "/", "%", "**",
		"+=", "-=", "*=", "/=", "|=", "&=", "->", "in", "as", "instanceof", "extends", "implements", "throws":
		return true
	case "+", "-", "*", "&", "<", "?":
		return r.endsOperand(index - 1)
	case ".", "?.", "*.":
		return r.sort(r.next) == name && r.selectsFromValue(s, r.next)
	case "else":
		return r.is(r.next, "if") || r.is(r.next, "{")
	}
	return false
}

// continuesLine finds the tokens that go on with the line above in every version. Groovy 2 refuses most operators there.
func (r *reader) continuesLine(s *statement, index int) bool {
	followsOperand := r.endsOperand(r.next-1) && !r.endsHeader(s, index)
	switch r.text(r.next) {
	case ".", "?.", "*.":
		return followsOperand && r.selectsFromValue(s, r.next+1)
	case "?", "?:":
		return followsOperand
	case ":":
		return followsOperand && s.openQuestions > 0
	case "{":
		return r.is(index, "(") || s.isClassHeader || s.hasThrows || (r.sort(index) == keyword && kit.Lists("try finally do", r.text(index)))
	case "catch", "finally":
		return r.is(s.first, "try")
	case "extends", "implements":
		return s.isClassHeader
	case "throws":
		return r.is(index, "(")
	}
	return false
}

// selectsFromValue tells "a.b()" from the name of a type, in which no line may break. The index is that of the word after a dot.
func (r *reader) selectsFromValue(s *statement, member int) bool {
	if s.inTypeName || s.isClassHeader || s.hasThrows || r.sort(member) != name {
		return false
	}
	end := r.pathEnd(member)
	declares := r.sort(end) == name || r.is(end, "<") || r.is(end, "[") || r.is(end, "...") // a.B b
	return !declares || r.tokens[end].afterBreak || !isCapitalised(r.text(end-1))
}
