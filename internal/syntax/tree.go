package syntax

import (
	"cmp"
	"context"
	"math/bits"
	"strings"
	"sync"
	"time"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/model"
)

// A Tree is a file in normal form.
type Tree struct {
	Text
	Language *Language
	// Nodes are in preorder, and end in a sentinel that is in no list.
	Nodes []Node
	// Atoms are the leaves, in the order of Nodes. That is source order, except
	// among unordered nodes. The last one is the end of the file.
	Atoms []Atom
	// Trivia is in source order.
	Trivia  []Trivium
	Doubts  []Doubt
	Symbols []Symbol

	embedded []*Language
	margins  map[lineno.Parsed]margin
}

// A Node is a list of nodes or an atom.
type Node struct {
	Hash   uint64
	Next   int32 // first index after this subtree
	Parent int32
	First  int32 // index of its first atom
	Kind   Kind
	Depth  uint16
	Flags  NodeFlags
}

// NodeFlags describes a node.
type NodeFlags uint8

// The flags of a node.
const (
	IsAtom      NodeFlags = 1 << iota
	IsNamed               // not punctuation or a keyword
	IsIndented            // a block whose extent is given by indentation
	IsContainer           // it holds declarations
	IsUnordered
)

// An Atom is a token, or anything else that is compared whole.
type Atom struct {
	Text           string // in normal form
	Start, End     uint32
	Line, LastLine lineno.Parsed
	Node           int32
	// TriviaStart and TriviaEnd index the trivia between the atom before it in the source and this one.
	TriviaStart, TriviaEnd int32
	Class                  Class
	Colour                 Colour
	// Apart says how it is separated from the atom before it.
	Apart Layout
	// edge marks the ends of a line that a directive governs.
	edge uint8
}

// Edge tells apart equal atoms of which only one bounds a line that a directive governs.
func (a *Atom) Edge() uint8 { return a.edge }

// IsSeam reports the atom that stands for lines which were left out of the text.
func (a *Atom) IsSeam() bool { return a.Class == ClassLayout && strings.HasPrefix(a.Text, seamName) }

const seamName = "seam "

// A Class says what an atom or trivium is.
type Class uint8

// The classes.
const (
	ClassCode      Class = iota
	ClassReflowed        // code whose other spellings differ in layout only
	ClassLayout          // white space that the language reads; it spans the gap
	ClassDirective       // a line of a comment that a tool reads
	ClassDocstring
	ClassComment // one line of any other comment
	ClassStyle   // an optional token
)

// A Trivium is text on one line that is neither a token nor white space.
type Trivium struct {
	Start, End uint32
	Line       lineno.Parsed
	// FirstLine and LastLine are those of the whole comment.
	FirstLine, LastLine lineno.Parsed
	Class               Class
}

// A Doubt is a run of lines that the tree cannot vouch for.
type Doubt struct {
	FirstLine, LastLine lineno.Parsed
	// Cause names what was found on line CauseLine.
	Cause     string
	CauseLine lineno.Parsed
	// PartStart is the first line of the embedded text that it lies in, or 0. No line above can have caused it.
	PartStart lineno.Parsed

	reason model.FallbackReason
}

// Reason is the word for the doubt's cause.
func (d Doubt) Reason() model.FallbackReason {
	if d.Cause == CouldNotParse {
		return model.FallbackParseError
	}
	return cmp.Or(d.reason, model.FallbackUnsafeText)
}

// Options tunes [Language.Parse].
type Options struct {
	Path string
	// Directives match the comments that the user's own tools read.
	Directives directive.Patterns
	// DocstringsAreTrivia keeps docstrings out of the tree.
	DocstringsAreTrivia bool
	MaxDepth            int
	// Timeout sets the [budget]; 0 means none.
	Timeout time.Duration

	embedding  int           // how many languages lie around the text
	maxSteps   int64         // if set, lowers the budget
	partLimits *model.Limits // if set, bounds the embedded parts together
}

var (
	rawTrees = sync.Pool{New: func() any { return new(rawTree) }}
	trees    = sync.Pool{New: func() any { return new(Tree) }}
)

// Parse builds the tree of a text. A [fallback.Error] says why there is none.
func (l *Language) Parse(ctx context.Context, text Text, opts Options) (_ *Tree, err error) {
	defer endInterruption(&err)
	raw, release := borrowRawTree()
	defer release()
	tree, err := l.build(ctx, raw, text, opts)
	if err == nil {
		tree.link()
	}
	return tree, err
}

func borrowRawTree() (raw *rawTree, release func()) {
	raw, _ = rawTrees.Get().(*rawTree)
	return raw, func() {
		*raw = rawTree{nodes: raw.nodes[:0]}
		rawTrees.Put(raw)
	}
}

// build parses a text into raw, and gives the tree that is yet to be linked.
func (l *Language) build(ctx context.Context, raw *rawTree, text Text, opts Options) (*Tree, error) {
	unsafeAt, unsafeCause := l.firstUnsafe(opts.Path, text.Source)
	if unsafeCause != "" && unsafeAt == 0 {
		return nil, fallback.New(model.FallbackUnsafeText, unsafeCause)
	}
	if err := l.parseRaw(ctx, raw, text, opts); err != nil {
		return nil, err
	}
	tree, _ := trees.Get().(*Tree)
	tree.Text, tree.Language = text, l
	if unsafeCause != "" {
		tree.doubt(unsafeAt, len(text.Source), unsafeCause, unsafeAt)
	}
	normalise(ctx, tree, raw, opts)
	return tree, nil
}

func (l *Language) parseRaw(ctx context.Context, raw *rawTree, text Text, opts Options) error {
	raw.grammar, raw.source, raw.whole, raw.path = l.grammar(), text.Source, text.Whole, opts.Path
	raw.budget = newBudget(ctx, text.Source, opts.Timeout)
	if opts.maxSteps > 0 {
		raw.budget.lowerTo(opts.maxSteps)
	}
	opts.MaxDepth = min(opts.MaxDepth, (1<<16-2)/(maxEmbedding+1)) // Node.Depth must hold it.
	if l.Reader != nil {
		return raw.parseWithReader(l.Reader, opts)
	}
	source := text.Source
	if l.Guide != nil {
		source = l.Guide(source)
	}
	err := raw.parseJoiningComments(ctx, source, l.RescannedComments, opts)
	if err == nil && l.Mend != nil && raw.nodes[0].hasError {
		if mended := l.Mend(source); mended != source && len(mended) == len(source) {
			err = raw.parseJoiningComments(ctx, mended, l.RescannedComments, opts)
		}
	}
	if err == nil && l.HidesTokens {
		raw.reveal()
	}
	return err
}

// Release lets a later parse reuse the tree's memory.
func (t *Tree) Release() {
	clear(t.Atoms)
	*t = Tree{Nodes: t.Nodes[:0], Atoms: t.Atoms[:0], Trivia: t.Trivia[:0]}
	trees.Put(t)
}

// AtomEnd is the index after a node's last atom.
func (t *Tree) AtomEnd(node int32) int32 { return t.Nodes[t.Nodes[node].Next].First }

// KindName is the grammar's name for a node's kind, or "" for an atom that no grammar has.
func (t *Tree) KindName(node int32) string {
	symbols := t.LanguageOf(node).grammar().symbols
	if kind := t.Nodes[node].Kind.symbol(); kind < len(symbols) {
		return symbols[kind].name
	}
	return ""
}

// Spelling is an atom's text as it was written.
func (t *Tree) Spelling(atom *Atom) string { return t.Source[atom.Start:atom.End] }

// SameNode reports whether two nodes are equal, leaving their children aside.
func SameNode(a *Tree, i int32, b *Tree, j int32) bool {
	x, y := &a.Nodes[i], &b.Nodes[j]
	if x.Kind != y.Kind || (x.Flags^y.Flags)&IsAtom != 0 {
		return false
	}
	if x.Flags&IsAtom == 0 {
		return true
	}
	p, q := &a.Atoms[x.First], &b.Atoms[y.First]
	return p.Text == q.Text && p.edge == q.edge && p.Class == q.Class
}

// SameSubtree confirms a hash match node by node, since an author controls the input.
func SameSubtree(a *Tree, i int32, b *Tree, j int32) bool {
	return a.Nodes[i].Hash == b.Nodes[j].Hash && a.Nodes[i].Next-i == b.Nodes[j].Next-j && Divergence(a, i, b, j) < 0
}

// Divergence is the first node of b's subtree j at which it differs from a's subtree i, or -1.
func Divergence(a *Tree, i int32, b *Tree, j int32) int32 {
	oldEnd, newEnd := a.Nodes[i].Next, b.Nodes[j].Next
	offset := int(a.Nodes[i].Depth) - int(b.Nodes[j].Depth)
	for ; i < oldEnd && j < newEnd; i, j = i+1, j+1 {
		if int(a.Nodes[i].Depth)-int(b.Nodes[j].Depth) != offset || !SameNode(a, i, b, j) {
			return j
		}
	}
	if i < oldEnd || j < newEnd {
		return newEnd - 1
	}
	return -1
}

// link turns the sizes that the builder left in Next into indexes, and hashes every subtree.
func (t *Tree) link() {
	t.Nodes = append(t.Nodes, Node{Next: 1})
	parent, atoms := int32(-1), int32(0)
	for i := range t.Nodes {
		node := &t.Nodes[i]
		for parent >= 0 && t.Nodes[parent].Next <= int32(i) {
			parent = t.Nodes[parent].Parent
		}
		node.Next += int32(i)
		node.Parent, node.First = parent, atoms
		if parent >= 0 {
			node.Depth = t.Nodes[parent].Depth + 1
		}
		if node.Flags&IsAtom == 0 {
			parent = int32(i)
			continue
		}
		atom := &t.Atoms[atoms]
		atom.Node, atoms = int32(i), atoms+1
		node.Hash = Mix(HashText(atom.Text), uint64(atom.edge))
	}
	for i := len(t.Nodes) - 2; i >= 0; i-- {
		node := &t.Nodes[i]
		node.Hash = Mix(node.Hash, uint64(node.Kind))
		if node.Parent >= 0 {
			t.Nodes[node.Parent].Hash = Mix(t.Nodes[node.Parent].Hash, node.Hash)
		}
	}
}

// HashText is FNV-1a. It has no seed, so that results repeat from run to run.
func HashText(text string) uint64 {
	hash := uint64(14695981039346656037)
	for i := range len(text) {
		hash = (hash ^ uint64(text[i])) * 1099511628211
	}
	return hash
}

// Mix folds a value into a hash.
func Mix(hash, value uint64) uint64 {
	return (bits.RotateLeft64(hash, 23) ^ value + 1) * 0x9e3779b97f4a7c15
}
