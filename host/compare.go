package host

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/source"
)

// unlistedPath stands in a diff for the files whose names could not be had.
const unlistedPath = "(unlisted files)"

// A comparison is one try at a plan.
type comparison struct {
	*job
	spool *spool
	// wanted are the blobs that will be read from the API, in that order.
	wanted []forge.Blob
	// incomplete and noModes are what the listings lack, even with the mirror's help.
	incomplete, noModes error
	// provisional is set if another try might give a better result.
	provisional bool
	// patchOnly says, by path, why a file is shown from the host's patch.
	patchOnly sync.Map
}

// compare also reports whether the result is as good as any later try's.
func (j *job) compare(ctx context.Context, p plan) (diff *siftdiff.Diff, final bool, err error) {
	j.report("listing the files", 0, 0)
	c := &comparison{job: j}
	if c.spool, err = j.newSpool(); err != nil {
		return nil, false, err
	}
	var shown answer
	if j.pull.Number != 0 {
		if shown, err = j.listPull(ctx); err != nil {
			return nil, false, err
		}
	} else {
		shown = j.list(ctx, p.Span.FromSHA, p.Span.ToSHA)
	}
	pairs, err := c.planned(ctx, p, shown)
	if err != nil {
		return nil, false, err
	}
	if diff, err = c.run(ctx, c.filter(pairs)); err != nil {
		return nil, false, err
	}
	if diff.Span = &p.Span; shown.err != nil && p.Span.PullRequest != nil {
		p.Span.PullRequest.Unlisted, c.provisional = true, true
	}
	annotate(diff.Files, shown.Changes)
	return diff, !c.provisional && !mayPass(c.noModes), nil
}

func (c *comparison) planned(ctx context.Context, p plan, shown answer) ([]siftdiff.Pair, error) {
	switch from := p.Span.FromSHA; {
	case p.SinceBase != "":
		return c.interdiff(ctx, c.list(ctx, p.SinceBase, from), shown)
	case from != shown.from:
		return c.pairs(ctx, c.list(ctx, from, p.Span.ToSHA))
	default:
		return c.pairs(ctx, shown)
	}
}

func (c *comparison) filter(pairs []siftdiff.Pair) []siftdiff.Pair {
	set := source.Set{Pairs: slices.Clone(pairs)}
	_ = set.Filter(c.request.Include, c.request.Exclude) // The globs were validated.
	return set.Pairs
}

func (c *comparison) run(ctx context.Context, pairs []siftdiff.Pair) (*siftdiff.Diff, error) {
	defer c.spool.prefetch(ctx, c.wanted)()
	const stage = "comparing"
	c.report(stage, 0, len(pairs))
	for i := range pairs {
		load, counted := pairs[i].Load, sync.OnceFunc(func() { c.report(stage, 1, 0) })
		pairs[i].Load = func(ctx context.Context, pair *siftdiff.Pair) error {
			defer counted()
			return load(ctx, pair)
		}
	}
	compared, err := siftdiff.CompareAll(ctx, pairs, c.request.Options)
	if err != nil {
		return nil, err
	}
	return siftdiff.NewDiff(c.admitGaps(compared.Files)), nil
}

// admitGaps says, on the files that it concerns, what neither the API nor the mirror gave.
func (c *comparison) admitGaps(files []siftdiff.File) []siftdiff.File {
	for i := range files {
		file := &files[i]
		if reason, ok := c.patchOnly.LoadAndDelete(file.Path()); ok {
			file.Error, _ = reason.(string)
			file.Summarize()
		}
		if c.noModes != nil && !file.Significant && file.OldMode == "" {
			file.Fallback = strings.TrimPrefix(file.Fallback+"; a change of mode would not be seen: "+c.noModes.Error(), "; ")
		}
	}
	// In an interdiff, two patches may have cancelled out.
	c.patchOnly.Range(func(_, _ any) bool { c.provisional = true; return false })
	if c.incomplete != nil {
		rest := siftdiff.File{
			OldPath: unlistedPath, NewPath: unlistedPath, Status: siftdiff.StatusModified, Engine: siftdiff.EngineLine,
			Error: c.incomplete.Error(), Fallback: "not compared: " + c.incomplete.Error(),
		}
		rest.Summarize()
		files = append(files, rest)
	}
	return files
}

// annotate gives each file what the host shows of it, which decides where a comment can go.
func annotate(files []siftdiff.File, shown []forge.Change) {
	byOld, byNew := map[string]*forge.Change{}, map[string]*forge.Change{}
	for i := range shown {
		byOld[shown[i].Old.Path], byNew[shown[i].New.Path] = &shown[i], &shown[i]
	}
	for i := range files {
		file := &files[i]
		change := byNew[file.NewPath]
		if file.NewPath == "" {
			change = byOld[file.OldPath]
		}
		if change != nil {
			file.HostHunks = change.Hunks
			file.HostFile = &siftdiff.HostFile{OldPath: change.Old.Path, NewPath: change.New.Path, ChangeTrackingID: change.TrackingID}
		}
	}
}
