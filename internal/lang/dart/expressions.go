package dart

// A level says how tightly a binary operator binds.
type level int

const (
	levelNone level = iota
	levelIfNull
	levelOr
	levelAnd
	levelEquality
	levelRelation
	levelBitOr
	levelBitXor
	levelBitAnd
	levelShift
	levelSum
	levelProduct
)

func binaryLevel(operator string) level {
	switch operator {
	case "??":
		return levelIfNull
	case "||":
		return levelOr
	case "&&":
		return levelAnd
	case "==", "!=":
		return levelEquality
	case "<", ">", "<=", ">=", "is", "as":
		return levelRelation
	case "|":
		return levelBitOr
	case "^":
		return levelBitXor
	case "&":
		return levelBitAnd
	case "<<", ">>", ">>>":
		return levelShift
	case "+", "-":
		return levelSum
	case "*", "/", "%", "~/":
		return levelProduct
	}
	return levelNone
}

func assigns(operator string) bool {
	switch operator {
	case "=", "+=", "-=", "*=", "/=", "%=", "~/=", "&=", "|=", "^=", "<<=", ">>=", ">>>=", "??=":
		return true
	}
	return false
}

// operator is the current token or, at a ">", all the tokens that make one operator with it.
func (r *reader) operator() (text string, length int) {
	if r.text != ">" {
		return r.text, 1
	}
	end := r.at + 1
	for end-r.at < len(">>>") && r.textAt(end) == ">" && r.touchesPrevious(end) {
		end++
	}
	if r.textAt(end) == "=" && r.touchesPrevious(end) {
		end++
	}
	return r.source[r.tokens[r.at].start:r.tokens[end-1].end], end - r.at
}

// advanceJoined takes a number of tokens as one.
func (r *reader) advanceJoined(as kind, length int) {
	if !r.isProbing {
		r.tokens[r.at].end = r.tokenAt(r.at + length - 1).end
	}
	r.advanceAs(as)
	for range length - 1 {
		r.advanceAs(kindJoined)
	}
}

func (r *reader) expression() { r.assignment(true) }

func (r *reader) expressionWithoutCascade() { r.assignment(false) }

func (r *reader) assignment(allowsCascade bool) {
	from := r.at
	r.descend()
	defer r.ascend()
	switch {
	case r.accept("throw"):
		r.assignment(allowsCascade)
		r.wrap(kindUnary, from)
		return
	case r.startsPatternAssignment():
		r.pattern(namesAreUsed)
	default:
		r.conditional()
	}
	if r.acceptAssignment() {
		r.assignment(allowsCascade)
		r.wrap(kindAssignment, from)
	} else if allowsCascade && r.is("..", "?..") {
		for r.is("..", "?..") {
			r.cascadeSection()
		}
		r.wrap(kindCascade, from)
	}
}

func (r *reader) acceptAssignment() bool {
	operator, length := r.operator()
	if !assigns(operator) {
		return false
	}
	r.advanceJoined(kindPunctuation, length)
	return true
}

func (r *reader) cascadeSection() {
	from := r.at
	r.advance()
	if r.text == "[" {
		r.inBrackets("[", r.expression)
	} else {
		r.identifier(kindIdentifier)
	}
	r.selectors(from)
	if r.acceptAssignment() {
		r.expressionWithoutCascade()
	}
	r.wrap(kindSection, from)
}

func (r *reader) conditional() {
	from := r.at
	r.binary(levelIfNull)
	if r.text == "?" {
		r.branches()
		r.wrap(kindConditional, from)
	}
}

func (r *reader) branches() {
	r.expect("?")
	r.expressionWithoutCascade()
	r.expect(":")
	r.expressionWithoutCascade()
}

// A questionRole is the answer of [reader.startsBranches], which would cost exponential time if it were not kept.
type questionRole uint8

const (
	notProbed questionRole = iota
	inConditional
	inTypeOrIndex
)

// startsBranches tells the "?" of "a ? [b] : c" from that of "a?[b]". Spaces play no part in it.
func (r *reader) startsBranches(question int) bool {
	role := &r.tokens[question].question
	if *role == notProbed {
		*role = inTypeOrIndex
		if r.probe(question, (*reader).branches) != noMatch {
			*role = inConditional
		}
	}
	return *role == inConditional
}

// binary reads the operators of a level and all tighter ones.
func (r *reader) binary(loosest level) {
	from := r.at
	r.unary()
	for tightest := levelProduct; ; {
		operator, length := r.operator()
		found := binaryLevel(operator)
		if found < loosest {
			return
		}
		if found > tightest { // a == b == c, a as int + b
			r.fail()
			return
		}
		switch {
		case r.accept("as"):
			r.testedType()
			r.wrap(kindCast, from)
		case r.accept("is"):
			r.accept("!")
			r.testedType()
			r.wrap(kindBinary, from)
		default:
			r.advanceJoined(kindPunctuation, length)
			r.binary(found + 1)
			r.wrap(kindBinary, from)
		}
		if tightest = found; found == levelEquality || found == levelRelation {
			tightest--
		}
	}
}

func (r *reader) unary() {
	from, k := r.at, kindUnary
	switch {
	case r.is("-", "!", "~"):
		r.advance()
	case r.is("++", "--"):
		r.advance()
		k = kindUpdate
	case r.text == "await" && r.startsOperand(r.at+1):
		r.accept("await")
	default:
		r.primary()
		r.selectors(from)
		if r.accept("++") || r.accept("--") {
			r.wrap(kindUpdate, from)
		}
		return
	}
	r.descend()
	r.unary()
	r.ascend()
	r.wrap(k, from)
}

// startsOperand tells "await" and "yield" from variables of those names.
func (r *reader) startsOperand(index int) bool {
	if r.tokenAt(index).kind == kindPunctuation {
		return r.isAt(index, "(", "[", "{", "<", "-", "!", "~", "++", "--", "#", ".")
	}
	return !r.isAt(index, "in", "is", "as")
}

// selectors reads members, calls and indexes of the operand that starts at an index.
func (r *reader) selectors(from int) {
	for {
		switch {
		case r.accept("."), r.accept("?."):
			r.memberName(kindIdentifier)
			r.wrap(kindMember, from)
		case r.text == "(":
			r.arguments()
			r.wrap(kindCall, from)
		case r.text == "[", r.text == "?" && r.isAt(r.at+1, "[") && !r.startsBranches(r.at):
			r.accept("?")
			r.inBrackets("[", r.expression)
			r.wrap(kindIndex, from)
		case r.accept("!"):
			r.wrap(kindNotNull, from)
		case r.text == "<" && r.startsTypeArguments():
			r.typeArguments()
			if r.text != "(" {
				r.wrap(kindInstantiation, from)
			}
		default:
			return
		}
	}
}

// startsTypeArguments tells "f(a<b, c>(d))" from "f(a < b, c > d)" by the token after the ">".
func (r *reader) startsTypeArguments() bool {
	end := r.probe(r.at, (*reader).typeArguments)
	return r.isAt(end, "(", ")", "]", "}", ":", ";", ",", ".", "==", "!=")
}

func (r *reader) arguments() {
	from := r.at
	r.inBrackets("(", func() { r.items(r.argument) })
	r.wrap(kindArguments, from)
}

func (r *reader) argument() {
	from, isNamed := r.at, r.startsLabel(r.at)
	if isNamed {
		r.moveTo(r.at + tokensInLabel)
	}
	r.expression()
	if isNamed {
		r.wrap(kindPair, from)
	}
}
