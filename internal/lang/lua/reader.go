package lua

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	luaChunk = iota
	luaComment
	luaName
	luaKeyword
	luaString
	luaNumber
	luaOperator
	luaPunctuation
	luaBlock
	luaStatement
	luaFunctionNode
	luaPath
	luaParameters
	luaExpression // operands and operators in a row
	luaChain      // a name or group with its indexes and calls
	luaGroup
	luaArguments
	luaTable
	luaField
)

var luaKinds = [...]string{"chunk", "comment", "name", "keyword", "string", "number", "operator", ".", "block", "statement",
	"function", "path", "parameters", "expression", "chain", "group", "arguments", "table", "field"}

// A luaReader follows the grammar of Lua 5.4. After an error it sees only the end of the source.
type luaReader struct {
	kit.Reading
	token luaToken
	depth int
	err   error
}

func luaRead(_, source string, tree *syntax.Sketch) error {
	r := luaReader{Reading: kit.Reading{Source: source, Tree: tree}}
	r.token = r.peek(0)
	r.statements()
	if r.token.kind != luaChunk {
		r.fail(kit.SyntaxErrorText)
	}
	r.takeComments()
	return r.err
}

// peek is the first token from an offset on.
func (r *luaReader) peek(offset int) luaToken {
	token := r.scan(offset)
	for token.kind == luaComment && token.end >= 0 {
		token = r.scan(token.end)
	}
	if token.end < 0 {
		r.token = token
		r.fail(kit.SyntaxErrorText)
		return r.token
	}
	return token
}

func (r *luaReader) fail(what string) {
	if r.err == nil {
		r.err = r.Problem(what, r.token.start)
	}
	r.At = len(r.Source)
	r.token = luaToken{luaChunk, r.At, r.At}
}

func (r *luaReader) textOf(token luaToken) string { return r.Source[token.start:token.end] }

func (r *luaReader) is(texts ...string) bool { return slices.Contains(texts, r.textOf(r.token)) }

func (r *luaReader) takeComments() {
	for r.SkipSpace(); r.At < r.token.start; r.SkipSpace() {
		r.Take(luaComment, r.scan(r.At).end)
	}
}

func (r *luaReader) advance(kind int) {
	r.takeComments()
	r.Take(kind, r.token.end)
	r.token = r.peek(r.At)
}

func (r *luaReader) accept(texts ...string) bool {
	found := r.is(texts...)
	if found {
		r.advance(r.token.kind)
	}
	return found
}

func (r *luaReader) expect(texts ...string) {
	if !r.accept(texts...) {
		r.fail(kit.SyntaxErrorText)
	}
}

func (r *luaReader) name() {
	if r.token.kind != luaName {
		r.fail(kit.SyntaxErrorText)
	}
	r.advance(luaName)
}

func (r *luaReader) node(kind int, read func()) {
	if r.depth++; r.depth > kit.MaxReadingDepth {
		r.fail(kit.TooDeepText)
	}
	r.takeComments()
	r.Tree.Open(kind, r.At)
	read()
	r.Tree.Close(r.At)
	r.depth--
}

func (r *luaReader) list(read func()) {
	for read(); r.accept(","); {
		read()
	}
}

func (r *luaReader) endsBlock() bool { return r.is("", "end", "else", "elseif", "until") }

func (r *luaReader) block() {
	if !r.endsBlock() {
		r.node(luaBlock, r.statements)
	}
}

func (r *luaReader) statements() {
	for !r.endsBlock() {
		switch {
		case r.accept(";"):
		case r.is("function"), r.is("local") && r.textOf(r.peek(r.token.end)) == "function":
			r.node(luaFunctionNode, r.namedFunction)
		default:
			r.node(luaStatement, r.statement)
		}
	}
}

func (r *luaReader) statement() {
	switch {
	case r.accept("break"):
	case r.accept("return"):
		if !r.endsBlock() && !r.is(";") {
			r.list(r.expression)
		}
	case r.accept("::"):
		r.name()
		r.expect("::")
	case r.is("goto") && r.peek(r.token.end).kind == luaName:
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
		if r.list(r.localName); r.accept("=") {
			r.list(r.expression)
		}
	default:
		r.callOrAssignment()
	}
}

func (r *luaReader) doBlock() {
	r.expect("do")
	r.block()
	r.expect("end")
}

func (r *luaReader) branches() {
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

func (r *luaReader) localName() {
	if r.name(); r.accept("<") {
		r.name()
		r.expect(">")
	}
}

func (r *luaReader) callOrAssignment() {
	isCall := false
	r.list(func() { r.node(luaChain, func() { isCall = r.chain() }) })
	if !isCall {
		r.expect("=")
		r.list(r.expression)
	}
}

func (r *luaReader) namedFunction() {
	r.accept("local")
	r.expect("function")
	r.node(luaPath, func() {
		for r.name(); r.accept(".", ":"); {
			r.name()
		}
	})
	r.functionBody()
}

func (r *luaReader) functionBody() {
	r.node(luaParameters, func() {
		for r.expect("("); !r.is(")", ""); {
			if !r.accept(",", "...") {
				r.name()
			}
		}
		r.expect(")")
	})
	r.block()
	r.expect("end")
}

func (r *luaReader) expression() {
	r.node(luaExpression, func() {
		for {
			for r.is("not", "-", "#", "~") {
				r.advance(luaOperator)
			}
			if r.operand(); luaPrecedence(r.textOf(r.token)) == 0 {
				return
			}
			r.advance(luaOperator)
		}
	})
}

func (r *luaReader) operand() {
	switch {
	case r.accept("nil", "true", "false", "..."):
	case r.token.kind == luaString, r.token.kind == luaNumber:
		r.advance(r.token.kind)
	case r.is("{"):
		r.node(luaTable, r.table)
	case r.is("function"):
		r.node(luaFunctionNode, func() {
			r.expect("function")
			r.functionBody()
		})
	default:
		r.node(luaChain, func() { r.chain() })
	}
}

func (r *luaReader) chain() (isCall bool) {
	if r.is("(") {
		r.node(luaGroup, func() { r.bracketed("(", ")") })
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
		case r.is("(", "{"), r.token.kind == luaString:
			r.node(luaArguments, r.arguments)
			isCall = true
		default:
			return isCall
		}
	}
}

func (r *luaReader) bracketed(opener, closer string) {
	r.expect(opener)
	r.expression()
	r.expect(closer)
}

func (r *luaReader) arguments() {
	if !r.accept("(") {
		r.node(luaExpression, r.operand)
		return
	}
	if !r.is(")") {
		r.list(r.expression)
	}
	r.expect(")")
}

func (r *luaReader) table() {
	r.expect("{")
	for more := true; more && !r.is("}"); more = r.accept(",", ";") {
		r.node(luaField, r.field)
	}
	r.expect("}")
}

func (r *luaReader) field() {
	switch {
	case r.is("["):
		r.bracketed("[", "]")
		r.expect("=")
	case r.token.kind == luaName && r.textOf(r.peek(r.token.end)) == "=":
		r.name()
		r.expect("=")
	}
	r.expression()
}
