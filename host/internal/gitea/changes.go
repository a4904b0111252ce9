package gitea

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/host/internal/forge"
	"github.com/siftdiff/siftdiff/host/internal/rest"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// staleTries lets the diff catch up with a push, which takes some seconds.
const staleTries = 7

// A snapshot is the files of one commit, by path.
type snapshot map[string]forge.Blob

// PullChanges reads the diff, which is git's own and whole. It names no commits, so the trees must bear it out.
func (c *client) PullChanges(ctx context.Context, pull forge.Pull) (forge.Listing, error) {
	before, after, err := c.snapshots(ctx, pull.Base, pull.Head)
	if err != nil {
		return forge.Listing{}, err
	}
	for try := range staleTries {
		if err := rest.Sleep(ctx, c.api.Backoff*(1<<try-1)/2); err != nil {
			return forge.Listing{}, err
		}
		text, _, err := c.api.Bytes(ctx, c.pullRequest(pull.Number)+".diff", "text/plain")
		if err != nil {
			return forge.Listing{}, err
		}
		files, err := patch.Parse(string(text))
		if err != nil {
			return forge.Listing{}, fmt.Errorf("the host's diff: %w", err)
		}
		if changes, isCurrent := changesOf(files, before, after); isCurrent {
			return forge.Listing{Changes: changes, Attributes: before.attributes()}, nil
		}
	}
	return forge.Listing{}, errors.New("the host's diff is not that of the pull request's commits")
}

// changesOf also reports whether the files of a patch are exactly those in which the snapshots differ.
func changesOf(files []patch.File, before, after snapshot) (changes []forge.Change, isCurrent bool) {
	listed := map[string]bool{}
	for _, file := range files {
		switch file.Status {
		case model.StatusAdded, model.StatusCopied:
			file.OldPath, file.OldID = "", ""
		case model.StatusDeleted:
			file.NewPath = ""
		}
		change := forge.Change{Old: before[file.OldPath], New: after[file.NewPath], Hunks: file.Hunks}
		hasPaths := change.Old.Path == file.OldPath && change.New.Path == file.NewPath
		hasContents := strings.HasPrefix(change.Old.ID, file.OldID) && strings.HasPrefix(change.New.ID, file.NewID)
		hidesEdit := file.OldID+file.NewID == "" && change.Old.ID != change.New.ID && file.Status != model.StatusCopied
		if !hasPaths || !hasContents || hidesEdit {
			return nil, false
		}
		changes, listed[file.OldPath], listed[file.NewPath] = append(changes, change), true, true
	}
	delete(listed, "")
	return changes, slices.Equal(slices.Sorted(maps.Keys(listed)), differing(before, after))
}

// Changes compares the trees, since Gitea lists only the commits between two others.
func (c *client) Changes(ctx context.Context, from, to string) (forge.Listing, error) {
	before, after, err := c.snapshots(ctx, from, to)
	if err != nil {
		return forge.Listing{}, err
	}
	listing := forge.Listing{Attributes: before.attributes()}
	var adds, deletes bool
	for _, name := range differing(before, after) {
		change := forge.Change{Old: before[name], New: after[name]}
		listing.Changes = append(listing.Changes, change)
		adds, deletes = adds || change.Old.Path == "", deletes || change.New.Path == ""
	}
	if adds && deletes {
		return forge.Listing{}, errors.New("the host finds renames only in a pull request's own diff")
	}
	return listing, nil
}

func differing(before, after snapshot) []string {
	all := maps.Clone(before)
	maps.Copy(all, after)
	return slices.DeleteFunc(slices.Sorted(maps.Keys(all)), func(name string) bool {
		return before[name].ID == after[name].ID && before[name].Mode == after[name].Mode
	})
}

func (s snapshot) attributes() map[string]bool {
	found := map[string]bool{}
	for name := range s {
		if path.Base(name) == ".gitattributes" {
			found[name] = true
		}
	}
	return found
}

func (c *client) snapshots(ctx context.Context, from, to string) (before, after snapshot, err error) {
	failure := make(chan error)
	go func() {
		var err error
		before, err = c.snapshot(ctx, from)
		failure <- err
	}()
	after, err = c.snapshot(ctx, to)
	err = cmp.Or(<-failure, err)
	return before, after, err
}

func (c *client) snapshot(ctx context.Context, commit string) (snapshot, error) {
	type page struct {
		Tree      []struct{ Path, Mode, Type, SHA string }
		Truncated bool
		Total     int `json:"total_count"`
	}
	files, number, seen := snapshot{}, 1, 0
	at := func() string {
		return fmt.Sprintf("%s/git/trees/%s?recursive=1&page=%d", c.repo, forge.Escape(commit), number)
	}
	err := rest.Pages(ctx, c.api, at(), func(p page, _ http.Header) string {
		for _, entry := range p.Tree {
			if entry.Type != "tree" && entry.Path != "" {
				files[entry.Path] = forge.Blob{Commit: commit, Path: entry.Path, Mode: model.Mode(entry.Mode), ID: entry.SHA}
			}
		}
		// Some versions call the last page truncated too.
		if number, seen = number+1, seen+len(p.Tree); !p.Truncated || len(p.Tree) == 0 || seen == p.Total {
			return ""
		}
		return at()
	})
	return files, err
}
