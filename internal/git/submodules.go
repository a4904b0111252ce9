package git

import (
	"bytes"
	"context"
	"strings"
)

// SubmoduleContent is the text that stands for a submodule at a commit.
func SubmoduleContent(id string) []byte { return []byte("Subproject commit " + id + "\n") }

// submoduleFlag overrides .gitmodules, by which a change could hide itself.
func (s Sides) submoduleFlag() string {
	if s.Untracked {
		return "--ignore-submodules=none"
	}
	return "--ignore-submodules=untracked"
}

// SubmoduleInWorkTree is the text that stands for a checked-out submodule. As in git diff, "-dirty" marks uncommitted edits.
func (r *Repo) SubmoduleInWorkTree(ctx context.Context, sides Sides, entry Entry) ([]byte, error) {
	id := entry.ID
	if id == "" {
		head, err := r.Run(ctx, "--git-dir="+sides.WorkTree+"/"+entry.Path+"/.git", "rev-parse", "HEAD")
		if err != nil {
			return nil, err
		}
		id = strings.TrimSpace(string(head))
	}
	patch, err := r.Run(ctx, "diff-files", "--patch", "--submodule=short", sides.submoduleFlag(), "--", ":(top,literal)"+entry.Path)
	if bytes.HasSuffix(patch, []byte("-dirty\n")) {
		id += "-dirty"
	}
	return SubmoduleContent(id), err
}
