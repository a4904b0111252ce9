package engine

import (
	"encoding/binary"
	"math"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/align"
	"github.com/siftdiff/siftdiff/internal/lineno"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Form is one line's part of the normalised tree, written out so that it outlives
// the tree. It holds the tokens' own texts, not hashes, so no two can be made to collide.
type Form struct {
	// Tree has the line's tokens with their kinds, the lists that open and close
	// around them, and the layout that the language reads. The trees of consecutive
	// lines add up to the same text however the code is wrapped.
	Tree string
	// Comments has the line's comments or, if it has no token, all that it holds.
	Comments string
	// Tokens are the places of its tokens and comments. A very long line has none.
	Tokens []TokenPlace
	// Size counts the tokens in Tree, and Depth is that of the first.
	Size, Depth int32
	// Header is the line of the new file under which the line stands,
	// 0 at the top level, or [UnknownHeader].
	Header lineno.Number

	coreStart, coreEnd int32
}

// A TokenPlace is a run of bytes in [Movable.Text].
type TokenPlace struct{ Start, End uint16 }

// Lead is the part of Tree before the first token. Like Trail, it depends on the lines around.
func (f *Form) Lead() string { return f.Tree[:f.coreStart] }

// Core is the part of Tree from the first token to the last.
func (f *Form) Core() string { return f.Tree[f.coreStart:f.coreEnd] }

// Trail is the part of Tree after the last token. It includes a comma that ends the line.
func (f *Form) Trail() string { return f.Tree[f.coreEnd:] }

// The tags that start each item of a form.
const (
	tagOpen byte = iota
	tagClose
	tagToken
	tagPiece // one line of a token that has several
	tagHash  // of all those lines
)

// A formWriter gives the forms of ascending lines of one side.
type formWriter struct {
	*align.Side
	rank   int32 // no atom before it reaches the next line
	trivia []syntax.Trivium

	headers headerFinder

	// hash is that of the text of hashed, the latest token of several lines.
	hashed *syntax.Atom
	hash   uint64

	kindCodes map[syntax.Kind]uint32
	tree      []byte
	places    []TokenPlace
	// The forms of many lines share these.
	keptForms  []Form
	keptPlaces []TokenPlace
	keptText   strings.Builder
	// written counts the bytes that the forms keep alive.
	written int
}

func newFormWriter(side *align.Side) *formWriter {
	return &formWriter{Side: side, trivia: side.Trivia, headers: headerFinder{Side: side}, kindCodes: map[syntax.Kind]uint32{}}
}

// atomsOn visits the atoms that have a part on a line, in source order.
func (w *formWriter) atomsOn(line lineno.Parsed, visit func(rank int32, atom *syntax.Atom)) {
	for ; w.rank < w.EndAtom(); w.rank++ {
		if atom := &w.Atoms[w.Nth(w.rank)]; atom.Class != syntax.ClassLayout && atom.LastLine >= line {
			break
		}
	}
	for rank := w.rank; rank < w.EndAtom(); rank++ {
		atom := &w.Atoms[w.Nth(rank)]
		if atom.Line > line {
			return
		}
		if atom.Class != syntax.ClassLayout {
			visit(rank, atom)
		}
	}
}

// holdsWord reports whether a line has a token that is more than punctuation.
func (w *formWriter) holdsWord(line lineno.Parsed) (found bool) {
	w.atomsOn(line, func(_ int32, atom *syntax.Atom) { found = found || HasWord(atom.Text) })
	return found
}

func (w *formWriter) formOf(line lineno.Parsed) *Form {
	form := Form{Header: w.headers.of(line)}
	w.tree, w.places = w.tree[:0], w.places[:0]
	var endBeforeComma int32
	w.atomsOn(line, func(rank int32, atom *syntax.Atom) {
		if atom.Line == line {
			w.writeOpened(w.Nth(rank))
		}
		if form.Size == 0 {
			form.coreStart, form.Depth = int32(len(w.tree)), int32(w.Nodes[atom.Node].Depth)
		}
		w.writeToken(atom, line)
		// A comma is a token between two elements, and optional after the last.
		if endBeforeComma = 0; atom.Text == "," {
			endBeforeComma = form.coreEnd
		}
		form.coreEnd, form.Size = int32(len(w.tree)), form.Size+1
		if atom.LastLine == line {
			w.writeUpToNextToken(rank)
		}
		w.notePlace(line, atom.Start, atom.End)
	})
	if endBeforeComma > 0 {
		form.coreEnd = endBeforeComma
	}
	treeEnd := len(w.tree)
	w.writeComments(line, form.Size == 0)
	all := w.keepText()
	form.Tree, form.Comments = all[:treeEnd], all[treeEnd:]
	if len(w.Excerpt.Lines[line]) <= math.MaxUint16 {
		form.Tokens = keep(&w.keptPlaces, w.places...)
	}
	w.written += len(all) + 4*len(form.Tokens)
	return &keep(&w.keptForms, form)[0]
}

// A shared array is twice as long as the one before, up to these lengths.
const (
	maxKeptItems = 512
	maxKeptText  = 32 << 10
)

// keep copies items into a shared array. When that is full it starts another, and moves nothing.
func keep[T any](shared *[]T, items ...T) []T {
	if cap(*shared)-len(*shared) < len(items) {
		*shared = make([]T, 0, max(min(2*cap(*shared), maxKeptItems), len(items)))
	}
	*shared = append(*shared, items...)
	return slices.Clip((*shared)[len(*shared)-len(items):])
}

func (w *formWriter) keepText() string {
	if size := w.keptText.Cap(); size-w.keptText.Len() < len(w.tree) {
		w.keptText.Reset()
		w.keptText.Grow(max(min(2*size, maxKeptText), len(w.tree)))
	}
	w.keptText.Write(w.tree)
	return w.keptText.String()[w.keptText.Len()-len(w.tree):]
}

func (w *formWriter) writeComments(line lineno.Parsed, withOptionalTokens bool) {
	for ; len(w.trivia) > 0 && w.trivia[0].Line <= line; w.trivia = w.trivia[1:] {
		t := &w.trivia[0]
		if t.Line < line {
			continue
		}
		w.notePlace(line, t.Start, t.End)
		if t.Class != syntax.ClassStyle || withOptionalTokens {
			w.tree = append(w.tree, byte(t.Class))
			w.writeText(w.Source[t.Start:t.End])
		}
	}
}

func (w *formWriter) notePlace(line lineno.Parsed, start, end uint32) {
	if span, exists := align.SpanOn(&w.Text, line, int(start), int(end)); exists {
		w.places = append(w.places, TokenPlace{uint16(span.Start), uint16(span.End)})
	}
}

func (w *formWriter) writeToken(atom *syntax.Atom, line lineno.Parsed) {
	if atom.Line == atom.LastLine {
		w.writeWhole(atom)
		return
	}
	piece := w.Source[max(int(atom.Start), w.LineStart(line)):min(int(atom.End), w.LineStart(line+1))]
	if atom.Class == syntax.ClassReflowed {
		// The text may be indented anew as a whole. Its normal spelling says whether that mattered.
		if piece = strings.TrimPrefix(strings.TrimRight(piece, "\r\n"), w.Indent(atom.Line)); atom.Line == line {
			w.writeWhole(atom)
		}
		// The first line vouches for the text. The hash only keeps an edited line from passing for moved.
		if w.hashed != atom {
			w.hashed, w.hash = atom, syntax.HashText(atom.Text)
		}
		w.tree = binary.LittleEndian.AppendUint64(append(w.tree, tagHash), w.hash)
	}
	w.writeKind(tagPiece, atom.Node)
	w.tree = append(w.tree, byte(atom.Class), atom.Edge())
	w.writeText(piece)
}

func (w *formWriter) writeWhole(atom *syntax.Atom) {
	w.writeKind(tagToken, atom.Node)
	w.tree = append(w.tree, byte(atom.Class), atom.Edge())
	w.writeText(atom.Text)
}

func (w *formWriter) writeText(text string) {
	w.tree = append(binary.AppendUvarint(w.tree, uint64(len(text))), text...)
}

// writeOpened writes the lists that start with an atom. In preorder they come right before it.
func (w *formWriter) writeOpened(atom int32) {
	for list := w.Atoms[atom].Node - 1; list > 0 && w.Nodes[list].First == atom; list-- {
		w.writeKind(tagOpen, list)
	}
}

// writeUpToNextToken writes the lists that end with an atom, and the layout that follows it.
func (w *formWriter) writeUpToNextToken(rank int32) {
	for {
		node := w.Atoms[w.Nth(rank)].Node
		for list := w.Nodes[node].Parent; list > 0 && w.Nodes[list].Next == node+1; list = w.Nodes[list].Parent {
			w.writeKind(tagClose, list)
		}
		rank++
		next := &w.Atoms[w.Nth(rank)]
		if next.Class != syntax.ClassLayout {
			return
		}
		if !next.IsSeam() {
			w.writeWhole(next)
		}
	}
}

// writeKind goes by the kind's name, so that code can move between related grammars, as from .ts to .tsx.
func (w *formWriter) writeKind(tag byte, node int32) {
	kind := w.Nodes[node].Kind
	code, isKnown := w.kindCodes[kind]
	if !isKnown {
		code = uint32(kind)
		if name := w.KindName(node); name != "" {
			code = uint32(syntax.HashText(name))
		}
		w.kindCodes[kind] = code
	}
	w.tree = binary.LittleEndian.AppendUint32(append(w.tree, tag), code)
}
