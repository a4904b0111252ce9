package dart

func (r *reader) primary() {
	from := r.at
	switch k := r.kind(); {
	case k == kindIdentifier, k == kindNumber, r.is("this", "super", "null", "true", "false"):
		r.advance()
	case k == kindString, k == kindQuote:
		r.strings()
	case !r.forbidsLambda && r.startsFunction(r.at):
		r.typeParameters()
		r.parameters(typesAreOptional)
		r.body()
		r.wrap(kindLambda, from)
	case r.text == "(":
		r.wrap(r.groupOrRecord(r.argument), from)
	case r.is("[", "{", "<"):
		r.collection()
		r.wrap(kindCollection, from)
	case r.is("const", "new"):
		r.wrap(r.creation(), from)
	case r.accept("switch"):
		r.condition()
		r.cases(func() { r.items(r.expressionCase) })
		r.wrap(kindSwitch, from)
	case r.accept("."):
		r.memberName(kindIdentifier)
		r.wrap(kindShorthand, from)
	case r.accept("#"):
		r.symbol()
		r.wrap(kindSymbol, from)
	default:
		r.fail()
	}
}

// groupOrRecord reads parentheses around expressions or patterns.
func (r *reader) groupOrRecord(field func()) kind {
	k := kindRecord
	r.inBrackets("(", func() {
		if isNamed := r.startsLabel(r.at) || r.text == ":"; !isNamed && r.text != ")" {
			field()
			// The comma of "(a,)" is what makes it a record, so it is never spare.
			if !r.accept(",") {
				k = kindGroup
				return
			}
		}
		r.items(field)
	})
	return k
}

// creation reads what starts with "const" or "new".
func (r *reader) creation() kind {
	isConstant := r.text == "const"
	r.advance()
	switch {
	case isConstant && r.is("[", "{", "<"):
		r.collection()
		return kindCollection
	case isConstant && r.text == "(":
		r.groupOrRecord(r.argument)
		return kindRecord
	case isConstant && r.accept("."): // const .named()
		r.memberName(kindIdentifier)
		r.arguments()
		return kindShorthand
	}
	r.constructorReference()
	r.arguments()
	return kindCreation
}

func (r *reader) collection() {
	r.typeArguments()
	r.inSquareOrCurly(r.element)
}

func (r *reader) inSquareOrCurly(item func()) {
	if !r.is("[", "{") {
		r.fail()
	}
	r.inBrackets(r.text, func() { r.items(item) })
}

func (r *reader) element() {
	from := r.at
	r.descend()
	switch {
	case r.text == "if":
		r.ifElse(r.element)
		r.wrap(kindIf, from)
	case r.startsFor():
		r.forHeader()
		r.element()
		r.wrap(kindFor, from)
	case r.accept("..."), r.accept("...?"):
		r.expression()
		r.wrap(kindUnary, from)
	default:
		r.entryPart()
		if r.accept(":") {
			r.entryPart()
			r.wrap(kindPair, from)
		}
	}
	r.ascend()
}

// entryPart reads an element, a key or a value. With a "?" before it, it is left out if it is null.
func (r *reader) entryPart() {
	from, isNullAware := r.at, r.accept("?")
	r.expression()
	if isNullAware {
		r.wrap(kindUnary, from)
	}
}

func (r *reader) expressionCase() {
	from := r.at
	r.forbidsLambda = true
	r.guardedPattern()
	r.forbidsLambda = false
	r.expect("=>")
	r.expression()
	r.wrap(kindCase, from)
}

func (r *reader) symbol() {
	switch {
	case r.accept("void"):
	case r.kind() == kindIdentifier:
		r.dottedName()
	default:
		r.operatorName(kindPunctuation)
	}
}

// strings reads one, or several that join.
func (r *reader) strings() {
	from, count := r.at, 0
	for ; r.kind() == kindString || r.kind() == kindQuote; count++ {
		if r.kind() == kindString {
			r.advance()
		} else {
			r.template()
		}
	}
	switch {
	case count == 0:
		r.fail()
	case count > 1:
		r.wrap(kindAdjacent, from)
	}
}

func (r *reader) template() {
	from := r.at
	for r.advance(); r.kind() != kindQuote && r.kind() != kindEnd; {
		hole := r.at
		switch {
		case r.kind() == kindText:
			r.advance()
			continue
		case r.accept("$"):
			if !r.accept("this") {
				r.identifier(kindIdentifier)
			}
		default:
			r.inBrackets("${", r.expression)
		}
		r.wrap(kindHole, hole)
	}
	r.advance()
	r.wrap(kindTemplate, from)
}
