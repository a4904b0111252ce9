package siftdiff

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/internal/label"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/textenc"
	"github.com/siftdiff/siftdiff/linediff"
)

// EngineVersion changes whenever the same input may get another verdict. Caches key on it.
const EngineVersion = 1

// Compare compares one file. Equal contents give a File without hunks. It fails
// only for bad options or a cancelled context: trouble with the file itself is
// reported in [File.Fallback] or [File.Error].
func Compare(ctx context.Context, pair Pair, opts Options) (File, error) {
	if err := opts.Validate(); err != nil {
		return File{}, err
	}
	files := []comparison{compare(ctx, pair, opts)}
	if err := ctx.Err(); err != nil {
		return File{}, err
	}
	markMoves(files)
	return files[0].File, nil
}

func compare(ctx context.Context, pair Pair, opts Options) (c comparison) {
	defer func() {
		if cause := recover(); cause != nil {
			c = comparison{File: startFile(&pair)}
			c.refuse(fmt.Errorf("internal error: %v", cause))
		}
	}()
	opts.Limits = opts.Limits.WithDefaults()
	err := load(ctx, &pair, opts.Limits)
	c.File = startFile(&pair)
	// A replay is the author's own work, so a marker in it proves nothing.
	if c.Label == "" && !pair.OldIsReplay {
		oldPath := c.OldPath
		if c.Status == StatusCopied {
			oldPath = "" // A copy is a new file, whatever it was made from.
		}
		c.Label = Label(label.Of(oldPath, c.NewPath, pair.Old, pair.New))
	}
	switch {
	case err != nil:
		c.refuse(err)
	case pair.Binary:
		c.Fallback = "binary file"
	case pair.Hunks != nil:
		c.Fallback = cmp.Or(pair.Fallback, "only the patch is at hand")
		for _, hunk := range pair.Hunks {
			hunk.Lines = slices.Clone(hunk.Lines)
			c.Hunks = append(c.Hunks, hunk)
		}
		c.judgeByLine(opts)
	case bytes.Equal(pair.Old, pair.New) && !pair.OldMode.Retyped(pair.NewMode):
		// Nothing is left to compare, so nothing falls back.
		c.Language = cmp.Or(opts.Language, lang.Detect(c.Path(), ""))
	default:
		c.compareContents(ctx, &pair, opts)
	}
	const bytesPerRow = 300
	c.heldBytes = len(pair.Old) + len(pair.New)
	for _, hunk := range c.Hunks {
		c.heldBytes += bytesPerRow * len(hunk.Lines)
	}
	return c
}

func (f *comparison) refuse(err error) {
	f.Error, f.Fallback = err.Error(), "not compared: "+err.Error()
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
	for _, content := range [][]byte{pair.Old, pair.New} {
		if len(content) > limits.MaxLines && bytes.Count(content, []byte("\n")) > limits.MaxLines {
			return fmt.Errorf("file is over the limit of %d lines", limits.MaxLines)
		}
	}
	return nil
}

func (c *comparison) compareContents(ctx context.Context, pair *Pair, opts Options) {
	oldText, newText := textenc.Decode(pair.Old), textenc.Decode(pair.New)
	c.Binary = oldText.Binary || newText.Binary
	if opts.KeepBinary && (c.Binary || oldText.Encoding != "" || newText.Encoding != "") {
		c.Content = &Content{Old: pair.Old, New: pair.New}
	}
	if c.Binary {
		c.Fallback = "binary file"
		return
	}
	c.setEncodings(oldText, newText)
	before, after := linediff.Split(oldText.Content), linediff.Split(newText.Content)
	script := linediff.Lines(before, after, linediff.Options{Pins: pair.Pins, Done: ctx.Done()})
	if ctx.Err() != nil {
		return
	}
	if pair.OldMode.Retyped(pair.NewMode) && len(script.Blocks) == 0 && len(before) > 0 {
		// A file became a link, or the reverse: the same bytes mean something else.
		script.Blocks = []linediff.Block{{OldEnd: len(before), NewEnd: len(after)}}
	}
	c.Approximate = script.Approximate
	verdict, err := judge(ctx, &c.File, before, after, script.Blocks, opts)

	extents := linediff.Hunks(script.Blocks, len(before), contextLines(opts))
	if err == nil && opts.FunctionContext {
		extents = linediff.HunksAround(script.Blocks, len(before), func(b linediff.Block) (int, int) { return functionContext(b, verdict, opts) })
	}
	for _, extent := range extents {
		c.Hunks = append(c.Hunks, buildHunk(extent, before, after))
	}
	if err != nil {
		c.Fallback = err.Error()
		c.judgeByLine(opts)
		return
	}
	c.Engine, c.Fallback = EngineAST, verdict.Fallback
	a := annotator{comparison: c, verdict: verdict, ignored: ignoredKinds(opts), block: -1}
	for i := range c.Hunks {
		a.annotate(&c.Hunks[i])
	}
	c.listSymbols(verdict)
}

func (f *comparison) setEncodings(before, after textenc.Text) {
	f.Encoding = cmp.Or(after.Encoding, before.Encoding)
	if f.OldPath != "" && f.NewPath != "" && before.Encoding != after.Encoding {
		f.OldEncoding, f.Encoding = cmp.Or(before.Encoding, "utf-8"), cmp.Or(after.Encoding, "utf-8")
	}
}
