package comment

import (
	"io"

	"github.com/siftdiff/siftdiff/internal/input"
	"github.com/siftdiff/siftdiff/internal/patch"
	"github.com/siftdiff/siftdiff/model"
)

// SetHostHunks takes the host's hunks from a unified diff of the same change,
// such as git diff prints. A diff made in a clone needs this to be sure of its
// comments, since git may align repeated lines differently from us.
func SetHostHunks(diff *model.Diff, unified io.Reader) error {
	text, err := input.ReadText(unified, 0)
	if err != nil {
		return err
	}
	files, err := patch.Parse(text)
	if err != nil {
		return err
	}
	shown := make(map[string]*patch.File, len(files))
	for i := range files {
		shown[files[i].Path()] = &files[i]
	}
	for i := range diff.Files {
		if file, found := &diff.Files[i], shown[diff.Files[i].Path()]; found != nil {
			file.HostHunks = found.Hunks
		}
	}
	return nil
}
