package dart

func (r *reader) block() {
	from := r.at
	r.inBrackets("{", func() {
		for !r.atCloser() {
			// In a switch, an empty statement keeps a case from sharing the body of the next.
			if r.text == ";" {
				r.advanceAs(kindSpare)
			} else {
				r.statement()
			}
		}
	})
	r.wrap(kindBlock, from)
}

func (r *reader) statement() {
	if r.text == "{" && !r.startsPatternAssignment() {
		r.block()
		return
	}
	from := r.at
	r.descend()
	k := r.statementParts()
	r.ascend()
	r.wrap(k, from)
}

func (r *reader) statementParts() kind {
	switch {
	case r.accept(";"):
	case r.text == "if":
		r.ifElse(r.statement)
		return kindIf
	case r.startsFor():
		r.forHeader()
		r.statement()
		return kindFor
	case r.accept("switch"):
		r.condition()
		r.cases(r.statementCases)
		return kindSwitch
	case r.accept("while"):
		r.condition()
		r.statement()
	case r.accept("try"):
		r.try()
	case r.startsLabel(r.at):
		r.moveTo(r.at + tokensInLabel)
		r.statement()
	default:
		r.annotations()
		k := r.simpleStatement()
		if k != kindFunction {
			r.expect(";")
		}
		return k
	}
	return kindStatement
}

// simpleStatement reads a local function, or any other statement up to its semicolon.
func (r *reader) simpleStatement() kind {
	switch {
	case r.accept("rethrow"):
	case r.accept("break"), r.accept("continue"):
		if r.kind() == kindIdentifier {
			r.advance()
		}
	case r.accept("return"):
		if r.text != ";" {
			r.expression()
		}
	case r.text == "yield" && (r.startsOperand(r.at+1) || r.isAt(r.at+1, "*", "throw")):
		r.accept("yield")
		r.accept("*")
		r.expression()
	case r.accept("assert"):
		r.arguments()
	case r.accept("do"):
		r.statement()
		r.expect("while")
		r.condition()
	default:
		return r.declarationOrExpression()
	}
	return kindStatement
}

func (r *reader) declarationOrExpression() kind {
	if r.is("final", "var") && r.isAt(r.pastOuterPattern(r.at+1), "=", "in") { // final (a, b) = c
		r.advance()
		r.pattern(namesBind)
		if r.accept("=") {
			r.expression()
		}
		return kindVariables
	}
	name := r.pastType()
	switch {
	case r.text == "await":
	case r.kind() == kindIdentifier && r.startsFunction(r.at+1), r.isNameAt(name) && r.startsFunction(name+1):
		r.typeBeforeName()
		r.identifier(kindName)
		r.typeParameters()
		r.parameters(typesAreOptional)
		r.bodyOrSemicolon()
		return kindFunction
	case r.startsVariables(name):
		r.modifiers()
		r.typeBeforeName()
		r.declarators()
		return kindVariables
	}
	r.expression()
	return kindStatement
}

// startsVariables takes the index after the type that starts here, if one does.
func (r *reader) startsVariables(name int) bool {
	if r.text == "const" { // const a = 1 and const A a = 1, but not const A()
		return r.isAt(r.at+2, "=") || r.isNameAt(r.probe(r.at+1, (*reader).typ))
	}
	if r.is("final", "var", "late") && r.isModifier() {
		return true
	}
	if !r.isNameAt(name) || !r.isAt(name+1, "=", ";", ",", "in") {
		return false
	}
	isConditional := r.textAt(name-1) == "?" && r.startsBranches(name-1) // a ? b = c : d
	return !isConditional
}

// tokensInLabel counts the name and the colon.
const tokensInLabel = 2

func (r *reader) startsLabel(index int) bool { return r.isNameAt(index) && r.textAt(index+1) == ":" }

func (r *reader) condition() { r.inBrackets("(", r.expression) }

func (r *reader) ifElse(branch func()) {
	// A chain of "else if" is one node, however long it is.
	for r.accept("if") {
		r.inBrackets("(", func() {
			r.expression()
			if r.accept("case") {
				r.guardedPattern()
			}
		})
		branch()
		if !r.accept("else") {
			return
		}
	}
	branch()
}

func (r *reader) startsFor() bool {
	return r.text == "for" || (r.text == "await" && r.isAt(r.at+1, "for"))
}

func (r *reader) forHeader() {
	r.accept("await")
	r.expect("for")
	r.inBrackets("(", func() {
		from := r.at
		r.annotations()
		switch {
		case r.text == ";":
		case r.isAt(r.at+1, "in"):
			r.identifier(kindIdentifier)
		default:
			k := r.declarationOrExpression()
			if k != kindVariables && r.text == "in" {
				r.fail()
			}
			r.wrap(k, from)
		}
		if r.accept("in") {
			r.expression()
			return
		}
		r.expect(";")
		if r.text != ";" {
			r.expression()
		}
		r.expect(";")
		r.items(r.expression)
	})
}

func (r *reader) cases(read func()) {
	from := r.at
	r.inBrackets("{", read)
	r.wrap(kindCases, from)
}

func (r *reader) statementCases() {
	for from := r.at; !r.atCloser(); from = r.at {
		r.moveTo(r.pastLabels())
		if !r.accept("default") {
			r.expect("case")
			r.guardedPattern()
		}
		r.expect(":")
		for !r.atCloser() && !r.isAt(r.pastLabels(), "case", "default") {
			r.statement()
		}
		r.wrap(kindCase, from)
	}
}

func (r *reader) pastLabels() int {
	index := r.at
	for r.startsLabel(index) {
		index += tokensInLabel
	}
	return index
}

func (r *reader) try() {
	r.block()
	for from := r.at; r.text == "catch" || (r.text == "on" && r.isAt(r.probe(r.at+1, (*reader).typ), "{", "catch")); from = r.at {
		if r.accept("on") {
			r.typ()
		}
		if r.accept("catch") {
			r.inBrackets("(", func() { r.separated(r.binder) })
		}
		r.block()
		r.wrap(kindCatch, from)
	}
	if r.accept("finally") {
		r.block()
	}
}
