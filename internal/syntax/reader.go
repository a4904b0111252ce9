package syntax

import (
	"errors"
	"slices"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/model"
)

// A Reader is a parser of our own, for a language that has no usable grammar.
type Reader struct {
	// Kinds names the nodes; [Sketch] takes indexes into it. A name that does
	// not start with a letter is punctuation. The first is the root's.
	Kinds []string
	// Read describes the source. An error sends the file to the line diff, as a parse error unless it is a [fallback.Error].
	Read func(path, source string, tree *Sketch) error
	// MaxTokens, if set, is a quick upper bound of the tokens in a source, in place of a count of its words and marks.
	MaxTokens func(source string) int
}

func (r *Reader) grammar() *grammar {
	g := &grammar{fields: []string{""}}
	for _, kind := range r.Kinds {
		g.symbols = append(g.symbols, symbol{name: kind, named: isLetter(kind[0])})
	}
	return g
}

// A Sketch takes a tree from a [Reader] in source order. The root is already open.
type Sketch struct {
	nodes          []rawNode
	open, previous int32
	depth, deepest int
	budget         *budget
	whole          string
}

// Whole is the file of which the source may be an excerpt. Whatever one place of a file says about another must be taken from it.
func (s *Sketch) Whole() string { return s.whole }

// Open starts a node that has children.
func (s *Sketch) Open(kind, start int) {
	s.budget.spend(stepsPerNodeRead)
	if len(s.nodes) == cap(s.nodes) {
		s.nodes = slices.Grow(s.nodes, len(s.nodes)) // By itself, append would copy a large tree five times over.
	}
	s.nodes = append(s.nodes, rawNode{start: uint32(start), parent: s.open, previous: s.previous, symbol: uint16(kind)})
	s.open, s.previous = int32(len(s.nodes)-1), -1
	s.depth++
	s.deepest = max(s.deepest, s.depth)
}

// Spend charges for work that adds no node, at about a step for a nanosecond. Like Open, it
// leaves the reader by a panic once the parse is over its budget or cancelled.
func (s *Sketch) Spend(steps int) { s.budget.spend(steps) }

// openLike starts a copy of a node of another tree.
func (s *Sketch) openLike(node *rawNode, start int) {
	s.Open(int(node.symbol), start)
	twin := &s.nodes[s.open]
	twin.field, twin.hasError, twin.missing = node.field, node.hasError, node.missing
}

// Close ends the node that was opened last.
func (s *Sketch) Close(end int) {
	node := &s.nodes[s.open]
	node.end, node.next = uint32(end), int32(len(s.nodes))
	s.open, s.previous = node.parent, s.open
	s.depth--
}

// Leaf adds a token.
func (s *Sketch) Leaf(kind, start, end int) {
	s.Open(kind, start)
	s.Close(end)
}

func (r *rawTree) parseWithReader(reader *Reader, opts Options) error {
	sketch := Sketch{nodes: r.nodes[:0], open: -1, previous: -1, budget: &r.budget, whole: r.whole}
	sketch.Open(0, 0)
	// The absent side of an added or deleted file is no error.
	if r.source != "" {
		if err := reader.Read(r.path, r.source, &sketch); err != nil {
			if _, hasReason := errors.AsType[*fallback.Error](err); hasReason {
				return err
			}
			return fallback.New(model.FallbackParseError, err.Error())
		}
	}
	for sketch.open >= 0 {
		sketch.Close(len(r.source))
	}
	if sketch.deepest > opts.MaxDepth {
		return tooDeep(opts.MaxDepth)
	}
	r.nodes = sketch.nodes
	return nil
}
