package git

import (
	"bytes"
	"context"
	"encoding/hex"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/model"
)

// Past these limits, git diff-tree costs less than piping the trees out of git.
const (
	maxWalkedDirectories = 128
	maxTreeBytes         = 256 << 10
)

const modeTree model.Mode = "40000"

// A directory is one that differs between two trees. A side that lacks it has no name for its tree.
type directory struct {
	path             string // empty, or with a final slash
	oldTree, newTree string
}

// A treeWalk compares two trees, one level of directories at a time.
type treeWalk struct {
	changes        []Change
	deeper         []directory
	added, deleted bool
}

// walkTrees lists the changes of a small commit through the process that will read its files, as starting
// another costs more than all of the walk. It leaves to git diff-tree whatever is not plain: many directories,
// a tree that is missing or odd, and files that could be renames.
func (r *Repo) walkTrees(ctx context.Context, sides Sides, findsRenames bool) (_ []Change, done bool) {
	walk := treeWalk{deeper: []directory{{oldTree: sides.Old + "^{tree}", newTree: sides.New + "^{tree}"}}}
	for walked := 1; len(walk.deeper) > 0; walked += len(walk.deeper) {
		if walked > maxWalkedDirectories {
			return nil, false
		}
		level := walk.deeper
		walk.deeper = nil
		var names []string
		for _, dir := range level {
			names = append(names, dir.oldTree, dir.newTree)
		}
		trees, err := r.readObjects(ctx, names, maxTreeBytes)
		if err != nil {
			return nil, false
		}
		for i, dir := range level {
			before, after := trees[2*i], trees[2*i+1]
			r.listings.add(sides.Old+":"+dir.path, before.Data)
			if !walk.compare(dir.path, before, after) || (findsRenames && walk.added && walk.deleted) {
				return nil, false
			}
		}
	}
	slices.SortStableFunc(walk.changes, func(a, b Change) int { return strings.Compare(a.New.Path, b.New.Path) })
	return walk.changes, true
}

// compare merges the entries of two trees, which are sorted. It reports whether both could be read.
func (w *treeWalk) compare(dir string, oldTree, newTree Object) bool {
	before, oldIsSound := readTree(oldTree)
	after, newIsSound := readTree(newTree)
	for len(before) > 0 || len(after) > 0 {
		var was, is treeEntry
		switch {
		case len(after) == 0 || (len(before) > 0 && before[0].name < after[0].name):
			was, before = before[0], before[1:]
		case len(before) == 0 || after[0].name < before[0].name:
			is, after = after[0], after[1:]
		default:
			was, is, before, after = before[0], after[0], before[1:], after[1:]
		}
		if was != is {
			w.note(dir+max(was.name, is.name), was, is)
		}
	}
	return oldIsSound && newIsSound
}

func (w *treeWalk) note(path string, was, is treeEntry) {
	oldID, newID := hex.EncodeToString([]byte(was.id)), hex.EncodeToString([]byte(is.id))
	if was.mode == modeTree || is.mode == modeTree {
		w.deeper = append(w.deeper, directory{path, oldID, newID})
		return
	}
	change := Change{Old: Entry{path, was.mode, oldID}, New: Entry{path, is.mode, newID}, Status: model.StatusModified}
	if was.mode == "" {
		change.Status, w.added = model.StatusAdded, true
	} else if is.mode == "" {
		change.Status, w.deleted = model.StatusDeleted, true
	}
	w.changes = append(w.changes, change)
}

// A treeEntry is a file or a directory. The zero value is an absent one.
type treeEntry struct {
	name string // A directory's ends in a slash, which is how git sorts it.
	mode model.Mode
	id   string // in bytes, not digits
}

// readTree reads records of the form "MODE NAME\0ID". The zero Object has none.
func readTree(tree Object) (entries []treeEntry, isSound bool) {
	usualModes := []model.Mode{model.ModeFile, modeTree, model.ModeExecutable, model.ModeSymlink, model.ModeSubmodule}
	idBytes := hex.DecodedLen(len(tree.ID))
	entries = make([]treeEntry, 0, bytes.Count(tree.Data, []byte{0}))
	for text := string(tree.Data); text != ""; {
		head, rest, _ := strings.Cut(text, "\x00")
		mode, name, _ := strings.Cut(head, " ")
		isName := name != "" && !strings.Contains(name, "/")
		if !isName || len(rest) < idBytes || !slices.Contains(usualModes, model.Mode(mode)) {
			return nil, false
		}
		if model.Mode(mode) == modeTree {
			name += "/"
		}
		entries, text = append(entries, treeEntry{name, model.Mode(mode), rest[:idBytes]}), rest[idBytes:]
	}
	return entries, tree.ID == "" || tree.Type == "tree"
}

// File reads a path of a tree, as [Repo.Object] does. It spares git the question
// if [Repo.Changes] saw that the old side has no such file.
func (r *Repo) File(ctx context.Context, tree, file string, limit int) (Object, error) {
	if dir, name := path.Split(file); r.listings.lack(tree+":"+dir, name) {
		return Object{}, missing(tree + ":" + file)
	}
	return r.Object(ctx, tree+":"+file, limit)
}

// listings are the trees that were walked, by names such as "HEAD:docs/".
type listings struct {
	mu    sync.Mutex
	trees map[string][]byte
}

func (l *listings) add(dir string, tree []byte) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.trees[dir] = tree
}

// lack reports whether a directory is known to have nothing of that name.
func (l *listings) lack(dir, name string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	tree, walked := l.trees[dir]
	return walked && !bytes.Contains(tree, []byte(" "+name+"\x00"))
}
