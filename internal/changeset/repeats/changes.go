package repeats

import (
	"slices"

	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

const (
	// A pair with more changes than this was rewritten.
	maxChanges = 16
	// maxSearchTokens bounds the search between the first and the last change of a line.
	maxSearchTokens = 400
)

// A pair is a removed line and the added line that took its place.
type pair struct {
	before, after *model.Line
	// changes are in order, and the text between them is the same on both sides.
	changes []change
}

// A change is a run of bytes in each line of a pair. One of the two may be empty.
type change struct {
	old, new model.Span
	// edit is the edit that stands for it, once one is chosen.
	edit *edit
}

// A replacement is a text, and the text that took its place.
type replacement struct{ old, new string }

func (p *pair) textOf(c change) replacement {
	return replacement{p.before.Text[c.old.Start:c.old.End], p.after.Text[c.new.Start:c.new.End]}
}

// through returns the change that reaches from c to the end of a later one.
func (c change) through(last change) change {
	c.old.End, c.new.End = last.old.End, last.new.End
	return c
}

// A comparer finds the changes between two lines, and keeps its buffers for the next two.
type comparer struct{ old, new []string }

// compare returns nil for lines that are equal, or differ in too much.
func (c *comparer) compare(before, after string) []change {
	head, tail := commonEnds(before, after)
	c.old = slices.AppendSeq(c.old[:0], tokens(before[head:len(before)-tail]))
	c.new = slices.AppendSeq(c.new[:0], tokens(after[head:len(after)-tail]))
	blocks := differences(c.old, c.new)
	if len(blocks) == 0 || len(blocks) > maxChanges {
		return nil
	}
	changes := make([]change, len(blocks))
	oldCursor, newCursor := cursor{tokens: c.old, offset: head}, cursor{tokens: c.new, offset: head}
	for i, b := range blocks {
		changes[i] = change{old: oldCursor.span(b.OldStart, b.OldEnd), new: newCursor.span(b.NewStart, b.NewEnd)}
	}
	return changes
}

// commonEnds counts the bytes of the whole tokens with which both lines begin and end.
func commonEnds(a, b string) (head, tail int) {
	shorter := min(len(a), len(b))
	for head < shorter && a[head] == b[head] {
		head++
	}
	for !isBoundary(a, head) || !isBoundary(b, head) {
		head--
	}
	for head+tail < shorter && a[len(a)-1-tail] == b[len(b)-1-tail] {
		tail++
	}
	for !isBoundary(a, len(a)-tail) || !isBoundary(b, len(b)-tail) {
		tail--
	}
	return head, tail
}

func differences(before, after []string) []linediff.Block {
	if blocks, ok := wordForWord(before, after); ok {
		return blocks
	}
	if len(before) == 0 || len(after) == 0 {
		return []linediff.Block{{OldEnd: len(before), NewEnd: len(after)}}
	}
	if len(before)+len(after) > maxSearchTokens {
		return nil
	}
	return linediff.Values(before, after).Blocks
}

// wordForWord compares lines in which only words were replaced. A search could
// be misled there by a new name that the line had already.
func wordForWord(before, after []string) (blocks []linediff.Block, ok bool) {
	if len(before) != len(after) {
		return nil, false
	}
	for i := range before {
		if before[i] == after[i] {
			continue
		}
		if !isWord(before[i]) || !isWord(after[i]) {
			return nil, false
		}
		blocks = append(blocks, linediff.Block{OldStart: i, OldEnd: i + 1, NewStart: i, NewEnd: i + 1})
	}
	return blocks, true
}

// A cursor turns ascending indexes of tokens into offsets in their line.
type cursor struct {
	tokens        []string
	index, offset int
}

func (c *cursor) span(start, end int) model.Span {
	return model.Span{Start: c.advance(start), End: c.advance(end)}
}

func (c *cursor) advance(to int) int {
	for ; c.index < to; c.index++ {
		c.offset += len(c.tokens[c.index])
	}
	return c.offset
}

// isChance reports whether a line of mere punctuation took the place of one with words,
// or the reverse. From "}," to "state," is a removed and an added line, not an edit.
func (p *pair) isChance() bool {
	first := p.textOf(p.changes[0])
	isReplaced := first.old != "" && first.new != ""
	return isReplaced && hasToken(p.before.Text, isWord) != hasToken(p.after.Text, isWord)
}

// joinBrackets makes one change of those that open and close a bracket, as from "T" to "List<T>".
func (p *pair) joinBrackets() {
	if len(p.changes) < 2 {
		return
	}
	opened := make([]int, len(p.changes))
	for i, c := range p.changes {
		text := p.textOf(c)
		opened[i] = depth(text.new) - depth(text.old)
	}
	joined := p.changes[:0]
	for first := 0; first < len(opened); {
		last, sum := first, opened[first]
		for sum != 0 && last+1 < len(opened) {
			last++
			sum += opened[last]
		}
		if sum != 0 {
			last = first // It is closed on another line, or is a comparison.
		}
		joined, first = append(joined, p.changes[first].through(p.changes[last])), last+1
	}
	p.changes = joined
}

// depth counts the brackets that text opens, less those that it closes.
func depth(text string) (n int) {
	for token := range tokens(text) {
		switch token {
		case "(", "[", "{", "<":
			n++
		case ")", "]", "}", ">":
			n--
		}
	}
	return n
}
