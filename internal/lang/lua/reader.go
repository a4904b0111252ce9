package lua

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	kindChunk = iota
	kindComment
	kindName
	kindKeyword
	kindString
	kindNumber
	kindOperator
	kindPunctuation
	kindBlock
	kindStatement
	kindFunction
	kindPath
	kindParameters
	kindExpression // operands and operators in a row
	kindChain      // a name or group with its indexes and calls
	kindGroup
	kindArguments
	kindTable
	kindField
)

// kindNames follows the order of the constants above.
var kindNames = [...]string{"chunk", "comment", "name", "keyword", "string", "number", "operator", ".", "block", "statement",
	"function", "path", "parameters", "expression", "chain", "group", "arguments", "table", "field"}

// endOfSource is the text of the token after the last.
const endOfSource = ""

// A reader follows the grammar of Lua 5.4. After an error it sees only the end of the source.
type reader struct {
	kit.Reading
	token lexeme
	depth int
	err   error
}

func readSource(_, source string, tree *syntax.Sketch) error {
	r := reader{Reading: kit.Reading{Source: source, Tree: tree}}
	r.token = r.peek(0)
	r.statements()
	if r.token.kind != kindChunk {
		r.fail(syntax.CouldNotParse)
	}
	r.takeComments()
	return r.err
}

// peek is the first token from an offset on.
func (r *reader) peek(offset int) lexeme {
	token := r.scan(offset)
	for token.kind == kindComment && token.end != malformed {
		token = r.scan(token.end)
	}
	if token.end == malformed {
		r.token = token
		r.fail(syntax.CouldNotParse)
		return r.token
	}
	return token
}

func (r *reader) fail(what string) {
	if r.err == nil {
		r.err = r.Problem(what, r.token.start)
	}
	r.At = len(r.Source)
	r.token = lexeme{kindChunk, r.At, r.At}
}

func (r *reader) textOf(token lexeme) string { return r.Source[token.start:token.end] }

func (r *reader) is(texts ...string) bool { return slices.Contains(texts, r.textOf(r.token)) }

func (r *reader) takeComments() {
	for r.SkipSpace(); r.At < r.token.start; r.SkipSpace() {
		r.Take(kindComment, r.scan(r.At).end)
	}
}

// advance adds the current token as a leaf of the kind.
func (r *reader) advance(kind int) {
	r.takeComments()
	r.Take(kind, r.token.end)
	r.token = r.peek(r.At)
}

func (r *reader) accept(texts ...string) bool {
	found := r.is(texts...)
	if found {
		r.advance(r.token.kind)
	}
	return found
}

func (r *reader) expect(texts ...string) {
	if !r.accept(texts...) {
		r.fail(syntax.CouldNotParse)
	}
}

func (r *reader) name() {
	if r.token.kind != kindName {
		r.fail(syntax.CouldNotParse)
	}
	r.advance(kindName)
}

// node adds a node whose children are what read takes.
func (r *reader) node(kind int, read func()) {
	r.depth++
	if r.depth > kit.MaxReadingDepth {
		r.fail(kit.TooDeepText)
	}
	r.takeComments()
	r.Tree.Open(kind, r.At)
	read()
	r.Tree.Close(r.At)
	r.depth--
}

func (r *reader) list(read func()) {
	read()
	for r.accept(",") {
		read()
	}
}

func (r *reader) endsBlock() bool { return r.is(endOfSource, "end", "else", "elseif", "until") }

func (r *reader) block() {
	if !r.endsBlock() {
		r.node(kindBlock, r.statements)
	}
}

func (r *reader) statements() {
	for !r.endsBlock() {
		switch {
		case r.accept(";"):
		case r.is("function"), r.is("local") && r.textOf(r.peek(r.token.end)) == "function":
			r.node(kindFunction, r.namedFunction)
		default:
			r.node(kindStatement, r.statement)
		}
	}
}

func (r *reader) statement() {
	switch {
	case r.accept("break"):
	case r.accept("return"):
		if !r.endsBlock() && !r.is(";") {
			r.list(r.expression)
		}
	case r.accept("::"): // ::label::
		r.name()
		r.expect("::")
	case r.is("goto") && r.peek(r.token.end).kind == kindName:
		r.name()
		r.name()
	case r.is("do"):
		r.doBlock()
	case r.accept("while"):
		r.expression()
		r.doBlock()
	case r.accept("for"):
		r.list(r.name)
		r.expect("=", "in")
		r.list(r.expression)
		r.doBlock()
	case r.accept("repeat"):
		r.block()
		r.expect("until")
		r.expression()
	case r.accept("if"):
		r.branches()
	case r.accept("local"):
		r.list(r.localName)
		if r.accept("=") {
			r.list(r.expression)
		}
	default:
		r.callOrAssignment()
	}
}

func (r *reader) doBlock() {
	r.expect("do")
	r.block()
	r.expect("end")
}

func (r *reader) branches() {
	for more := true; more; more = r.accept("elseif") {
		r.expression()
		r.expect("then")
		r.block()
	}
	if r.accept("else") {
		r.block()
	}
	r.expect("end")
}

func (r *reader) localName() {
	r.name()
	if r.accept("<") { // local a <const>
		r.name()
		r.expect(">")
	}
}

func (r *reader) callOrAssignment() {
	isCall := false
	r.list(func() { r.node(kindChain, func() { isCall = r.chain() }) })
	if !isCall {
		r.expect("=")
		r.list(r.expression)
	}
}

func (r *reader) namedFunction() {
	r.accept("local")
	r.expect("function")
	r.node(kindPath, func() {
		r.name()
		for r.accept(".", ":") {
			r.name()
		}
	})
	r.functionBody()
}

func (r *reader) functionBody() {
	r.node(kindParameters, func() {
		r.expect("(")
		for !r.is(")", endOfSource) {
			if !r.accept(",", "...") {
				r.name()
			}
		}
		r.expect(")")
	})
	r.block()
	r.expect("end")
}

func (r *reader) expression() {
	r.node(kindExpression, func() {
		for {
			for r.is("not", "-", "#", "~") {
				r.advance(kindOperator)
			}
			r.operand()
			if binaryLevel(r.textOf(r.token)) == levelNone {
				return
			}
			r.advance(kindOperator)
		}
	})
}

func (r *reader) operand() {
	switch {
	case r.accept("nil", "true", "false", "..."):
	case r.token.kind == kindString, r.token.kind == kindNumber:
		r.advance(r.token.kind)
	case r.is("{"):
		r.node(kindTable, r.table)
	case r.is("function"):
		r.node(kindFunction, func() {
			r.expect("function")
			r.functionBody()
		})
	default:
		r.node(kindChain, func() { r.chain() })
	}
}

func (r *reader) chain() (isCall bool) {
	if r.is("(") {
		r.node(kindGroup, func() { r.bracketed("(", ")") })
	} else {
		r.name()
	}
	for {
		switch {
		case r.accept(".", ":"):
			r.name()
			isCall = false
		case r.is("["):
			r.bracketed("[", "]")
			isCall = false
		case r.is("(", "{"), r.token.kind == kindString:
			r.node(kindArguments, r.arguments)
			isCall = true
		default:
			return isCall
		}
	}
}

func (r *reader) bracketed(opener, closer string) {
	r.expect(opener)
	r.expression()
	r.expect(closer)
}

func (r *reader) arguments() {
	if !r.accept("(") { // f"a", f{}
		r.node(kindExpression, r.operand)
		return
	}
	if !r.is(")") {
		r.list(r.expression)
	}
	r.expect(")")
}

func (r *reader) table() {
	r.expect("{")
	for more := true; more && !r.is("}"); more = r.accept(",", ";") {
		r.node(kindField, r.field)
	}
	r.expect("}")
}

func (r *reader) field() {
	switch {
	case r.is("["):
		r.bracketed("[", "]")
		r.expect("=")
	case r.token.kind == kindName && r.textOf(r.peek(r.token.end)) == "=":
		r.name()
		r.expect("=")
	}
	r.expression()
}
