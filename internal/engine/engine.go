// Package engine compares one pair of files. The pair goes one way through the steps:
//
//	load     load.go     the contents, within the limits, as text
//	lines    engine.go   their line diff
//	excerpt  parse.go    the statements near a change
//	parse    parse.go    a tree in normal form for each side
//	match    verdict.go  the change map of the trees
//	project  verdict.go  what changed on each changed line
//	check    check.go    whether the significant lines alone give the new tree
//	rows     rows.go     the verdict, written into hunks
//
// Where a step from excerpt on cannot be taken, byline.go gives the verdict.
package engine

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/realign"
	"github.com/siftdiff/siftdiff/internal/role"
	"github.com/siftdiff/siftdiff/internal/textenc"
	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// A Result is a compared file, with what the passes over many files need to know
// about it. The file has yet to be summarised.
type Result struct {
	model.File
	// Removed and Added are the lines that may have moved, in order.
	Removed, Added []Movable
	// SymbolDetails has an entry for each of File.Symbols.
	SymbolDetails []SymbolDetail
	// Weight estimates the bytes that it keeps alive at the default context.
	Weight int
}

// A SymbolDetail is what the passes need to know of a changed declaration.
type SymbolDetail struct {
	// Old and New are its lines, or zero where it is absent.
	Old, New model.Range
	// Body is set if it was added or removed.
	Body SymbolBody
}

// Compare compares a pair with options that are valid. Trouble with the file is
// reported in the result. Once ctx is done, the result has no meaning.
func Compare(ctx context.Context, pair model.Pair, opts Options) (r Result) {
	defer func() {
		if cause := recover(); cause != nil {
			r = Result{File: newFile(&pair)}
			r.refuse(internalError(cause))
			r.FallbackReason = model.FallbackInternalError
		}
	}()
	opts.Limits = opts.Limits.WithDefaults()
	err := load(ctx, &pair, opts.Limits)
	r.File, r.Weight = newFile(&pair), len(pair.Old)+len(pair.New)
	r.Label = labelOf(&r.File, &pair)
	opts, attributeErr := opts.forPair(&pair)
	switch {
	case err != nil:
		r.refuse(err)
	case pair.Binary:
		r.fallBack(errBinary)
	case pair.Hunks != nil:
		r.takeHunks(&pair, opts)
	case bytes.Equal(pair.Old, pair.New) && !pair.OldMode.Retyped(pair.NewMode):
		// Nothing is left to compare, so nothing falls back.
		r.Language = lang.BaseOf(texts{}.languageOf(r.Path(), pair.Language, nil, opts))
	default:
		r.compareContents(ctx, &pair, opts)
	}
	if attributeErr != nil && r.Fallback != "" {
		r.Fallback += "; " + attributeErr.Error()
	}
	for i := range r.Hunks {
		r.Hunks[i].Context, r.Hunks[i].FunctionContext = opts.Context, opts.FunctionContext
	}
	return r
}

var errBinary error = &fallback.Error{Reason: model.FallbackBinary, Text: "binary file"}

func internalError(cause any) error { return fmt.Errorf("internal error: %v", cause) }

func (r *Result) fallBack(why error) {
	r.Fallback, r.FallbackReason = why.Error(), fallback.ReasonOf(why)
}

func (r *Result) refuse(err error) {
	r.Error = err.Error()
	r.fallBack(fallback.New(model.FallbackNotCompared, "not compared: "+r.Error))
}

const bytesPerRow = 300

func (r *Result) takeHunks(pair *model.Pair, opts Options) {
	r.fallBack(fallback.New(model.FallbackPatchOnly, cmp.Or(pair.Fallback, "only the patch is at hand")))
	for _, hunk := range pair.Hunks {
		hunk.Lines = slices.Clone(hunk.Lines)
		for i := range hunk.Lines {
			hunk.Lines[i].Repeats = nil // Hunks from another diff name that diff's repeats.
		}
		r.Hunks = append(r.Hunks, hunk)
		r.Weight += bytesPerRow * len(hunk.Lines)
	}
	judgeByLine(&r.File, opts)
	r.listMovableByLine(nil, opts)
}

// texts are both versions, as lines with their endings, and their line diff.
type texts struct {
	before, after []string
	contents      [2]string
	blocks        []linediff.Block
	// plain is the shortest line diff, from which blocks may depart.
	plain []linediff.Block
	// isPinned says that the caller decides which lines are unchanged.
	isPinned bool
}

func (r *Result) compareContents(ctx context.Context, pair *model.Pair, opts Options) {
	opts.textMemory.await(ctx, bytesPerTextByte*int64(len(pair.Old)+len(pair.New)))
	oldText, newText := textenc.Decode(pair.Old), textenc.Decode(pair.New)
	holdsBinary := oldText.Binary || newText.Binary
	r.Binary = holdsBinary || (pair.NoDiff && !opts.Text)
	hunksLoseBytes := r.Binary || oldText.Encoding != "" || newText.Encoding != ""
	if opts.KeepBinary && hunksLoseBytes {
		r.Content = &model.Content{Old: pair.Old, New: pair.New}
	}
	if r.Binary {
		if r.fallBack(errBinary); !holdsBinary {
			r.Fallback = "marked as binary in .gitattributes"
		}
		return
	}
	setEncodings(&r.File, oldText, newText)
	r.Collapsed = role.Collapses(&r.File, oldText.Content, newText.Content)

	t := texts{before: linediff.Split(oldText.Content), after: linediff.Split(newText.Content), contents: [2]string{oldText.Content, newText.Content}}
	script := linediff.Lines(t.before, t.after, linediff.Options{Pins: pair.Pins, Done: ctx.Done()})
	if ctx.Err() != nil {
		return
	}
	t.blocks, r.Approximate = script.Blocks, script.Approximate
	if pair.OldMode.Retyped(pair.NewMode) && len(t.blocks) == 0 && len(t.before) > 0 {
		// A file became a link, or the reverse: the same bytes mean something else.
		t.blocks = []linediff.Block{{OldEnd: len(t.before), NewEnd: len(t.after)}}
	}
	t.plain, t.isPinned = t.blocks, len(pair.Pins) > 0
	if !t.isPinned && !script.Approximate && opts.ignoredKinds() != 0 {
		t.blocks = realign.LookAlikes(t.before, t.after, t.blocks)
	}
	// The weight decides between which files moves are found, so it must not follow the context.
	for _, extent := range linediff.Hunks(t.blocks, len(t.before), defaultContext) {
		r.Weight += bytesPerRow * rowsIn(extent)
	}

	language, err := chooseLanguage(ctx, &r.File, pair, t, opts)
	if err == nil {
		var judged Result
		if judged, err = judgeBySyntax(ctx, *r, language, t, opts); err == nil {
			*r = judged
			return
		}
	}
	r.fallBack(err)
	r.Hunks, r.PlainHunks = buildHunks(t.extents(opts, nil), t), t.plainHunks()
	judgeByLine(&r.File, opts)
	r.listMovableByLine(t.before, opts)
}
