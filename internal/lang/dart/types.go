package dart

func (r *reader) typ() { r.typeWith(false) }

// testedType reads the type after "is" or "as", which the "?" of a conditional may follow.
func (r *reader) testedType() { r.typeWith(true) }

func (r *reader) typeWith(mayPrecedeConditional bool) {
	from := r.at
	acceptQuestion := func() {
		if r.text == "?" && (!mayPrecedeConditional || r.endsTestedType(r.at)) {
			r.advance()
		}
	}
	r.descend()
	switch {
	case r.startsFunctionType(r.at):
	case r.accept("void"):
	case r.text == "(":
		r.recordType()
		acceptQuestion()
	default:
		r.namedType()
		acceptQuestion()
	}
	for r.startsFunctionType(r.at) {
		r.accept("Function")
		r.typeParameters()
		r.parameters(namesAreOptional)
		acceptQuestion()
	}
	r.ascend()
	r.wrap(kindType, from)
}

func (r *reader) startsFunctionType(index int) bool {
	return r.textAt(index) == "Function" && r.isAt(index+1, "(", "<")
}

// endsTestedType tells the "?" of "a is B? && c" from that of "a is B ? c : d".
func (r *reader) endsTestedType(question int) bool {
	if r.isAt(question+1, "{", "when") {
		return !r.startsBranches(question)
	}
	return r.startsFunctionType(question+1) || r.isAt(question+1, ")", "]", "}", "?", "??", ",", ":", ";", "is", "as", "..", "||", "&&")
}

func (r *reader) namedType() {
	if r.is("get", "set", "operator") && !r.isAt(r.at+1, ".") { // "get a" declares no variable.
		r.fail()
	}
	r.identifier(kindTypeName)
	if r.text == "." && r.isNameAt(r.at+1) {
		r.advance()
		r.identifier(kindTypeName)
	}
	r.typeArguments()
}

// recordType is read in full even by a probe, since most parentheses are something else.
func (r *reader) recordType() {
	field := func() {
		r.annotations()
		r.typ()
		if r.kind() == kindIdentifier {
			r.advance()
		}
	}
	r.expect("(")
	if !r.is("{", ")") {
		field()
		r.expect(",") // Even (int,) needs its comma.
	}
	r.items(func() {
		if r.text != "{" {
			field()
			return
		}
		r.inBrackets("{", func() { r.items(field) })
		r.expectLast()
	})
	r.expect(")")
}

// expectLast refuses the comma of "({a},)".
func (r *reader) expectLast() {
	if r.text != ")" {
		r.fail()
	}
}

// typeArguments reads them if they are there, as does typeParameters.
func (r *reader) typeArguments() {
	if from := r.at; r.accept("<") {
		r.separated(r.typ)
		r.expect(">")
		r.wrap(kindTypeArguments, from)
	}
}

func (r *reader) typeParameters() {
	if from := r.at; r.accept("<") {
		r.separated(func() {
			r.annotations()
			r.identifier(kindTypeName)
			if r.accept("extends") {
				r.typ()
			}
		})
		r.expect(">")
		r.wrap(kindTypeParameters, from)
	}
}

// pastType is the index after the type that starts here, or noMatch.
func (r *reader) pastType() int {
	if r.kind() != kindIdentifier && !r.is("void", "(") {
		return noMatch
	}
	return r.probe(r.at, (*reader).typ)
}

// typeBeforeName reads a type, if what starts here is one and a name follows it.
func (r *reader) typeBeforeName() {
	end := r.pastType()
	isModifierOfBody := r.isAt(end, "async", "sync") && r.isAt(end+1, "{", "=>", "*") // Function() async {}
	if (r.isNameAt(end) && !isModifierOfBody) || r.isAt(end, "this", "super") {
		r.typ()
	}
}

// A parameterStyle says what the lone word in "(a)" is.
type parameterStyle bool

const (
	typesAreOptional parameterStyle = false
	namesAreOptional parameterStyle = true // void Function(int)
)

func (r *reader) parameters(style parameterStyle) {
	from := r.at
	one := func() { r.parameter(style) }
	r.inBrackets("(", func() {
		r.items(func() {
			if !r.is("[", "{") {
				one()
				return
			}
			r.inBrackets(r.text, func() { r.items(one) })
			r.expectLast()
		})
	})
	r.wrap(kindParameters, from)
}

func (r *reader) parameter(style parameterStyle) {
	from := r.at
	r.annotations()
	r.modifiers()
	if style == namesAreOptional {
		r.typ()
		if r.kind() == kindIdentifier {
			r.advance()
		}
		r.wrap(kindParameter, from)
		return
	}
	r.typeBeforeName()
	if r.accept("this") || r.accept("super") {
		r.expect(".")
		r.identifier(kindIdentifier)
	} else {
		r.identifier(kindName)
	}
	if r.is("(", "<") { // void callback(int a)?
		r.typeParameters()
		r.parameters(typesAreOptional)
		r.accept("?")
	}
	if r.accept("=") || r.accept(":") { // Before Dart 3, a default could follow a colon.
		r.expression()
	}
	r.wrap(kindParameter, from)
}
