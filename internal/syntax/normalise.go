package syntax

import (
	"cmp"
	"context"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lineno"
)

// Kinds of atoms that are no node of any grammar.
const (
	kindUncovered Kind = 0xffff - iota
	kindLayout
	kindDirective
	kindEnd
)

// A builder walks a raw tree once, in source order. Until [Tree.link] runs,
// Node.Next holds the size of the subtree, which lets siblings be sorted.
type builder struct {
	*Tree
	ctx  context.Context
	raw  *rawTree
	opts Options

	covered int           // every byte before this is accounted for
	line    lineno.Parsed // of the latest offset asked about

	// Lists open only when their first atom arrives, so that empty ones vanish
	// and directives land between the lists that they separate.
	lists  []openList
	opened int

	prevToken    Raw
	prevTokenEnd int
	prevAtomEnd  int
	triviaFrom   int32
	comments     []Raw         // since prevToken
	governs      lineno.Parsed // line whose last atom a directive above waits for, or -1
	pinnedLine   lineno.Parsed // the latest line whose start a directive has pinned, plus one
	seams        int           // how many have been passed
	declared     directive.File
	shapes       []directive.Shape // of the latest group
	errors       []int
	partsSize    textSize
	symbol       openSymbol
}

type openList struct {
	node             Node
	index, firstAtom int
	hasUnordered     bool
}

// A scope is what a node inherits from those above it.
type scope struct{ strict, verbatim, optional bool }

func normalise(ctx context.Context, tree *Tree, raw *rawTree, opts Options) {
	b := builder{Tree: tree, ctx: ctx, raw: raw, opts: opts, governs: -1, symbol: openSymbol{index: -1}}
	b.declared = directive.File{Text: raw.whole, Readers: tree.Language.Directives.Readers}
	tree.Nodes = slices.Grow(tree.Nodes, len(raw.nodes)+8)
	tree.Atoms = slices.Grow(tree.Atoms, len(raw.nodes)*2/3+8)
	root := Raw{raw, 0}
	b.open(0, IsContainer|listFlags(root.symbol()))
	b.openPending()
	// Before "#!" the mark keeps the kernel from seeing the interpreter.
	if tree.BOM > 0 && (!tree.Language.IgnoresBOM || strings.HasPrefix(tree.Source, "#!")) {
		b.layout("byte order mark", 0, 0)
	}
	inner := scope{verbatim: root.symbol().op == OpVerbatim}
	b.visitChildren(root, inner, false)
	b.uncovered(root, len(b.Source), inner)
	b.gap(Raw{}, len(b.Source), len(b.Source))
	b.atom(kindEnd, 0, Atom{}, len(b.Source), len(b.Source))
	b.close()
	b.doubtErrors(root)
}

func listFlags(s *symbol) (flags NodeFlags) {
	if s.named {
		flags |= IsNamed
	}
	if s.indented {
		flags |= IsIndented
	}
	if s.container {
		flags |= IsContainer
	}
	return flags
}

// decide asks the node's rule, and takes back a style rule where the scope allows none.
func (b *builder) decide(n Raw, in scope) Action {
	s := n.symbol()
	if in.optional && !s.comment {
		return Drop
	}
	var action Action
	if s.rule != nil {
		action = s.rule(n)
	}
	if in.strict {
		action = Action{Op: action.Op, Text: action.Text}
		switch action.Op {
		case OpRespell, OpEmbed:
			action.Op = OpAtom
		case OpDrop, OpUnwrap:
			action.Op = OpKeep
		}
	}
	if action.Op == OpInvalid {
		b.errors = append(b.errors, n.Start())
		action.Op = OpKeep
	}
	action.Op = cmp.Or(action.Op, s.op)
	return action
}

func (b *builder) visit(n Raw, in scope) {
	raw, s := n.node(), n.symbol()
	action := b.decide(n, in)
	kind, flags := Kind(raw.symbol), listFlags(s)
	if action.As != "" {
		as, known := b.raw.grammar.namedKinds[action.As]
		if !known {
			panic("rule names unknown kind " + action.As)
		}
		kind, flags = Kind(as), listFlags(&b.raw.grammar.symbols[as])
	}
	if action.Unordered {
		flags |= IsUnordered
		b.lists[len(b.lists)-1].hasUnordered = true
	}
	if s.declare != nil {
		defer b.leaveSymbol(b.enterSymbol(n))
	}
	isList := raw.next > n.index+1
	keepsChildren := action.Op == OpKeep || action.Op == OpVerbatim || action.Op == OpUnwrap
	if !isList || !keepsChildren {
		b.visitLeaf(n, action, kind, flags, in)
		return
	}
	inner := scope{strict: in.strict || action.Strict, verbatim: action.Op == OpVerbatim}
	if action.Op == OpUnwrap {
		b.visitChildren(n, inner, action.DropEnds)
		return
	}
	b.open(kind, flags)
	b.visitChildren(n, inner, action.DropEnds)
	b.close()
}

func (b *builder) visitChildren(n Raw, in scope, dropEnds bool) {
	var first, last Raw
	if dropEnds {
		first, last = n.First(), n.Last()
	}
	for index, end := n.index+1, n.node().next; index < end; index = b.raw.nodes[index].next {
		child := n.at(index)
		b.uncovered(n, child.Start(), in)
		in.optional = child == first || child == last
		b.visit(child, in)
	}
	b.uncovered(n, n.End(), in)
}

func (b *builder) visitLeaf(n Raw, action Action, kind Kind, flags NodeFlags, in scope) {
	start, end := max(n.Start(), b.covered), n.End()
	if start >= end {
		return
	}
	b.covered = end
	atom := Atom{Text: b.Source[start:end], Colour: n.symbol().colour}
	switch action.Op {
	case OpComment:
		if !in.verbatim {
			b.comments = append(b.comments, n)
			return
		}
	case OpTrim, OpDrop:
		if start, end = trimmed(b.Source, start, end); start == end {
			return
		}
		atom.Text = b.Source[start:end]
	case OpEmbed:
		b.embed(n, action.Inner, start, end)
		return
	case OpWords:
		b.visitWords(n, kind, start, end)
		return
	case OpReflow:
		if action.Text == "" {
			return
		}
		atom.Text, atom.Class = action.Text, ClassReflowed
	case OpRespell:
		atom.Text = action.Text
	case OpDocstring:
		atom.Text, atom.Class, atom.Colour = cmp.Or(action.Text, atom.Text), ClassDocstring, ColourString
	case OpKeep:
		// Some grammars have a token for a line break.
		if !in.verbatim && flags&IsNamed == 0 && b.isSpace(atom.Text) {
			return
		}
	}
	b.gap(n, start, end)
	switch {
	case action.Op == OpDrop:
		b.trivia(start, end, ClassStyle)
	case action.Op == OpDocstring && b.opts.DocstringsAreTrivia:
		b.trivia(start, end, ClassDocstring)
	default:
		b.atom(kind, flags&(IsNamed|IsUnordered), atom, start, end)
	}
}

func (b *builder) visitWords(n Raw, kind Kind, start, end int) {
	for start, end = trimmed(b.Source, start, end); start < end; start, end = trimmed(b.Source, start, end) {
		stop := start
		for stop < end && !isSpaceByte(b.Source[stop]) {
			stop++
		}
		b.gap(n, start, stop)
		b.atom(kind, IsNamed, Atom{Text: b.Source[start:stop]}, start, stop)
		start = stop
	}
}

// uncovered accounts for the bytes of parent up to end that no child covers.
// Unless they are white space that the language ignores, they are a token.
func (b *builder) uncovered(parent Raw, end int, in scope) {
	start := b.covered
	if start >= end {
		return
	}
	b.covered = end
	if text := b.Source[start:end]; in.verbatim || !b.isSpace(text) {
		b.gap(parent, start, end)
		b.atom(kindUncovered, IsNamed, Atom{Text: text, Colour: parent.symbol().colour}, start, end)
	}
}

func (b *builder) isSpace(text string) bool {
	for i := 0; i < len(text); i++ {
		switch continuation := b.Language.Continuation; {
		case isSpaceByte(text[i]):
		case continuation != "" && strings.HasPrefix(text[i:], continuation):
			i += len(continuation) - 1
		default:
			return false
		}
	}
	return true
}

func isSpaceByte(c byte) bool { return c == ' ' || c == '\n' || c == '\t' || c == '\r' }

func trimmed(source string, start, end int) (newStart, newEnd int) {
	for start < end && isSpaceByte(source[start]) {
		start++
	}
	for start < end && isSpaceByte(source[end-1]) {
		end--
	}
	return start, end
}

// gap deals with the comments and layout before the token that spans start to end.
func (b *builder) gap(token Raw, start, end int) {
	from, prev := b.prevTokenEnd, b.prevToken
	if len(b.comments) > 0 {
		b.flushComments(token, start)
	}
	b.passSeams(start, end)
	b.prevToken, b.prevTokenEnd = token, end
	if b.Language.Gap == nil {
		return
	}
	text := b.Source[from:start]
	switch name := b.Language.Gap(Gap{Prev: prev, Next: token, Text: text, Newline: b.breaksLine(text)}); name {
	case "":
	case Broken:
		b.errors = append(b.errors, max(from-1, 0), start)
		fallthrough
	default:
		b.layout(name, from, start)
	}
}

// passSeams adds the seams above a token or comment. One inside it was no seam after all.
func (b *builder) passSeams(start, end int) {
	for ; b.seams < len(b.Seams); b.seams++ {
		switch at := b.LineStart(b.Seams[b.seams]); {
		case at <= start:
			b.layout(seamName+strconv.Itoa(b.firstSeam+b.seams), at, at)
		case at < end:
			b.doubt(0, len(b.Source), "misplaced seam", at)
		default:
			return
		}
	}
}

func (b *builder) breaksLine(text string) bool {
	if len(text) < 2 || b.Language.Continuation == "" {
		return strings.IndexByte(text, '\n') >= 0
	}
	return strings.Count(text, "\n") > strings.Count(text, b.Language.Continuation)
}

// layout adds an atom for white space that the language reads.
func (b *builder) layout(name string, start, end int) {
	b.appendAtom(kindLayout, 0, Atom{
		Text: name, Class: ClassLayout, Start: uint32(start), End: uint32(end),
		Line: b.LineOf(start), LastLine: b.LineOf(end),
	})
}

// atom adds a token to the innermost list.
func (b *builder) atom(kind Kind, flags NodeFlags, atom Atom, start, end int) {
	b.openPending()
	b.looseAtom(kind, flags, atom, start, end)
}

// looseAtom adds an atom outside the lists that have not opened yet.
func (b *builder) looseAtom(kind Kind, flags NodeFlags, atom Atom, start, end int) {
	atom.Start, atom.End = uint32(start), uint32(end)
	atom.Line = b.lineAt(start)
	atom.LastLine = b.lineAt(max(start, end-1))
	if start > b.prevAtomEnd {
		if atom.Apart = Spaces; b.breaksLine(b.Source[b.prevAtomEnd:start]) {
			atom.Apart |= Newlines
		}
	}
	b.prevAtomEnd = end
	if b.governs >= 0 {
		b.followGovernedLine(&atom)
	}
	b.appendAtom(kind, flags, atom)
}

func (b *builder) appendAtom(kind Kind, flags NodeFlags, atom Atom) {
	atom.TriviaStart, atom.TriviaEnd = b.triviaFrom, int32(len(b.Trivia))
	b.triviaFrom = atom.TriviaEnd
	b.Atoms = append(b.Atoms, atom)
	b.Nodes = append(b.Nodes, Node{Kind: kind, Flags: flags | IsAtom, Next: 1})
}

// lineAt is [Text.LineOf] for offsets that mostly ascend.
func (b *builder) lineAt(offset int) lineno.Parsed {
	if offset < b.LineStart(b.line) {
		b.line = b.LineOf(offset)
	}
	for b.line < b.Lines() && b.LineStart(b.line+1) <= offset {
		b.line++
	}
	return b.line
}

// trivia adds one trivium for each line of the text that is not blank.
func (b *builder) trivia(start, end int, class Class) {
	first, last := b.lineAt(start), b.lineAt(max(start, end-1))
	for line := first; line <= last; line++ {
		from, to := trimmed(b.Source, max(start, b.LineStart(line)), min(end, b.LineStart(line+1)))
		if from < to {
			b.Trivia = append(b.Trivia, Trivium{uint32(from), uint32(to), line, first, last, class})
		}
	}
}

func (b *builder) open(kind Kind, flags NodeFlags) {
	b.lists = append(b.lists, openList{node: Node{Kind: kind, Flags: flags}})
}

func (b *builder) openPending() {
	for ; b.opened < len(b.lists); b.opened++ {
		list := &b.lists[b.opened]
		list.index, list.firstAtom = len(b.Nodes), len(b.Atoms)
		b.Nodes = append(b.Nodes, list.node)
	}
}

func (b *builder) close() {
	last := len(b.lists) - 1
	if list := b.lists[last]; b.opened > last {
		b.opened = last
		b.Nodes[list.index].Next = int32(len(b.Nodes) - list.index)
		if list.hasUnordered && b.opts.embedding == 0 { // A part is sorted once it is grafted.
			sortUnordered(b.Nodes[list.index+1:], b.Atoms[list.firstAtom:])
		}
	}
	b.lists = b.lists[:last]
}
