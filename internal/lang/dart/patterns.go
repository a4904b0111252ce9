package dart

// A patternStyle says what a lone name in a pattern is.
type patternStyle bool

const (
	namesBind    patternStyle = true  // var (a, b) = c
	namesAreUsed patternStyle = false // case (a, b), (a, b) = c
)

// pastOuterPattern is the index after "(…)", "[…]", "{…}" or "A(…)", with any type arguments, or noMatch.
func (r *reader) pastOuterPattern(index int) int {
	isObject := r.isNameAt(index)
	if isObject {
		index++
		if r.textAt(index) == "." && r.isNameAt(index+1) {
			index += 2
		}
	}
	if r.textAt(index) == "<" {
		index = r.probe(index, (*reader).typeArguments)
	}
	if opener := r.textAt(index); opener == "(" || (!isObject && r.isAt(index, "[", "{")) {
		return r.pastBrackets(index)
	}
	return noMatch
}

func (r *reader) startsPatternAssignment() bool { return r.textAt(r.pastOuterPattern(r.at)) == "=" }

func (r *reader) guardedPattern() {
	r.pattern(namesAreUsed)
	if r.accept("when") {
		r.expression()
	}
}

// pattern keeps "||" and "&&" in one row, since no rule drops the parentheses of a pattern.
func (r *reader) pattern(style patternStyle) {
	from := r.at
	r.descend()
	for more := true; more; more = r.accept("||") || r.accept("&&") {
		r.primaryPattern(style)
		if r.is("?", "!") {
			r.advance()
		}
		if r.accept("as") {
			r.typ()
		}
	}
	r.ascend()
	r.wrap(kindPattern, from)
}

func (r *reader) primaryPattern(style patternStyle) {
	field := func() { r.fieldPattern(style) }
	switch {
	case r.is("==", "!=", "<=", ">"), r.text == "<" && r.pastOuterPattern(r.at) == noMatch:
		_, length := r.operator()
		r.advanceJoined(kindPunctuation, length)
		r.binary(levelBitOr)
	case r.accept("var"), r.accept("final"), r.startsBinder(r.pastType()):
		if r.startsBinder(r.pastType()) {
			r.typ()
		}
		r.binder()
	case r.text == "(":
		r.groupOrRecord(field)
	case r.is("[", "{", "<"):
		r.typeArguments()
		isMap := r.text == "{"
		r.inSquareOrCurly(func() { r.elementPattern(style, isMap) })
	case r.pastOuterPattern(r.at) != noMatch: // A(b: c)
		r.namedType()
		r.inBrackets("(", func() { r.items(field) })
	case style == namesBind:
		r.binder()
	default: // -1, a.b, const A()
		r.accept("-")
		if r.text == "(" {
			r.fail()
		}
		r.primary()
		for r.accept(".") {
			r.identifier(kindIdentifier)
		}
	}
}

// startsBinder finds the name after the type in "int a", but not the keyword in "a when b".
func (r *reader) startsBinder(index int) bool {
	return r.isNameAt(index) && !r.isAt(index, "when", "as")
}

func (r *reader) binder() {
	from := r.at
	r.identifier(kindName)
	r.wrap(kindBinder, from)
}

func (r *reader) fieldPattern(style patternStyle) {
	if r.startsLabel(r.at) {
		r.advance()
	}
	r.accept(":")
	r.pattern(style)
}

func (r *reader) elementPattern(style patternStyle, isMap bool) {
	switch {
	case r.accept("..."):
		if r.text == "," || r.atCloser() {
			return
		}
	case isMap:
		r.expression()
		r.expect(":")
	}
	r.pattern(style)
}
