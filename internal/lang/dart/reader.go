package dart

import (
	"slices"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A reader follows Dart's grammar and, where that is ambiguous, the choices of Dart's own parser.
// After an error it sees only the end of the source.
//
// What a node is often shows only after its first child, as in "a + b". So the reader
// notes each finished node on its first and last token, and writes the tree at the end.
type reader struct {
	source string
	tree   *syntax.Sketch
	tokens []token
	nodes  []node
	// at is the index of the current token, and text its text.
	at    int
	text  string
	depth int
	// problem is the first error, at the token with the index problemAt.
	problem   string
	problemAt int
	// isProbing says that the reader only looks ahead, and takes no notes.
	isProbing bool
	// forbidsLambda holds where "(a) {" or "(a) =>" ends an expression, up to the next bracket.
	forbidsLambda bool
}

// A node is one of those that start at a token. inner is the next of them, or 0.
type node struct {
	kind  kind
	inner int32
}

const (
	// bytesPerToken is a low guess, so that the slices seldom grow.
	bytesPerToken = 5
	// stepsPerProbedToken is charged for looking ahead, which can pass a token many times.
	stepsPerProbedToken = 20
)

func readSource(_, source string, tree *syntax.Sketch) error {
	l := lexer{Reading: kit.Reading{Source: source}, tokens: make([]token, 0, len(source)/bytesPerToken+1)}
	if l.scanUntil(endOfSource); l.err != nil {
		return l.err
	}
	l.add(kindEnd, len(source))
	r := reader{source: source, tree: tree, tokens: l.tokens, nodes: make([]node, 1, len(l.tokens))}
	r.moveTo(0)
	for r.kind() != kindEnd {
		r.topLevel()
	}
	if r.problem != "" {
		return l.refusal(r.problem, int(r.tokens[r.problemAt].start))
	}
	r.writeTree()
	return nil
}

func (r *reader) writeTree() {
	out := kit.Reading{Source: r.source, Tree: r.tree}
	for i := range r.tokens {
		t := &r.tokens[i]
		for out.SkipSpace(); out.At < int(t.start); out.SkipSpace() {
			out.Take(int(kindComment), commentEnd(&out))
		}
		for n := t.outermost; n != 0; n = r.nodes[n].inner {
			r.tree.Open(int(r.nodes[n].kind), int(t.start))
		}
		r.writeToken(t)
		for range t.closes {
			r.tree.Close(int(t.end))
		}
		out.At = int(t.end)
	}
}

func (r *reader) writeToken(t *token) {
	start, end := int(t.start), int(t.end)
	switch {
	case t.kind == kindJoined, t.kind == kindEnd:
	case t.kind == kindString && r.source[start] != 'r' && end-start > len(`""`):
		// The child names a test, without the quotes of its title.
		r.tree.Open(int(kindString), start)
		r.tree.Leaf(int(kindText), start+1, end-1)
		r.tree.Close(end)
	default:
		r.tree.Leaf(int(t.kind), start, end)
	}
}

// wrap makes a node of the tokens from an index up to the current one.
func (r *reader) wrap(k kind, from int) {
	if r.isProbing || r.problem != "" || from == r.at {
		return
	}
	r.nodes = append(r.nodes, node{k, r.tokens[from].outermost})
	r.tokens[from].outermost = int32(len(r.nodes) - 1)
	r.tokens[r.at-1].closes++
}

func (r *reader) tokenAt(index int) *token { return &r.tokens[min(index, len(r.tokens)-1)] }

// textAt is empty for the text of a string, which may look like any token.
func (r *reader) textAt(index int) string {
	if t := r.tokenAt(index); t.kind != kindText {
		return r.source[t.start:t.end]
	}
	return ""
}

func (r *reader) kind() kind { return r.tokens[r.at].kind }

func (r *reader) isNameAt(index int) bool { return r.tokenAt(index).kind == kindIdentifier }

func (r *reader) isAt(index int, texts ...string) bool {
	return slices.Contains(texts, r.textAt(index))
}

func (r *reader) is(texts ...string) bool { return slices.Contains(texts, r.text) }

// touchesPrevious reports whether nothing lies between a token and the one before it.
func (r *reader) touchesPrevious(index int) bool {
	return r.tokenAt(index-1).end == r.tokenAt(index).start
}

// pastBrackets is the index after the partner of an opening bracket.
func (r *reader) pastBrackets(opener int) int { return int(r.tokenAt(opener).partner) + 1 }

func (r *reader) moveTo(index int) {
	r.at = min(index, len(r.tokens)-1)
	r.text = r.textAt(r.at)
}

func (r *reader) advance() { r.moveTo(r.at + 1) }

// advanceAs corrects the kind that the lexer gave to the current token.
func (r *reader) advanceAs(k kind) {
	if !r.isProbing && r.kind() != kindEnd {
		r.tokens[r.at].kind = k
	}
	r.advance()
}

func (r *reader) accept(text string) bool {
	switch {
	case r.text != text:
		return false
	case r.kind() == kindIdentifier:
		r.advanceAs(kindKeyword)
	default:
		r.advance()
	}
	return true
}

func (r *reader) expect(text string) {
	if !r.accept(text) {
		r.fail()
	}
}

// identifier takes one, as the kind.
func (r *reader) identifier(as kind) {
	if r.kind() != kindIdentifier {
		r.fail()
	}
	r.advanceAs(as)
}

func (r *reader) fail() { r.failWith(syntax.CouldNotParse) }

func (r *reader) failWith(problem string) {
	if r.problem == "" {
		r.problem, r.problemAt = problem, r.at
	}
	r.moveTo(len(r.tokens))
}

// descend bounds the stack. Each cycle of the grammar passes it, and then ascend.
func (r *reader) descend() {
	if r.depth++; r.depth > kit.MaxReadingDepth {
		r.failWith(kit.TooDeepText)
	}
}

func (r *reader) ascend() { r.depth-- }

// noMatch is the result of a probe that failed. No token has it as its index.
const noMatch = 1 << 30

// probe reports where read would end if it started at an index, or noMatch.
func (r *reader) probe(from int, read func(*reader)) (end int) {
	if r.problem != "" {
		return noMatch
	}
	at, wasProbing := r.at, r.isProbing
	r.isProbing = true
	r.moveTo(from)
	read(r)
	end, reached, problem := r.at, r.at, r.problem
	if problem != "" {
		end, reached = noMatch, r.problemAt
	}
	r.tree.Spend(stepsPerProbedToken * max(reached-from, 1))
	r.isProbing, r.problem = wasProbing, ""
	r.moveTo(at)
	if problem == kit.TooDeepText { // Another reading could then win by mistake.
		r.failWith(problem)
	}
	return end
}

// inBrackets reads the brackets, and what they hold with read. A probe steps over them.
func (r *reader) inBrackets(opener string, read func()) {
	if r.text != opener {
		r.fail()
		return
	}
	end, forbade := r.pastBrackets(r.at), r.forbidsLambda
	if !r.isProbing {
		r.forbidsLambda = false
		r.advance()
		read()
		r.forbidsLambda = forbade
		if r.at != end-1 {
			r.fail()
			return
		}
	}
	r.moveTo(end)
}

func (r *reader) atCloser() bool { return r.is(")", "]", "}") || r.kind() == kindEnd }

// items reads a list that ends at a bracket, and in which a trailing comma means nothing.
func (r *reader) items(item func()) {
	for more := true; more && !r.atCloser(); more = r.acceptComma() {
		item()
	}
}

func (r *reader) acceptComma() bool {
	if r.text == "," && r.isAt(r.at+1, ")", "]", "}") {
		r.advanceAs(kindSpare)
		return true
	}
	return r.accept(",")
}

// separated reads one or more items with commas between them.
func (r *reader) separated(item func()) {
	for more := true; more; more = r.accept(",") {
		item()
	}
}
