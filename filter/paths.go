package filter

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// A pathIndex finds the file that a loosely written path means.
type pathIndex struct {
	root    string // empty, or clean and ending in a slash
	files   []indexedFile
	current map[string][]*indexedFile
	// sameAsRoot remembers directories, and outside the paths that were not under the root.
	sameAsRoot, outside map[string]bool
	firstOutside        string
	// The rest is built for the first path that is not in current.
	clean, former, suffixes map[string][]*indexedFile
}

func newPathIndex(diff *model.Diff, root string) *pathIndex {
	index := &pathIndex{files: make([]indexedFile, len(diff.Files)), current: make(map[string][]*indexedFile, len(diff.Files))}
	if root != "" {
		index.root = strings.TrimSuffix(cleanPath(root), "/") + "/"
		index.sameAsRoot, index.outside = map[string]bool{}, map[string]bool{}
	}
	uses := usesByPath(diff.References)
	for i := range diff.Files {
		file := &diff.Files[i]
		index.files[i] = indexedFile{File: file, uses: uses[file.NewPath]}
		delete(uses, file.NewPath)
	}
	for _, name := range slices.Sorted(maps.Keys(uses)) {
		unchanged := &model.File{OldPath: name, NewPath: name, Status: model.StatusModified}
		index.files = append(index.files, indexedFile{File: unchanged, uses: uses[name], isUnchanged: true})
	}
	for i := range index.files {
		file := &index.files[i]
		index.current[file.Path()] = append(index.current[file.Path()], file)
	}
	return index
}

func (x *pathIndex) indexLooseNames() {
	x.clean, x.former, x.suffixes = map[string][]*indexedFile{}, map[string][]*indexedFile{}, map[string][]*indexedFile{}
	add := func(names map[string][]*indexedFile, name string, file *indexedFile) {
		name = cleanPath(name)
		names[name] = append(names[name], file)
		for _, suffix, more := strings.Cut(name, "/"); more; _, suffix, more = strings.Cut(suffix, "/") {
			if known := x.suffixes[suffix]; len(known) == 0 || known[len(known)-1] != file {
				x.suffixes[suffix] = append(known, file)
			}
		}
	}
	for i := range x.files {
		file := &x.files[i]
		add(x.clean, file.Path(), file)
		// The source of a copy still exists, so its name does not mean the copy.
		if file.OldPath != "" && file.OldPath != file.Path() && file.Status != model.StatusCopied {
			add(x.former, file.OldPath, file)
		}
	}
}

// resolve returns the one file that name means, or else the verdict.
func (x *pathIndex) resolve(name string, side Side) (*indexedFile, verdict) {
	files := x.current[name]
	if files == nil {
		name = unquote(strings.TrimSpace(name))
		files = x.current[name]
	}
	if files == nil {
		files = x.candidates(cleanPath(name))
	}
	// Git lists a file that became a symlink as deleted and as added.
	if len(files) == 2 && files[0].Path() == files[1].Path() {
		files = slices.DeleteFunc(slices.Clone(files), func(f *indexedFile) bool {
			return (side == SideNew && f.Status == model.StatusDeleted) || (side == SideOld && f.Status == model.StatusAdded)
		})
	}
	switch len(files) {
	case 0:
		return nil, verdict{reason: ReasonUnknownFile}
	case 1:
		return files[0], verdict{}
	}
	detail := fmt.Sprintf("could be %q or %q", files[0].Path(), files[1].Path())
	if len(files) > 2 {
		detail += fmt.Sprintf(" or %d more", len(files)-2)
	}
	return nil, verdict{reason: ReasonAmbiguousFile, detail: detail}
}

func (x *pathIndex) candidates(name string) []*indexedFile {
	if x.clean == nil {
		x.indexLooseNames()
	}
	if x.isOutsideRoot(name) {
		x.outside[name], x.firstOutside = true, cmp.Or(x.firstOutside, name)
	}
	if x.root != "" {
		return x.named(x.relative(name))
	}
	if files := x.named(name); files != nil {
		return files
	}
	if isAbsolute(name) {
		for _, rest, more := strings.Cut(name, "/"); more; _, rest, more = strings.Cut(rest, "/") {
			if files := x.named(rest); files != nil {
				return files
			}
		}
		return nil
	}
	files := x.suffixes[name]
	if side, rest, _ := strings.Cut(name, "/"); side == "a" || side == "b" {
		for _, file := range x.named(rest) {
			if !slices.Contains(files, file) {
				files = append(slices.Clip(files), file)
			}
		}
	}
	return files
}

// named prefers a file that has the name now to one that had it.
func (x *pathIndex) named(name string) []*indexedFile {
	if files := x.clean[name]; files != nil {
		return files
	}
	return x.former[name]
}

func cleanPath(name string) string { return path.Clean(strings.ReplaceAll(name, `\`, "/")) }

// isAbsolute takes a clean path from any platform.
func isAbsolute(name string) bool { return path.IsAbs(name) || strings.Index(name, ":/") == 1 }

// unquote removes the quotes that a model copies from a header, Markdown or git's output.
func unquote(name string) string {
	name = strings.TrimPrefix(name, "## ")
	if len(name) > 4 && strings.HasPrefix(name, "**") && strings.HasSuffix(name, "**") {
		name = name[2 : len(name)-2]
	}
	if len(name) >= 2 && name[0] == name[len(name)-1] && (name[0] == '\'' || name[0] == '`') {
		name = name[1 : len(name)-1]
	}
	return escape.ParsePath(name)
}
