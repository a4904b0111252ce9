package astdiff

import (
	"context"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	_ "github.com/siftdiff/siftdiff/internal/lang/all" // fills the registry
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// A Tree is a source text in normal form: without its ordinary comments, optional
// tokens and ignorable white space. Read it with [Len], [Describe] and [Equal]; its own
// fields and methods are not part of the API, and may change.
type Tree = syntax.Tree

// Parse builds the tree of a file, whose path or shebang gives the language. It
// fails for an unknown language, past the default [model.Limits], and for a text
// that the tree could not vouch for, such as one with a syntax error.
func Parse(ctx context.Context, path, source string) (*Tree, error) {
	firstLine, _, _ := strings.Cut(source, "\n")
	language, limits := lang.Named(lang.Refine(lang.Detect(path, firstLine), path, source)), model.Limits{}.WithDefaults()
	if language == nil {
		return nil, fmt.Errorf("%s: this build has no grammar for the file's type", path)
	}
	text := language.Prepare(linediff.Split(source))
	tree, err := language.ParseWithin(ctx, text, limits, syntax.Options{Path: path})
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if len(tree.Doubts) > 0 {
		return nil, fmt.Errorf("%s: %s at line %d", path, tree.Doubts[0].Cause, numberOf(tree.Doubts[0].CauseLine))
	}
	return tree, nil
}

// numberOf holds because [Parse] leaves nothing out.
func numberOf(line lineno.Parsed) int { return int(lineno.File(line).Number()) }

// A Node describes a token, or a list of nodes.
type Node struct {
	// Kind is the grammar's name for it, which may change between releases. It is
	// empty for what no grammar names, such as a directive or the end of the file.
	Kind string
	// Text is a token as it was written. A list has none.
	Text string
	// Line counts from 1, and Column counts bytes from 0. Both are of its first token.
	Line, Column int
	// Parent is the list that holds it, or -1 for the root.
	Parent int
}

// Len is the number of a tree's nodes. They are numbered in preorder, from the root at 0.
func Len(tree *Tree) int { return int(tree.Nodes[0].Next) }

// Describe tells what a node is. An index outside the tree gives the zero Node.
func Describe(tree *Tree, index int) Node {
	if index < 0 || index >= Len(tree) {
		return Node{}
	}
	own := &tree.Nodes[index]
	first := &tree.Atoms[own.First]
	node := Node{
		Kind: tree.KindName(int32(index)), Parent: int(own.Parent),
		Line: numberOf(first.Line), Column: int(first.Start) - tree.LineStart(first.Line),
	}
	if first.Line == 0 {
		node.Column += tree.BOM
	}
	if own.Flags&syntax.IsAtom != 0 {
		node.Text = tree.Spelling(first)
	}
	return node
}

// Equal reports whether two nodes are the same, leaving their children aside.
// Two spellings of one token, such as 'a' and "a" in Python, are.
func Equal(before *Tree, i int, after *Tree, j int) bool {
	bothExist := 0 <= min(i, j) && i < Len(before) && j < Len(after)
	return bothExist && syntax.SameNode(before, int32(i), after, int32(j))
}
