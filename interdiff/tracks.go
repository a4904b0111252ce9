package interdiff

import (
	"cmp"
	"context"

	"github.com/siftdiff/siftdiff"
)

// A track follows one file from the replay to the second head.
type track struct {
	// oldPath is the file's path in the replay, and newPath in the second head.
	// Either is empty if the file is known to be absent there.
	oldPath, newPath string
	// basePath is where the replay's file comes from in the second base.
	basePath string
	// first is revision 1's change to the file. origin and second are those of
	// revision 2 that start at basePath and end at newPath. Any may be nil.
	first, origin, second *siftdiff.Pair
}

// basePathOf is empty for a new file.
func basePathOf(p *siftdiff.Pair) string {
	if isAdded(p) {
		return ""
	}
	return cmp.Or(p.OldPath, p.NewPath)
}

// headPathOf is empty for a deleted file.
func headPathOf(p *siftdiff.Pair) string {
	if p.Status == siftdiff.StatusDeleted {
		return ""
	}
	return p.Path()
}

// A pathIndex finds revision 2's pairs by their paths.
type pathIndex struct{ byBase, byHead map[string]*siftdiff.Pair }

func indexPaths(pairs []siftdiff.Pair) pathIndex {
	index := pathIndex{map[string]*siftdiff.Pair{}, map[string]*siftdiff.Pair{}}
	for i := range pairs {
		index.byBase[basePathOf(&pairs[i])], index.byHead[headPathOf(&pairs[i])] = &pairs[i], &pairs[i]
	}
	delete(index.byBase, "")
	delete(index.byHead, "")
	return index
}

func (x pathIndex) touches(path string) bool { return x.byBase[path] != nil || x.byHead[path] != nil }

// tracks pairs the files of the replay with those of the second head: by path
// first, then by descent from one file of the second base.
func (r *Revisions) tracks(ctx context.Context) ([]track, error) {
	second := indexPaths(r.Second)
	tracks, err := r.replayedFiles(ctx, second)
	if err != nil {
		return nil, err
	}
	taken := map[string]bool{"": true}
	link := func(t *track, newPath string) {
		if t.newPath == "" && !taken[newPath] {
			t.newPath, t.second, taken[newPath] = newPath, second.byHead[newPath], true
		}
	}
	for i := range tracks {
		if t := &tracks[i]; t.first != nil && second.byHead[t.oldPath] != nil {
			link(t, t.oldPath)
		}
	}
	for i := range tracks {
		t := &tracks[i]
		if t.origin != nil {
			link(t, headPathOf(t.origin))
			continue
		}
		if renamed := second.byHead[r.HeadRenames[t.oldPath]]; renamed != nil && isAdded(renamed) && isAdded(t.first) {
			link(t, renamed.Path())
		}
		if !second.touches(t.basePath) {
			link(t, t.basePath)
		}
	}
	for i := range tracks {
		if t := &tracks[i]; t.newPath == "" && t.origin != nil && headPathOf(t.origin) == "" {
			t.second = t.origin
		}
	}
	for i := range r.Second {
		if p := &r.Second[i]; !taken[headPathOf(p)] {
			t := track{newPath: p.Path(), second: p}
			if isAdded(p) {
				t.origin = p
			}
			tracks = append(tracks, t)
		}
	}
	return tracks, nil
}

// replayedFiles lists the files of the replay that either revision touches.
func (r *Revisions) replayedFiles(ctx context.Context, second pathIndex) ([]track, error) {
	var tracks []track
	inFirst := map[string]bool{"": true}
	for i := range r.First {
		t, err := r.carryOver(ctx, &r.First[i], second)
		if err != nil {
			return nil, err
		}
		t.origin, inFirst[t.basePath] = second.byBase[t.basePath], true
		tracks = append(tracks, t)
	}
	for i := range r.Second {
		if path := basePathOf(&r.Second[i]); !inFirst[path] {
			tracks = append(tracks, track{oldPath: path, basePath: path, origin: &r.Second[i]})
		}
	}
	return tracks, nil
}

// carryOver finds where a file of revision 1 is in the second base and in the replay.
func (r *Revisions) carryOver(ctx context.Context, p *siftdiff.Pair, second pathIndex) (track, error) {
	from := cmp.Or(basePathOf(p), p.Path())
	t := track{first: p, basePath: from}
	if !isAdded(p) {
		t.basePath = cmp.Or(r.UpstreamRenames[from], from)
	}
	if t.oldPath = t.basePath; from == p.Path() {
		return t, nil
	}
	t.oldPath = p.Path()
	if second.byBase[t.basePath] != nil {
		return t, nil
	}
	// Upstream may have made the author's rename too.
	atOld, err := r.readSecondBase(ctx, t.basePath)
	if err != nil || atOld.exists {
		return t, err
	}
	atNew, err := r.readSecondBase(ctx, t.oldPath)
	if atNew.exists || second.byBase[t.oldPath] != nil {
		t.basePath = t.oldPath
	}
	return t, err
}
