package syntax

import (
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lineno"
)

// graft copies the tree of a part into the file's, with the file's offsets and lines.
func (b *builder) graft(p *part, inner *Tree) {
	for _, language := range append(inner.embedded, inner.Language) {
		if !slices.Contains(b.embedded, language) {
			b.embedded = append(b.embedded, language)
		}
	}
	b.seams += len(inner.Seams)
	b.graftNodes(p, inner)
	b.graftDoubts(p, inner)
	if !p.isFragment() {
		b.graftSymbols(p, inner)
	}
	if p.Pieces != nil {
		b.graftMargins(p, inner)
	}
}

func (b *builder) graftNodes(p *part, inner *Tree) {
	var listEnds []int
	atoms, isFirst := inner.Atoms, true
	for index, node := range inner.Nodes {
		for ; len(listEnds) > 0 && listEnds[len(listEnds)-1] == index; listEnds = listEnds[:len(listEnds)-1] {
			b.close()
		}
		if node.Flags&IsUnordered != 0 {
			b.lists[len(b.lists)-1].hasUnordered = true
		}
		kind := node.Kind.in(inner.Language)
		if node.Flags&IsAtom == 0 {
			if p.isFragment() {
				node.Flags &^= IsContainer
			}
			b.open(kind, node.Flags)
			listEnds = append(listEnds, index+int(node.Next))
			continue
		}
		atom := atoms[0]
		atoms = atoms[1:]
		for _, trivium := range inner.Trivia[atom.TriviaStart:atom.TriviaEnd] {
			b.graftTrivium(p, inner, trivium)
		}
		if node.Kind != kindEnd && p.holds(&atom) {
			b.graftAtom(p, kind, node.Flags, atom, isFirst)
			isFirst = false
		}
	}
	for range listEnds {
		b.close()
	}
}

// holds is false for the atoms of Before and After.
func (p *part) holds(atom *Atom) bool {
	if atom.Class == ClassLayout {
		return !p.isFragment() || (int(atom.End) >= p.own.Start && int(atom.Start) <= p.own.End)
	}
	return int(atom.End) > p.own.Start && int(atom.Start) < p.own.End
}

func (b *builder) graftAtom(p *part, kind Kind, flags NodeFlags, atom Atom, isFirst bool) {
	start, end := p.inFile(int(atom.Start), int(atom.End))
	b.openPending()
	if atom.Class == ClassLayout {
		b.layout(atom.Text, start, end)
		return
	}
	b.looseAtom(kind, flags, atom, start, end)
	if !isFirst {
		b.Atoms[len(b.Atoms)-1].Apart = atom.Apart // The file's own layout between two pieces means nothing.
	}
}

func (b *builder) graftTrivium(p *part, inner *Tree, trivium Trivium) {
	start, end := p.inFile(int(trivium.Start), int(trivium.End))
	added := len(b.Trivia)
	b.trivia(start, end, trivium.Class)
	if trivium.FirstLine == trivium.LastLine {
		return
	}
	first, last := b.linesInFile(p, inner.LineStart(trivium.FirstLine), inner.LineStart(trivium.LastLine+1))
	for i := added; i < len(b.Trivia); i++ {
		b.Trivia[i].FirstLine, b.Trivia[i].LastLine = first, last
	}
}

func (b *builder) graftDoubts(p *part, inner *Tree) {
	startOf := func(line lineno.Parsed) int { return inner.LineStart(min(line, inner.Lines())) }
	for _, doubt := range inner.Doubts {
		doubt.FirstLine, doubt.LastLine = b.linesInFile(p, startOf(doubt.FirstLine), startOf(doubt.LastLine+1))
		doubt.CauseLine, _ = b.linesInFile(p, startOf(doubt.CauseLine), startOf(doubt.CauseLine))
		doubt.PartStart, _ = b.linesInFile(p, startOf(doubt.PartStart), startOf(doubt.PartStart))
		b.Doubts = append(b.Doubts, doubt)
	}
}

func (b *builder) graftSymbols(p *part, inner *Tree) {
	b.passOthers(p.place.Start)
	base := int32(len(b.Symbols))
	startInFile := func(offset int) int {
		start, _ := p.inFile(offset, offset)
		return start
	}
	for _, symbol := range inner.Symbols {
		symbol.Start, symbol.End = p.inFile(symbol.Start, symbol.End)
		symbol.NameStart, symbol.BodyStart = startInFile(symbol.NameStart), min(startInFile(symbol.BodyStart), symbol.End)
		if symbol.ValueStart > 0 {
			symbol.ValueStart = startInFile(symbol.ValueStart)
		}
		if symbol.Parent < 0 {
			symbol.Parent = b.symbol.index
		} else {
			symbol.Parent += base
		}
		b.Symbols = append(b.Symbols, symbol)
	}
}

// A margin is the indentation of a line as the language inside it reads it.
type margin struct {
	indent    string
	textStart int
}

// graftMargins lets `    "  pay()\n",` in a notebook count as indented by two.
func (b *builder) graftMargins(p *part, inner *Tree) {
	if b.margins == nil {
		b.margins = map[lineno.Parsed]margin{}
	}
	for line := range inner.Lines() {
		textStart, _ := p.inFile(inner.TextStart(line), inner.TextStart(line))
		fileLine := b.lineAt(textStart)
		if _, isKnown := b.margins[fileLine]; !isKnown {
			b.margins[fileLine] = margin{inner.Indent(line), textStart}
		}
	}
}

// Indent is the white space that starts a line.
func (t *Tree) Indent(line lineno.Parsed) string {
	if inner, exists := t.margins[line]; exists {
		return inner.indent
	}
	text := t.Line(line)
	return text[:len(text)-len(strings.TrimLeft(text, " \t"))]
}

// TextStart is the offset at which a line's indentation ends.
func (t *Tree) TextStart(line lineno.Parsed) int {
	if inner, exists := t.margins[line]; exists {
		return inner.textStart
	}
	return t.LineStart(line) + len(t.Indent(line))
}

// A Kind is the number of a grammar's symbol. For a node of an embedded language, its upper half tells which.
type Kind uint32

const symbolBits = 16

func (k Kind) symbol() int { return int(k & (1<<symbolBits - 1)) }

func (k Kind) tag() Kind { return k >> symbolBits }

// in marks a kind as that of a language, unless it is from one that is embedded deeper.
func (k Kind) in(language *Language) Kind {
	if k.tag() != 0 {
		return k
	}
	return k | language.grammar().tag<<symbolBits
}

// tagOf goes by the name alone, so that it is the same in every tree and every run. It is never 0.
func tagOf(language string) Kind { return Kind(HashText(language)%(1<<symbolBits-1)) + 1 }

// LanguageOf is the language that a node is in: the file's own, or an embedded one.
func (t *Tree) LanguageOf(node int32) *Language {
	for _, language := range t.embedded {
		if language.grammar().tag == t.Nodes[node].Kind.tag() {
			return language
		}
	}
	return t.Language
}

// GroupsByIndentation reports whether indentation gives the extent of a block in any language of the file.
func (t *Tree) GroupsByIndentation() bool {
	hasBlocks := func(language *Language) bool { return len(language.Indented) > 0 }
	return hasBlocks(t.Language) || slices.ContainsFunc(t.embedded, hasBlocks)
}
