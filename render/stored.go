package render

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/model"
)

// CheckStored reports what the format needs that a diff read with [model.ReadDiff] lacks.
// Only a [Patch] can lack anything. The views merely go without syntax colours, and
// no format can show more context than was stored.
func (f Format) CheckStored(diff *model.Diff) error {
	for i := range diff.Files {
		if file := &diff.Files[i]; f == Patch && file.Significant && file.Error == "" {
			if lacks := lacksForPatch(file); lacks != "" {
				return fmt.Errorf("%s: a patch needs %s, which the stored diff lacks; compare again with the format patch", file.Path(), lacks)
			}
		}
	}
	return nil
}

func lacksForPatch(file *model.File) string {
	if (file.Binary && file.Similarity != 100) || ((file.Encoding != "" || file.OldEncoding != "") && len(file.Hunks) > 0) {
		return "the file's bytes"
	}
	for _, hunk := range patchHunks(file) {
		if slices.ContainsFunc(hunk.Lines, func(line model.Line) bool { return strings.ContainsRune(line.Text, utf8.RuneError) }) {
			return "bytes that may not be UTF-8"
		}
	}
	isWholeFile := file.Status == model.StatusAdded || file.Status == model.StatusDeleted
	if !isWholeFile && slices.ContainsFunc(file.Hunks, func(hunk model.Hunk) bool { return hunk.Context == model.NoContext }) {
		return "a line of context"
	}
	return ""
}
