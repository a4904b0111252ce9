package dart

func (r *reader) topLevel() {
	from := r.at
	r.annotations()
	switch next := r.tokenAt(r.at + 1).kind; {
	case r.is("import", "export") && next == kindString:
		r.importOrExport()
		r.wrap(kindImport, from)
	case r.is("library", "part") && !r.isAt(r.at+1, "(", "<", "."):
		r.libraryOrPart()
		r.wrap(kindDirective, from)
	default:
		r.wrap(r.declaration(), from)
	}
}

func (r *reader) importOrExport() {
	r.advanceAs(kindKeyword)
	r.strings()
	for r.accept("if") { // if (dart.library.io) 'b.dart'
		r.inBrackets("(", r.importCondition)
		r.strings()
	}
	r.accept("deferred")
	if r.accept("as") {
		r.identifier(kindName)
	}
	for r.accept("show") || r.accept("hide") {
		r.separated(func() { r.identifier(kindIdentifier) })
	}
	r.expect(";")
}

// importCondition reads "a.b == 'c'", in which parentheses are not allowed.
func (r *reader) importCondition() {
	r.dottedName()
	if r.accept("==") {
		r.strings()
	}
}

func (r *reader) libraryOrPart() {
	r.advanceAs(kindKeyword)
	r.accept("of")
	if r.kind() == kindString {
		r.strings()
	} else if r.text != ";" {
		r.dottedName()
	}
	r.expect(";")
}

func (r *reader) dottedName() {
	r.identifier(kindIdentifier)
	for r.accept(".") {
		r.memberName(kindIdentifier)
	}
}

// memberName reads what follows a dot, which is "new" for a constructor without a name.
func (r *reader) memberName(as kind) {
	if !r.accept("new") {
		r.identifier(as)
	}
}

func (r *reader) annotations() {
	for from := r.at; r.accept("@"); from = r.at {
		r.dottedName()
		hasTypeArguments := r.text == "<"
		r.descend()
		r.typeArguments()
		r.ascend()
		if r.accept(".") {
			r.memberName(kindIdentifier)
		}
		// After a space, the parentheses are a record type: "@override (int, int) f()".
		if hasTypeArguments || r.text == "(" {
			if r.touchesPrevious(r.at) {
				r.arguments()
			} else if hasTypeArguments {
				r.fail()
			}
		}
		r.wrap(kindAnnotation, from)
	}
}

func (r *reader) modifiers() {
	for r.isModifier() {
		r.advanceAs(kindKeyword)
	}
}

func (r *reader) isModifier() bool {
	switch r.text {
	case "const", "final", "var":
		return true
	case "abstract", "covariant", "external", "late", "required", "static":
		// These can also be names, as in "late = true" and "required(a) {}".
		next := r.at + 1
		if r.textAt(next) == "(" { // static (int, int)? a
			next = r.pastBrackets(next)
			return r.isAt(next, "?", "this", "super") || (r.isNameAt(next) && !r.isAt(next, "async", "sync"))
		}
		return r.isNameAt(next) || r.tokenAt(next).kind == kindKeyword
	}
	return false
}

// declaration reads one at the top level, after its annotations.
func (r *reader) declaration() kind {
	keyword := r.at
	for r.isAt(keyword, "abstract", "base", "final", "interface", "sealed", "mixin") {
		keyword++
	}
	switch isNamed := r.isNameAt(r.at + 1); {
	case r.textAt(keyword) == "class":
		return r.typeDeclaration(kindClass, keyword+1)
	case keyword > r.at && r.textAt(keyword-1) == "mixin" && r.isNameAt(keyword):
		return r.typeDeclaration(kindMixin, keyword)
	case r.text == "enum":
		return r.typeDeclaration(kindEnum, r.at+1)
	case r.text == "extension" && r.isAt(r.at+1, "type") && !r.isAt(r.at+2, "on", "<"):
		return r.typeDeclaration(kindExtensionType, r.at+2)
	case r.text == "extension" && (isNamed || r.isAt(r.at+1, "<")):
		return r.typeDeclaration(kindExtension, r.at+1)
	case r.accept("typedef"):
		r.typedef()
		return kindTypedef
	}
	return r.member("")
}

// typeDeclaration reads a class or its like, whose keywords end at an index.
func (r *reader) typeDeclaration(k kind, keywordsEnd int) kind {
	for r.at < keywordsEnd {
		r.advanceAs(kindKeyword)
	}
	r.accept("const")
	name := r.text
	if isUnnamed := k == kindExtension && r.is("on", "<"); !isUnnamed {
		r.identifier(kindName)
	}
	r.typeParameters()
	if r.accept(".") {
		r.memberName(kindIdentifier)
	}
	if r.text == "(" { // a primary constructor
		r.parameters(typesAreOptional)
	}
	for r.accept("extends") || r.accept("with") || r.accept("implements") || r.accept("on") || r.accept("=") {
		r.separated(r.typ)
	}
	if r.accept(";") { // class A = B with C;
		return k
	}
	from := r.at
	r.inBrackets("{", func() {
		if k == kindEnum {
			r.enumValues()
		}
		for member := r.at; !r.atCloser(); member = r.at {
			r.annotations()
			r.wrap(r.member(name), member)
		}
	})
	r.wrap(kindMembers, from)
	return k
}

func (r *reader) enumValues() {
	for !r.atCloser() && r.text != ";" {
		from := r.at
		r.annotations()
		r.identifier(kindName)
		r.typeArguments()
		if r.accept(".") {
			r.memberName(kindIdentifier)
		}
		if r.text == "(" {
			r.arguments()
		}
		r.wrap(kindEnumValue, from)
		if r.text == "," && r.isAt(r.at+1, ";") {
			r.advanceAs(kindSpare)
		} else if !r.acceptComma() {
			break
		}
	}
	switch {
	case r.text == ";" && r.isAt(r.at+1, "}"):
		r.advanceAs(kindSpare)
	case r.text != "}":
		r.expect(";")
	}
}

func (r *reader) typedef() {
	r.typeBeforeName()
	r.identifier(kindName)
	r.typeParameters()
	if r.accept("=") {
		r.typ()
	} else { // typedef void A(int b);
		r.parameters(typesAreOptional)
	}
	r.expect(";")
}

// member reads a function or variables, in the type of that name or outside any.
func (r *reader) member(owner string) kind {
	r.modifiers()
	if owner != "" && r.startsConstructor(owner) {
		r.constructor()
		return kindConstructor
	}
	r.typeBeforeName()
	switch {
	case r.is("get", "set") && r.isNameAt(r.at+1):
		r.advanceAs(kindKeyword)
		r.identifier(kindName)
	case r.text == "operator" && !r.isAt(r.at+1, "(", "=", ";", ","):
		r.advanceAs(kindKeyword)
		r.operatorName(kindName)
	case r.isAt(r.at+1, "(", "<"):
		r.identifier(kindName)
	default:
		r.declarators()
		r.expect(";")
		return kindVariables
	}
	r.typeParameters()
	if r.text == "(" {
		r.parameters(typesAreOptional)
	}
	r.bodyOrSemicolon()
	return kindFunction
}

func (r *reader) declarators() {
	r.separated(func() {
		r.identifier(kindName)
		if r.accept("=") {
			r.expression()
		}
	})
}

// operatorName reads the "+" or "[]=" of a declaration or a symbol, as one token.
func (r *reader) operatorName(as kind) {
	operator, length := r.operator()
	switch {
	case r.text == "[" && r.isAt(r.at+1, "]") && r.touchesPrevious(r.at+1):
		length = len("[]")
		if r.isAt(r.at+length, "=") && r.touchesPrevious(r.at+length) {
			length++
		}
	case operator != "~" && binaryLevel(operator) < levelEquality:
		r.fail()
	}
	r.advanceJoined(as, length)
}

func (r *reader) startsConstructor(owner string) bool {
	switch r.text {
	case "factory":
		return r.isNameAt(r.at+1) || r.isAt(r.at+1, "(")
	case "new", "this": // new named(), and the body of a primary constructor
		return true
	}
	isNamed := r.isAt(r.at+1, ".") && r.isAt(r.at+3, "(")
	return r.text == owner && (isNamed || r.isAt(r.at+1, "("))
}

func (r *reader) constructor() {
	if !r.accept("this") {
		if !r.accept("factory") {
			r.accept("new")
		}
		if r.isAt(r.at+1, ".") {
			r.identifier(kindIdentifier)
			r.advance()
		}
		if r.text != "(" {
			r.memberName(kindName)
		}
		r.parameters(typesAreOptional)
	}
	from := r.at
	switch {
	case r.accept("="): // factory A() = B<C>.d;
		r.constructorReference()
	case r.accept(":"):
		r.forbidsLambda = true
		r.separated(r.initializer)
		r.forbidsLambda = false
	}
	r.wrap(kindInitializers, from)
	r.bodyOrSemicolon()
}

func (r *reader) constructorReference() {
	r.dottedName()
	r.typeArguments()
	if r.accept(".") {
		r.memberName(kindIdentifier)
	}
}

func (r *reader) initializer() {
	from := r.at
	if r.accept("assert") || r.accept("super") || r.accept("this") {
		if r.accept(".") {
			r.memberName(kindIdentifier)
		}
	} else {
		r.identifier(kindIdentifier)
	}
	if r.accept("=") {
		r.expression()
	} else {
		r.arguments()
	}
	r.wrap(kindStatement, from)
}

func (r *reader) bodyOrSemicolon() {
	if r.accept("native") && r.kind() == kindString { // in the SDK's own libraries
		r.advance()
	}
	if !r.accept(";") && r.body() {
		r.expect(";")
	}
}

// body reads that of a function, and reports whether it is an expression.
func (r *reader) body() (isExpression bool) {
	if r.accept("async") || r.accept("sync") {
		r.accept("*")
	}
	from := r.at
	if !r.accept("=>") {
		r.block()
		return false
	}
	r.expression()
	r.wrap(kindBody, from)
	return true
}

func (r *reader) startsBody(index int) bool {
	if r.isAt(index, "async", "sync") {
		return r.isAt(index+1, "{", "=>", "*")
	}
	return r.isAt(index, "{", "=>")
}

// startsFunction finds type parameters, if any, and parameters before a body.
func (r *reader) startsFunction(index int) bool {
	if r.textAt(index) == "<" {
		index = r.probe(index, (*reader).typeParameters)
	}
	return r.textAt(index) == "(" && r.startsBody(r.pastBrackets(index))
}
