package engine

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/siftdiff/siftdiff/internal/label"
	"github.com/siftdiff/siftdiff/internal/role"
	"github.com/siftdiff/siftdiff/internal/textenc"
	"github.com/siftdiff/siftdiff/model"
)

func load(ctx context.Context, pair *model.Pair, limits model.Limits) error {
	if pair.Load != nil {
		if err := pair.Load(ctx, pair); err != nil {
			return err
		}
	}
	if size := max(len(pair.Old), len(pair.New)); size > limits.MaxFileBytes {
		return &model.TooLargeError{Size: int64(size), Limit: limits.MaxFileBytes}
	}
	for _, content := range [][]byte{pair.Old, pair.New} {
		if len(content) > limits.MaxLines && bytes.Count(content, []byte("\n")) > limits.MaxLines {
			return fmt.Errorf("file is over the limit of %d lines", limits.MaxLines)
		}
	}
	return nil
}

// newFile starts a File with all that is known before the contents are compared.
func newFile(pair *model.Pair) model.File {
	file := model.File{
		OldPath: cmp.Or(pair.OldPath, pair.NewPath), NewPath: pair.Path(),
		Status: cmp.Or(pair.Status, model.StatusModified), Similarity: pair.Similarity,
		Binary: pair.Binary, Engine: model.EngineLine, Label: pair.Label, Annotations: pair.Annotations,
	}
	if pair.OldMode != model.ModeFile || pair.NewMode != model.ModeFile {
		file.OldMode, file.NewMode = pair.OldMode, pair.NewMode
	}
	switch file.Status {
	case model.StatusAdded:
		file.OldPath, file.OldMode = "", ""
	case model.StatusDeleted:
		file.NewPath, file.NewMode = "", ""
	}
	file.Role = role.Of(file.OldPath, file.NewPath)
	return file
}

func labelOf(file *model.File, pair *model.Pair) model.Label {
	// A replay is the author's own work, so a marker in it proves nothing.
	if pair.Label != "" || pair.OldIsReplay {
		return pair.Label
	}
	oldPath := file.OldPath
	if file.Status == model.StatusCopied {
		oldPath = "" // A copy is a new file, whatever it was made from.
	}
	return model.Label(label.Of(oldPath, file.NewPath, pair.Old, pair.New))
}

func setEncodings(file *model.File, before, after textenc.Text) {
	file.Encoding = cmp.Or(after.Encoding, before.Encoding)
	if hasBothSides(file) && before.Encoding != after.Encoding {
		file.OldEncoding, file.Encoding = cmp.Or(before.Encoding, "utf-8"), cmp.Or(after.Encoding, "utf-8")
	}
}

func hasBothSides(file *model.File) bool { return file.OldPath != "" && file.NewPath != "" }

func isLinkOrSubmodule(file *model.File) bool {
	is := func(mode model.Mode) bool { return mode == model.ModeSymlink || mode == model.ModeSubmodule }
	return is(file.OldMode) || is(file.NewMode)
}
