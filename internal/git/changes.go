package git

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// RenameLimit is git's default for the number of added and of deleted files
// among which similar ones are looked for.
const RenameLimit = 1000

// An Entry is one side of a change. An absent side has no Mode, and a work tree
// file that may differ from the index has no ID.
type Entry struct {
	Path string
	Mode model.Mode
	ID   string
}

// A Change is one file of a diff.
type Change struct {
	Old, New   Entry
	Status     model.Status
	Similarity int
	// Unmerged marks a conflict that leaves nothing to compare.
	Unmerged bool
}

// DiffOptions chooses what [Repo.Changes] lists.
type DiffOptions struct {
	// Paths are pathspecs, relative to the repository's directory.
	Paths []string
	// Renames is the least similarity of a rename, in percent; 0 finds none.
	Renames int
	Copies  bool
	// NeedsContents says that the files will be read, so a partial clone should fetch them now.
	NeedsContents bool
}

// Changes lists the files that differ, in git's order. A work tree file that
// was only touched may be among them.
func (r *Repo) Changes(ctx context.Context, sides Sides, opts DiffOptions) ([]Change, error) {
	var command, trees []string
	switch {
	case sides.New != "":
		command, trees = []string{"diff-tree", "-r"}, []string{sides.Old, sides.New}
	case sides.Staged:
		command, trees = []string{"diff-index", "--cached"}, []string{sides.Old}
	case sides.Old != "":
		command, trees = []string{"diff-index"}, []string{sides.Old}
	default:
		command = []string{"diff-files"}
	}
	if slices.ContainsFunc(trees, func(tree string) bool { return strings.HasPrefix(tree, "-") }) {
		return nil, fmt.Errorf("bad revision in %q", trees)
	}
	mayFetch := opts.NeedsContents && !r.isSurelyWhole()
	if sides.New != "" && len(opts.Paths) == 0 && !opts.Copies && !mayFetch {
		if changes, done := r.walkTrees(ctx, sides, opts.Renames > 0); done {
			return changes, nil
		}
	}
	renames := "--no-renames"
	if opts.Renames > 0 && opts.Copies {
		renames = fmt.Sprintf("-C%d%%", opts.Renames)
	} else if opts.Renames > 0 {
		renames = fmt.Sprintf("-M%d%%", opts.Renames)
	}
	flags := []string{"--raw", "-z", "--no-abbrev", sides.submoduleFlag(), "--ita-invisible-in-index", "-l" + strconv.Itoa(RenameLimit), renames}
	if mayFetch {
		flags = append(flags, fetchAtOnce)
	}
	out, err := r.Run(ctx, slices.Concat(command, flags, trees, []string{"--"}, opts.Paths)...)
	if err != nil {
		return nil, err
	}
	return parseRaw(string(out))
}

// parseRaw reads records of the form ":MODE MODE ID ID STATUS\0PATH\0[PATH\0]".
func parseRaw(raw string) ([]Change, error) {
	var changes []Change
	next := func() (field string) {
		field, raw, _ = strings.Cut(raw, "\x00")
		return field
	}
	for raw != "" {
		record := next()
		fields := strings.Fields(strings.TrimPrefix(record, ":"))
		if len(fields) != 5 {
			return nil, fmt.Errorf("git listed the unexpected change %q", record)
		}
		path, letter := next(), fields[4][0]
		change := Change{
			Old: newEntry(path, fields[0], fields[2]), New: newEntry(path, fields[1], fields[3]),
			Status: statusOf(letter), Unmerged: letter == 'U',
		}
		if letter == 'R' || letter == 'C' {
			change.New.Path = next()
			change.Similarity, _ = strconv.Atoi(fields[4][1:])
		}
		// In the work tree, a conflict is listed again as a change to our side.
		if last := len(changes) - 1; last >= 0 && changes[last].Unmerged && changes[last].New.Path == path {
			changes = changes[:last]
		}
		changes = append(changes, change)
	}
	return changes, nil
}

func newEntry(path, mode, id string) Entry {
	entry := Entry{Path: path}
	if !IsNull(mode) {
		entry.Mode = model.Mode(mode)
	}
	if !IsNull(id) {
		entry.ID = id
	}
	return entry
}

func statusOf(letter byte) model.Status {
	switch letter {
	case 'A':
		return model.StatusAdded
	case 'D':
		return model.StatusDeleted
	case 'R':
		return model.StatusRenamed
	case 'C':
		return model.StatusCopied
	default:
		return model.StatusModified
	}
}

// Contents reads entries from the object store, each in the form of [model.Pair.Old].
// One without an ID has no content there.
func (r *Repo) Contents(ctx context.Context, limit int, entries ...Entry) ([][]byte, error) {
	contents, ids := make([][]byte, len(entries)), make([]string, len(entries))
	for i, entry := range entries {
		if entry.Mode != model.ModeSubmodule {
			ids[i] = entry.ID
		}
	}
	objects, err := r.readObjects(ctx, ids, limit)
	for i, object := range objects {
		if contents[i] = object.Data; entries[i].Mode == model.ModeSubmodule {
			contents[i] = SubmoduleContent(entries[i].ID)
		}
	}
	return contents, err
}
