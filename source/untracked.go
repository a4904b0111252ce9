package source

import (
	"cmp"
	"context"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

// addUntracked gives the changes that git would list after git add: an untracked file is added, or is what became of a deleted one.
func (l *gitLoader) addUntracked(ctx context.Context, changes []git.Change, pathspecs []string, renameThreshold int) ([]git.Change, error) {
	paths, err := l.repo.Untracked(ctx, pathspecs)
	if err != nil || len(paths) == 0 {
		return changes, err
	}
	var result []git.Change
	deleted, added := map[string]git.Entry{}, map[string]git.Entry{}
	for _, change := range changes {
		if change.Status == model.StatusDeleted {
			deleted[change.Old.Path] = change.Old
		} else {
			result = append(result, change)
		}
	}
	for _, path := range paths {
		entry := l.untrackedEntry(path)
		if was, isStillThere := deleted[entry.Path]; isStillThere { // after git rm --cached
			result = append(result, git.Change{Old: was, New: entry, Status: model.StatusModified})
			delete(deleted, entry.Path)
		} else {
			added[entry.Path] = entry
		}
	}
	for _, pair := range pairUp(l.candidates(ctx, deleted), l.candidates(ctx, added), renameThreshold) {
		result = append(result, git.Change{Old: deleted[pair.OldPath], New: added[pair.NewPath], Status: pair.Status, Similarity: pair.Similarity})
	}
	pathOf := func(change git.Change) string { return cmp.Or(change.New.Path, change.Old.Path) }
	slices.SortStableFunc(result, func(a, b git.Change) int { return strings.Compare(pathOf(a), pathOf(b)) })
	return result, ctx.Err()
}

func (l *gitLoader) untrackedEntry(path string) git.Entry {
	if dir, isRepository := strings.CutSuffix(path, "/"); isRepository {
		return git.Entry{Path: dir, Mode: model.ModeSubmodule}
	}
	entry := git.Entry{Path: path, Mode: model.ModeFile}
	if info, err := os.Lstat(l.sides.WorkTree + "/" + path); err == nil { // Loading the pair reports an error.
		entry.Mode = newDiskFile(path, info).mode
	}
	return entry
}

func (l *gitLoader) candidates(ctx context.Context, entries map[string]git.Entry) (files []candidate) {
	for _, path := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[path]
		files = append(files, candidate{name: path, isLink: !entry.Mode.Regular(), read: func() ([]byte, error) {
			if entry.ID == "" {
				return l.readWorkTree(ctx, entry, nil)
			}
			contents, err := l.repo.Contents(ctx, l.limit, entry)
			return contents[0], err
		}})
	}
	return files
}
