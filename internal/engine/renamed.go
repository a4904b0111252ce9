package engine

import (
	"context"
	"slices"

	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

// readAlike reports whether the languages of a renamed file's two names find the same tokens in one of its
// texts, and group them alike. Only then do its unchanged lines mean what they did: "a < b > (c)" is two
// comparisons in JavaScript and a call in TypeScript, and "<T>x" is a cast in TypeScript but not in TSX.
func readAlike(ctx context.Context, file *model.File, text string, was, is *syntax.Language, limits model.Limits) bool {
	if was == nil {
		return false
	}
	before, wasRead := groupsOf(ctx, was, file.OldPath, text, limits)
	if !wasRead {
		return false
	}
	after, isRead := groupsOf(ctx, is, file.NewPath, text, limits)
	return isRead && slices.Equal(before, after)
}

// A grouping has the bytes of each token and each group of tokens, inner ones first.
// It leaves out the names of nodes, and nodes that only wrap another, as grammars differ in both.
type grouping struct {
	groups   []syntax.Extent
	hasError bool
}

func groupsOf(ctx context.Context, language *syntax.Language, path, text string, limits model.Limits) (_ []syntax.Extent, isRead bool) {
	var g grouping
	err := language.Inspect(ctx, path, text, limits, g.add)
	return g.groups, err == nil && !g.hasError
}

func (g *grouping) add(node syntax.Raw) {
	g.hasError = g.hasError || node.Is("ERROR")
	if node.IsComment() {
		return
	}
	if node.IsLeaf() {
		g.groups = append(g.groups, syntax.Extent{Start: node.Start(), End: node.End()})
		return
	}
	first := len(g.groups)
	for child := range node.Children() {
		g.add(child)
	}
	if len(g.groups) == first {
		return
	}
	last := g.groups[len(g.groups)-1]
	if whole := (syntax.Extent{Start: g.groups[first].Start, End: last.End}); whole != last {
		g.groups = append(g.groups, whole)
	}
}
