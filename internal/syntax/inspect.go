package syntax

import (
	"context"
	"sort"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/model"
)

// Inspect hands the root of the parser's own tree, which may hold errors, to a caller that compares nothing.
// The limits have their defaults, and their budget covers read. The caller may keep the tree.
func (l *Language) Inspect(ctx context.Context, path, source string, limits model.Limits, read func(root Raw)) (err error) {
	defer endInterruption(&err)
	if err := l.checkSize(source, limits); err != nil {
		return err
	}
	if at, cause := l.firstUnsafe(path, source); at == 0 && cause != "" {
		return fallback.New(model.FallbackUnsafeText, cause)
	}
	raw := &rawTree{}
	opts := Options{Path: path, MaxDepth: limits.MaxDepth, Timeout: limits.ParseTimeout}
	if err := l.parseRaw(ctx, raw, Text{Source: source, Whole: source}, opts); err != nil {
		return err
	}
	read(Raw{raw, 0})
	// Nothing would catch an interruption of later walks.
	raw.budget = newBudget(context.Background(), "", 0)
	return nil
}

// Declaration is what the language's [SymbolRule] for the node finds, if it has one.
func (n Raw) Declaration() Declaration {
	if n.tree == nil || n.symbol().declare == nil {
		return Declaration{}
	}
	return n.symbol().declare(n)
}

// IsComment reports whether the node has one of the language's kinds of comment.
func (n Raw) IsComment() bool { return n.tree != nil && n.symbol().comment }

// IsLeaf reports whether n is a node without children.
func (n Raw) IsLeaf() bool { return n.tree != nil && n.node().next == n.index+1 }

// Holds reports whether another node of the tree is n or lies below it.
func (n Raw) Holds(other Raw) bool {
	return n.tree != nil && n.tree == other.tree && n.index <= other.index && other.index < n.node().next
}

// NodeAt is the innermost node of n's tree that covers an offset, or else its root.
func (n Raw) NodeAt(offset int) Raw {
	nodes := n.tree.nodes
	found := n.at(int32(max(1, sort.Search(len(nodes), func(i int) bool { return int(nodes[i].start) > offset })) - 1))
	for found.index > 0 && found.End() <= offset {
		found = found.Parent()
	}
	return found
}

// TokenBefore is the last leaf before n that has text and is no part of a comment.
func (n Raw) TokenBefore() Raw { return n.firstToken(n.index-1, -1) }

// TokenAfter is like TokenBefore, but the first after n.
func (n Raw) TokenAfter() Raw { return n.firstToken(n.node().next, 1) }

// LastToken is like TokenBefore, but the last that n holds.
func (n Raw) LastToken() Raw { return n.firstToken(n.node().next-1, -1) }

func (n Raw) firstToken(from, step int32) Raw {
	for index := from; n.tree != nil && index > 0 && int(index) < len(n.tree.nodes); index += step {
		token := n.pass(index)
		inComment := token.IsComment() || token.Parent().IsComment() || token.Parent().Parent().IsComment()
		if token.IsLeaf() && token.End() > token.Start() && !inComment {
			return token
		}
	}
	return Raw{}
}
