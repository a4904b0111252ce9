package host

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/follow"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
)

// A markedComment is one that an earlier run, or this one, has published.
type markedComment struct {
	forge.Comment
	mark mark
}

// identify leaves the account unknown if the host will not tell it to this token.
func (p *poster) identify(ctx context.Context) error {
	account, err := p.forge.Account(ctx)
	if rest.MayPass(err) {
		return err
	}
	p.account = account
	return ctx.Err()
}

// isOurs keeps a visitor from silencing a finding, or taking over the summary, by writing its mark.
func (p *poster) isOurs(c forge.Comment, m mark, seal string) bool {
	if p.account != "" {
		return c.Author == p.account
	}
	return c.ByApp || seal == p.place.seal(m) // An app's token is new in each run.
}

// refresh lists the account's comments, and discards the drafts that a failed write left.
func (p *poster) refresh(ctx context.Context) error {
	comments, err := p.forge.Comments(ctx, p.pull)
	if err != nil {
		return err
	}
	p.said, p.hasOwnDrafts = nil, false
	leftovers := map[string]forge.Comment{}
	for _, c := range comments {
		switch m, seal, isMarked := readMark(c.Text); {
		case c.IsDraft && isMarked:
			leftovers[c.Target] = c
		case c.IsDraft:
			p.hasOwnDrafts = true
		case isMarked && p.isOurs(c, m, seal):
			p.said = append(p.said, markedComment{c, m})
		}
	}
	if p.post.DryRun || p.linesWouldPublishDrafts() { // There a leftover goes only together with the person's drafts.
		return nil
	}
	for _, target := range slices.Sorted(maps.Keys(leftovers)) {
		if err := p.discard(ctx, leftovers[target]); err != nil {
			return err
		}
	}
	return nil
}

func (p *poster) hasSaid(m mark) bool {
	return slices.ContainsFunc(p.said, func(c markedComment) bool { return c.mark.repeats(m) })
}

// settleRepeats finds the items that are on the host already, or that an earlier item says too.
func (p *poster) settleRepeats(ctx context.Context) error {
	if p.summary != nil && p.hasSaid(p.summary.mark) {
		p.summary.Outcome = OutcomePresent
	}
	byWords := map[string][]mark{}
	for _, it := range p.items {
		if p.hasSaid(it.mark) || slices.ContainsFunc(byWords[it.mark.words], it.mark.repeats) {
			it.Outcome = OutcomePresent
		} else {
			byWords[it.mark.words] = append(byWords[it.mark.words], it.mark)
		}
	}
	// Only a comment with the same words is worth following, and those of one commit go together.
	type trip struct{ from, to string }
	var trips []trip
	marks := map[trip][]mark{}
	for _, earlier := range p.said {
		if i := slices.IndexFunc(byWords[earlier.mark.words], earlier.mark.isLike); i >= 0 {
			t := trip{earlier.mark.commit, byWords[earlier.mark.words][i].commit}
			if marks[t] == nil && t.from != t.to {
				trips = append(trips, t)
			}
			marks[t] = append(marks[t], earlier.mark)
		}
	}
	for _, t := range trips {
		if err := p.settleFollowed(ctx, marks[t], t.to); err != nil {
			return err
		}
	}
	return nil
}

// settleFollowed settles the items that repeat one of the marks, all of one earlier commit, at a later one.
func (p *poster) settleFollowed(ctx context.Context, earlier []mark, to string) error {
	candidates := slices.DeleteFunc(unsettled(p.items), func(it *item) bool { return !slices.ContainsFunc(earlier, it.mark.isLike) })
	if len(candidates) == 0 {
		return nil
	}
	p.report("following earlier comments", 0, 0)
	moved, err := p.followMarks(ctx, earlier, candidates, to)
	if ctx.Err() != nil {
		return ctx.Err()
	}
	if err != nil {
		p.notify("the comments on commit %.12s could not be followed, so the same words on the same file count as said: %v", earlier[0].commit, err)
	}
	for _, it := range candidates {
		isOnItsFile := func(m mark) bool { return m.isLike(it.mark) && m.path == it.mark.path }
		if slices.ContainsFunc(moved, it.mark.repeats) || (err != nil && slices.ContainsFunc(earlier, isOnItsFile)) {
			it.Outcome = OutcomePresent
		}
	}
	return nil
}

// followMarks returns the marks whose lines are left at the later commit, as they stand there.
func (p *poster) followMarks(ctx context.Context, earlier []mark, candidates []*item, to string) (moved []mark, err error) {
	files := map[string]followedFile{}
	for _, m := range earlier {
		files[m.path] = followedFile{hadLines: files[m.path].hadLines || m.start > 0}
	}
	for _, it := range candidates {
		file := files[it.mark.path]
		files[it.mark.path] = followedFile{file.hadLines, file.hasLines || it.mark.start > 0}
	}
	delete(files, "")
	pairs, err := p.pairsOf(ctx, files, earlier[0].commit, to)
	if err != nil {
		return nil, err
	}
	comments := make([]follow.Comment, len(earlier))
	for i, m := range earlier {
		comments[i] = follow.Comment{Path: m.path, Start: m.start, End: m.end}
	}
	results, err := follow.Through(ctx, pairs, comments, siftdiff.Options{})
	for i, result := range results {
		m := earlier[i]
		switch m.commit = to; {
		case m.start < 1:
			if at := slices.IndexFunc(pairs, func(pair siftdiff.Pair) bool { return pair.OldPath == m.path }); at >= 0 && m.path != "" {
				m.path = pairs[at].Path()
			}
		case result.Status == follow.StatusUnknown:
			err = cmp.Or(err, errors.New(result.Reason))
			continue
		case result.Status == follow.StatusOrphaned:
			continue
		default:
			m.path, m.start, m.end = result.Path, result.Start, result.End
		}
		moved = append(moved, m)
	}
	return moved, err
}

// A followedFile says at which of two commits a comment is on its lines. There a 404 cannot mean that it is absent.
type followedFile struct{ hadLines, hasLines bool }

// pairsOf reads some files, by path, at two commits.
func (p *poster) pairsOf(ctx context.Context, files map[string]followedFile, from, to string) (pairs []siftdiff.Pair, err error) {
	c := &comparison{job: p.job}
	if c.spool, err = p.newSpool(); err != nil {
		return nil, err
	}
	before, after := map[string][]byte{}, map[string][]byte{}
	read := func(into map[string][]byte, commit, path string, mayBeAbsent bool) error {
		content, err := c.spool.read(ctx, forge.Blob{Commit: commit, Path: path}, mayBeAbsent)
		if err == nil {
			into[path] = content
		} else if !errors.Is(err, os.ErrNotExist) {
			return err
		}
		return nil
	}
	for path, file := range files {
		if err := cmp.Or(read(before, from, path, !file.hadLines), read(after, to, path, !file.hasLines)); err != nil {
			return nil, err
		}
	}
	var renames map[string]string
	for _, path := range slices.Sorted(maps.Keys(before)) {
		pair := siftdiff.Pair{OldPath: path, NewPath: path, Old: before[path]}
		if _, remains := after[path]; !remains {
			if renames == nil {
				renames = c.renames(ctx, from, to)
			}
			pair.NewPath, pair.Status = renames[path], siftdiff.StatusRenamed
		}
		content, exists := after[pair.NewPath]
		if pair.New = content; !exists {
			pair.NewPath, pair.Status = "", siftdiff.StatusDeleted
		}
		delete(after, pair.NewPath)
		pairs = append(pairs, pair)
	}
	for _, path := range slices.Sorted(maps.Keys(after)) {
		pairs = append(pairs, siftdiff.Pair{NewPath: path, Status: siftdiff.StatusAdded, New: after[path]})
	}
	return pairs, nil
}

func unsettled(items []*item) []*item {
	return slices.DeleteFunc(slices.Clone(items), func(it *item) bool { return it.Outcome != "" })
}
