package host

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"os"
	"path"
	"slices"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/internal/attributes"
	"github.com/siftdiff/siftdiff/source"
)

// hostRenameThreshold is git's default, which the hosts keep.
const hostRenameThreshold = 50

var errMoved = errors.New("the pull request keeps changing while it is read: try again")

// An answer is what the API said about the files between two commits.
type answer struct {
	from, to string
	forge.Listing
	err error
}

func (j *job) list(ctx context.Context, from, to string) answer {
	a := answer{from: from, to: to}
	if from != to {
		a.Listing, a.err = j.forge.Changes(ctx, from, to)
	}
	return a
}

// listPull fails only with errMoved. Most hosts list the files of whatever is the latest push.
func (j *job) listPull(ctx context.Context) (answer, error) {
	a := answer{from: j.pull.Base, to: j.pull.Head}
	if a.Listing, a.err = j.forge.PullChanges(ctx, j.pull); a.err != nil {
		return a, nil
	}
	now, err := j.forge.Pull(ctx, j.pull.Number)
	if err == nil && (now.Head != j.pull.Head || cmp.Or(now.Base, j.pull.Base) != j.pull.Base) {
		return a, errMoved
	}
	return a, nil
}

// pairs takes the files from the API's answer if that is whole, and otherwise from the mirror.
func (c *comparison) pairs(ctx context.Context, a answer) ([]siftdiff.Pair, error) {
	opts, fatal := c.request.Source, a.err
	if len(a.Changes) > 0 {
		fatal, a.Incomplete = nil, cmp.Or(a.err, a.Incomplete)
	}
	hasOwnThreshold := !opts.NoRenames && cmp.Or(opts.RenameThreshold, hostRenameThreshold) != hostRenameThreshold
	if opts.FindCopies || hasOwnThreshold {
		fatal = cmp.Or(fatal, errors.New("the host cannot find copies, or renames by another threshold"))
	}
	if cmp.Or(fatal, a.Incomplete, a.NoModes) == nil && !c.drainsQuota(a) {
		return c.apiPairs(a), nil
	}
	pairs, err := c.mirrorPairs(ctx, a.from, a.to)
	switch {
	case err == nil:
		return pairs, nil
	case fatal != nil:
		return nil, bothFailed(fatal, err)
	}
	if a.Incomplete != nil {
		c.incomplete = bothFailed(a.Incomplete, err)
	}
	if a.NoModes != nil {
		c.noModes = bothFailed(a.NoModes, err)
	}
	return c.apiPairs(a), nil
}

// drainsQuota reports whether the files would take over half of the requests
// that the token has left, which a bot needs for posting its comments.
func (c *comparison) drainsQuota(a answer) bool {
	pairs := make([]siftdiff.Pair, len(a.Changes))
	for i, change := range a.Changes {
		pairs[i].OldPath, pairs[i].NewPath = change.Old.Path, change.New.Path
	}
	return a.Quota > 0 && 2*len(c.filter(pairs)) > a.Quota/2
}

func (c *comparison) mirrorPairs(ctx context.Context, from, to string) ([]siftdiff.Pair, error) {
	m, err := c.mirrorWith(ctx, from, to)
	if err != nil {
		return nil, err
	}
	opts := c.request.Source
	opts.MaxFileBytes = c.spool.limit
	set, err := source.Git(ctx, source.Revisions{Dir: m.Dir, IsGitDir: true, Revs: []string{from, to}}, opts)
	if err != nil {
		return nil, err
	}
	c.onClose(set.Close)
	return set.Pairs, nil
}

// apiPairs also notes which blobs to fetch ahead.
func (c *comparison) apiPairs(a answer) (pairs []siftdiff.Pair) {
	mayExist := func(path string) bool { return a.Attributes == nil || a.Attributes[path] }
	oldAttributes := attributes.New(func(ctx context.Context, path string) ([]byte, error) {
		if !mayExist(path) {
			return nil, os.ErrNotExist
		}
		return c.spool.read(ctx, forge.Blob{Commit: a.from, Path: path}, true)
	})
	byPath := map[string]forge.Change{}
	for _, change := range asGitLists(a.Changes, c.request.Source.NoRenames) {
		byPath[pathOf(change)] = change
		pairs = append(pairs, siftdiff.Pair{
			OldPath: change.Old.Path, NewPath: change.New.Path, OldMode: change.Old.Mode, NewMode: change.New.Mode, Status: statusOf(change),
			Load: func(ctx context.Context, pair *siftdiff.Pair) error {
				oldAttributes.Apply(ctx, pair)
				return c.load(ctx, change, pair)
			},
		})
	}
	seen := map[string]bool{}
	for _, pair := range c.filter(pairs) {
		for dir := path.Dir(pair.Path()); !seen[dir]; dir = path.Dir(dir) {
			if seen[dir] = true; mayExist(path.Join(dir, ".gitattributes")) {
				c.wanted = append(c.wanted, forge.Blob{Commit: a.from, Path: path.Join(dir, ".gitattributes")})
			}
		}
		c.wanted = append(c.wanted, byPath[pair.Path()].Old, byPath[pair.Path()].New)
	}
	return pairs
}

func (c *comparison) load(ctx context.Context, change forge.Change, pair *siftdiff.Pair) (err error) {
	if pair.Old, err = c.spool.read(ctx, change.Old, false); err == nil {
		pair.New, err = c.spool.read(ctx, change.New, false)
	}
	_, tooLarge := errors.AsType[*overLimitError](err)
	switch {
	case err != nil && !tooLarge && len(change.Hunks) > 0:
		c.patchMu.Lock()
		defer c.patchMu.Unlock()
		c.patchOnly[pair.Path()] = "only the host's patch is at hand: " + err.Error()
		pair.Old, pair.New, pair.Hunks = nil, nil, change.Hunks
	case err != nil || !bytes.Equal(pair.Old, pair.New):
		return err
	case pair.Status == siftdiff.StatusRenamed:
		pair.Similarity = 100
	case pair.Status == siftdiff.StatusModified && pair.OldMode == pair.NewMode:
		return errors.New("the host lists the file as changed but gives one content for both versions: its mode may have changed")
	}
	return nil
}

// asGitLists puts changes in git's order. A file that became a link is one
// change, though a host may list it as deleted and added.
func asGitLists(listed []forge.Change, noRenames bool) (changes []forge.Change) {
	for _, change := range listed {
		if noRenames && statusOf(change) == siftdiff.StatusRenamed {
			changes = append(changes, forge.Change{Old: change.Old}, forge.Change{New: change.New})
		} else {
			changes = append(changes, change)
		}
	}
	slices.SortStableFunc(changes, func(a, b forge.Change) int { return cmp.Compare(pathOf(a), pathOf(b)) })
	merged := changes[:0]
	for _, change := range changes {
		if last := len(merged) - 1; last >= 0 && pathOf(merged[last]) == pathOf(change) {
			before := merged[last]
			if before.Old.Path == "" && change.New.Path == "" {
				before, change = change, before
			}
			if before.New.Path == "" && change.Old.Path == "" {
				merged[last] = forge.Change{Old: before.Old, New: change.New}
				continue
			}
		}
		merged = append(merged, change)
	}
	return merged
}

func pathOf(change forge.Change) string { return cmp.Or(change.New.Path, change.Old.Path) }

func statusOf(change forge.Change) siftdiff.Status {
	switch {
	case change.Old.Path == "":
		return siftdiff.StatusAdded
	case change.New.Path == "":
		return siftdiff.StatusDeleted
	case change.Old.Path != change.New.Path:
		return siftdiff.StatusRenamed
	default:
		return siftdiff.StatusModified
	}
}
