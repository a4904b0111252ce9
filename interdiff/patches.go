package interdiff

import (
	"context"
	"path"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/source"
)

// Patches makes the interdiff of two patches that [source.Patch] has read. It is
// approximate, and a note says so, for each file whose content is not at hand.
// Closing the result closes both.
func Patches(ctx context.Context, first, second *source.Set) (*source.Set, error) {
	revisions := Revisions{First: withPlainNames(first.Pairs), Second: withPlainNames(second.Pairs)}
	// "diff -u old new" names a file anew in each patch.
	if len(first.Pairs) == 1 && len(second.Pairs) == 1 && hasTwoNames(&first.Pairs[0]) && hasTwoNames(&second.Pairs[0]) {
		revisions.First[0].OldPath, revisions.First[0].NewPath = revisions.Second[0].Path(), revisions.Second[0].Path()
	}
	pairs, err := Pairs(ctx, revisions)
	return &source.Set{Pairs: pairs, SHA256: second.SHA256, Closer: closers{first, second}}, err
}

func hasTwoNames(p *siftdiff.Pair) bool {
	return p.Status == siftdiff.StatusModified && p.OldPath != "" && p.OldPath != p.Path()
}

// withPlainNames gives each modified file one name, without the directory that "diff -ru old new" puts first.
func withPlainNames(pairs []siftdiff.Pair) []siftdiff.Pair {
	var oldRoot, newRoot string
	for i := range pairs {
		if p := &pairs[i]; hasTwoNames(p) && strings.Contains(p.NewPath, "/") {
			oldRoot, newRoot = roots(p.OldPath, p.NewPath)
			break
		}
	}
	plain := make([]siftdiff.Pair, len(pairs))
	for i, p := range pairs {
		p.OldPath, p.NewPath = strings.TrimPrefix(p.OldPath, oldRoot), strings.TrimPrefix(p.NewPath, newRoot)
		if hasTwoNames(&p) {
			p.OldPath = p.NewPath
		}
		plain[i] = p
	}
	return plain
}

// roots returns what is left of two paths without their common last elements, if they have any.
func roots(a, b string) (rootA, rootB string) {
	for {
		dirA, lastA := path.Split(a)
		dirB, lastB := path.Split(b)
		if lastA != lastB || dirA == "" || dirB == "" {
			return rootA, rootB
		}
		rootA, rootB = dirA, dirB
		a, b = strings.TrimSuffix(dirA, "/"), strings.TrimSuffix(dirB, "/")
	}
}
