// Package source finds the files to compare: on disk, in a git repository or in
// a patch. Contents are read only when a pair is compared, so a large change is
// never in memory at once, and a file that cannot be read loses no other.
package source

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/siftdiff/siftdiff/model"
)

// A Set is the files of one change. Close it once they have been compared.
type Set struct {
	Pairs []model.Pair
	// Span is set when commits are compared.
	Span *model.CommitSpan
	// SHA256 reports a repository that names its objects by SHA-256, which
	// matters to a binary patch.
	SHA256 bool
	// Tree is the whole new side. It is nil where the source sees only the changed files.
	Tree Tree
	// Notices say what the source left undone, such as a search for renames among too many files.
	Notices []string
	// Closer, if set, releases what the pairs are loaded from.
	Closer io.Closer
}

// Close releases the set's processes. No pair can be loaded afterwards.
func (s *Set) Close() error {
	if s.Closer == nil {
		return nil
	}
	return s.Closer.Close()
}

// Options tunes a source. The zero value is ready to use.
type Options struct {
	// NoRenames shows a renamed file as one deleted and one added.
	NoRenames bool
	// RenameThreshold is the least similarity of a rename, in percent; 0 means 50.
	RenameThreshold int
	// FindCopies has [Git] look for copies of files that changed too.
	FindCopies bool
	// MaxFileBytes is the largest file that is read. Give it the value of
	// [model.Limits.MaxFileBytes], whose default it shares.
	MaxFileBytes int
}

func (o Options) validate() error {
	if o.RenameThreshold < 0 || o.RenameThreshold > 100 {
		return fmt.Errorf("rename threshold %d is not a percentage", o.RenameThreshold)
	}
	if o.MaxFileBytes < 0 {
		return fmt.Errorf("a limit is negative: %+v", o)
	}
	return nil
}

// renames is the threshold in force, or 0 for no renames.
func (o Options) renames() int {
	if o.NoRenames {
		return 0
	}
	return cmp.Or(o.RenameThreshold, 50)
}

func (o Options) fileLimit() int {
	return model.Limits{MaxFileBytes: o.MaxFileBytes}.WithDefaults().MaxFileBytes
}

// Filter keeps the pairs with a path that matches a glob of include, if there is
// any, and none of exclude. As in .gitignore, a glob without a slash matches at
// any depth, and one that matches a directory matches all in it. A renamed file
// stays if either of its names would.
func (s *Set) Filter(include, exclude []string) error {
	for _, glob := range slices.Concat(include, exclude) {
		if glob == "" || !doublestar.ValidatePattern(glob) {
			return fmt.Errorf("bad glob %q", glob)
		}
	}
	wanted := func(path string) bool {
		matches := func(glob string) bool { return matchGlob(glob, path) }
		return path != "" && (len(include) == 0 || slices.ContainsFunc(include, matches)) && !slices.ContainsFunc(exclude, matches)
	}
	s.Pairs = slices.DeleteFunc(s.Pairs, func(pair model.Pair) bool { return !wanted(pair.OldPath) && !wanted(pair.NewPath) })
	return nil
}

func matchGlob(glob, path string) bool {
	if glob = strings.TrimSuffix(glob, "/"); !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob, path = strings.TrimPrefix(strings.TrimPrefix(glob, "./"), "/"), strings.TrimPrefix(path, "/")
	return doublestar.MatchUnvalidated(glob, path) || doublestar.MatchUnvalidated(glob+"/**", path)
}
