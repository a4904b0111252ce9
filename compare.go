package siftdiff

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/linediff"
)

// Compare compares one file. Equal contents give a File without hunks. It fails
// only for bad options or a cancelled context: trouble with the file itself is
// reported in [File.Fallback] or [File.Error].
func Compare(ctx context.Context, pair Pair, opts Options) (File, error) {
	if err := opts.Validate(); err != nil {
		return File{}, err
	}
	file := compare(ctx, pair, opts)
	if err := ctx.Err(); err != nil {
		return File{}, err
	}
	return file, nil
}

func compare(ctx context.Context, pair Pair, opts Options) File {
	opts.Limits = opts.Limits.WithDefaults()
	err := load(ctx, &pair, opts.Limits)
	file := pair.describe()
	switch {
	case err != nil:
		file.Error, file.Fallback = err.Error(), "not compared: "+err.Error()
	case pair.Binary:
		file.Fallback = "binary file"
	case pair.Hunks != nil:
		file.Fallback = cmp.Or(pair.Fallback, "only the patch is at hand")
		for _, hunk := range pair.Hunks {
			hunk.Lines = slices.Clone(hunk.Lines)
			file.Hunks = append(file.Hunks, hunk)
		}
		flagAsText(file.Hunks)
	case !bytes.Equal(pair.Old, pair.New):
		compareContents(&file, &pair, opts)
	}
	file.Summarize()
	return file
}

func load(ctx context.Context, pair *Pair, limits Limits) error {
	if pair.Load != nil {
		if err := pair.Load(ctx, pair); err != nil {
			return err
		}
	}
	if size := max(len(pair.Old), len(pair.New)); size > limits.MaxFileBytes {
		return &TooLargeError{Size: int64(size), Limit: limits.MaxFileBytes}
	}
	return nil
}

// A TooLargeError refuses a file past [Limits.MaxFileBytes]. A [Pair.Load] that
// knows the size beforehand returns it without reading the file.
type TooLargeError struct {
	Size  int64
	Limit int
}

func (e *TooLargeError) Error() string {
	return fmt.Sprintf("file of %d bytes is over the limit of %d", e.Size, e.Limit)
}

func compareContents(file *File, pair *Pair, opts Options) {
	oldText, newText := decode(pair.Old), decode(pair.New)
	file.Binary = oldText.binary || newText.binary
	if opts.KeepBinary && (file.Binary || oldText.encoding != "" || newText.encoding != "") {
		file.Content = &Content{Old: pair.Old, New: pair.New}
	}
	if file.Binary {
		file.Fallback = "binary file"
		return
	}
	file.setEncodings(oldText, newText)
	before, after := linediff.Split(oldText.content), linediff.Split(newText.content)
	script := linediff.Lines(before, after, linediff.Options{Pins: pair.Pins})
	file.Approximate = script.Approximate
	file.Fallback = "no grammar for this file type"
	for _, extent := range linediff.Hunks(script.Blocks, len(before), opts.contextLines()) {
		file.Hunks = append(file.Hunks, buildHunk(extent, before, after))
	}
	flagAsText(file.Hunks)
}
