package filter

import (
	"fmt"
	"os"
	"strings"
)

// relative takes the root off a clean path. Any other path stays as it is.
func (x *pathIndex) relative(name string) string {
	if x.root == "" || !isAbsolute(name) {
		return name
	}
	if rest, isUnder := strings.CutPrefix(name, x.root); isUnder {
		return rest
	}
	// Windows ignores case, and tools disagree on "c:" and "C:".
	if hasDrive := x.root[0] != '/'; hasDrive && len(name) > len(x.root) && strings.EqualFold(name[:len(x.root)], x.root) {
		return name[len(x.root):]
	}
	for i := range len(name) {
		if name[i] == '/' && x.isRoot(name[:i+1]) {
			return name[i+1:]
		}
	}
	return name
}

// isRoot sees through links: a shell's $PWD keeps them, and most tools resolve them.
func (x *pathIndex) isRoot(dir string) bool {
	same, known := x.sameAsRoot[dir]
	if !known {
		root, rootErr := os.Stat(x.root)
		other, otherErr := os.Stat(dir)
		same = rootErr == nil && otherErr == nil && os.SameFile(root, other)
		x.sameAsRoot[dir] = same
	}
	return same
}

func (x *pathIndex) isOutsideRoot(name string) bool {
	name = x.relative(cleanPath(name))
	return x.root != "" && (isAbsolute(name) || strings.HasPrefix(name, "../"))
}

// preferRelative drops a report's own base where that is not under the root, as when the linter ran in a container.
func (x *pathIndex) preferRelative(findings []finding) {
	for _, f := range findings {
		for i, p := range f.places {
			if p.relative != "" && x.isOutsideRoot(p.Path) {
				f.places[i].Path = p.relative
			}
		}
	}
}

func (x *pathIndex) notices() []string {
	if len(x.outside) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("paths outside the root %s match no file: %d, such as %q", x.root, len(x.outside), x.firstOutside)}
}
