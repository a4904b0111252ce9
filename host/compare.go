package host

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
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

	patchMu sync.Mutex
	// patchOnly says, by path, why a file is shown from the host's patch.
	patchOnly map[string]string
}

// compare records the diff, and reports whether it is as good as any later try's.
func (j *job) compare(ctx context.Context, p plan, out *record) (final bool, err error) {
	j.report("listing the files", 0, 0)
	c := &comparison{job: j, patchOnly: map[string]string{}}
	if c.spool, err = j.newSpool(); err != nil {
		return false, err
	}
	var shown answer
	if j.pull.Number == 0 {
		shown = j.list(ctx, p.Span.FromSHA, p.Span.ToSHA)
	} else if shown, err = j.listPull(ctx); err != nil {
		return false, err
	} else if shown.err != nil {
		p.Span.PullRequest.Unlisted, c.provisional = true, true
	}
	pairs, err := c.planned(ctx, p, shown)
	if err != nil {
		return false, err
	}
	defer c.spool.prefetch(ctx, c.wanted)()
	out.start(p.Span)
	annotate := annotator(shown.Changes)
	for file, err := range siftdiff.Stream(ctx, c.counted(c.filter(pairs)), j.request.Options) {
		if err != nil {
			return false, err
		}
		c.admitGaps(&file)
		annotate(&file)
		out.add(&file)
	}
	if c.incomplete != nil {
		out.add(unlisted(c.incomplete.Error()))
	}
	return !c.provisional && len(c.patchOnly) == 0 && !rest.MayPass(c.noModes), nil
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

// counted makes the pairs report progress as they load.
func (c *comparison) counted(pairs []siftdiff.Pair) []siftdiff.Pair {
	const stage = "comparing"
	c.report(stage, 0, len(pairs))
	for i := range pairs {
		load := pairs[i].Load
		pairs[i].Load = func(ctx context.Context, pair *siftdiff.Pair) error {
			defer c.report(stage, 1, 0)
			return load(ctx, pair)
		}
	}
	return pairs
}

// admitGaps says what neither the API nor the mirror gave of a file.
func (c *comparison) admitGaps(file *siftdiff.File) {
	c.patchMu.Lock()
	defer c.patchMu.Unlock()
	if reason := c.patchOnly[file.Path()]; reason != "" {
		file.Error = reason
		file.Summarize()
	}
	if c.noModes != nil && !file.Significant {
		file.Fallback = strings.TrimPrefix(file.Fallback+"; a change of mode would not be seen: "+c.noModes.Error(), "; ")
		file.FallbackReason = cmp.Or(file.FallbackReason, siftdiff.FallbackModesUnknown)
	}
}

func unlisted(reason string) *siftdiff.File {
	file := &siftdiff.File{
		OldPath: unlistedPath, NewPath: unlistedPath, Status: siftdiff.StatusModified, Engine: siftdiff.EngineLine,
		Role: siftdiff.RoleSource, Error: reason, Fallback: "not compared: " + reason, FallbackReason: siftdiff.FallbackNotCompared,
	}
	file.Summarize()
	return file
}

// annotator gives a file what the host shows of it, which decides where a comment can go.
func annotator(shown []forge.Change) func(*siftdiff.File) {
	byOld, byNew := map[string]*forge.Change{}, map[string]*forge.Change{}
	for i := range shown {
		byOld[shown[i].Old.Path], byNew[shown[i].New.Path] = &shown[i], &shown[i]
	}
	return func(file *siftdiff.File) {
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
