// Package references looks outside a diff. It finds the unchanged lines that use
// what the change removed, renamed or gave another signature, and the functions
// that added lines newly call.
//
// It goes by syntax and not by types, and in doubt it lists a line. It needs no
// index and no build: one search finds the files that have the names, and only those are parsed.
package references

import (
	"context"
	"strings"

	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/source"
)

// Find sets a diff's References, Definitions and ReferencesIncomplete. The tree is
// [source.Set.Tree] of the set that was compared, which must still be open.
//
// It fails only for a cancelled context. A nil tree, a failed search or a limit that
// was reached is reported in ReferencesIncomplete.
func Find(ctx context.Context, diff *model.Diff, tree source.Tree) error {
	diff.References, diff.Definitions, diff.ReferencesIncomplete = nil, nil, ""
	if tree == nil {
		diff.ReferencesIncomplete = "only the changed files are at hand, not the rest of the repository"
		return nil
	}
	c := newCorpus(ctx, tree, diff)
	changes, calls := c.changes(diff), c.newCalls(diff)
	if err := c.search(append(wordsOf(changes), namesOf(calls)...)); err != nil {
		if !c.hasHits() {
			diff.ReferencesIncomplete = "the search failed: " + err.Error()
			return ctx.Err()
		}
		c.report("the search failed in part: " + err.Error())
	}
	diff.References, diff.Definitions = c.references(changes), c.definitions(calls)
	diff.ReferencesIncomplete = strings.Join(c.gaps, "; ")
	return ctx.Err()
}
