package project

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A Side is the verdict on one version of the file. Lines count from 0.
type Side struct {
	excerpt excerpt
	lines   []Line
	// Scopes are the declarations, in source order.
	Scopes []Scope
}

// A Scope is a declaration and its lines.
type Scope struct {
	Name, Kind          string
	Callable, IsData    bool
	FirstLine, LastLine int
	NameLine            int
	parent              int
}

// A Coloured is a part of a line and its colour.
type Coloured struct {
	syntax.Extent
	Colour syntax.Colour
}

// Line returns the verdict on a line of the file.
func (s *Side) Line(line int) *Line {
	at, parsed := s.excerpt.excerptLine(line)
	if !parsed {
		at = len(s.lines) - 1 // the end of the file, which is as unchanged
	}
	return &s.lines[at]
}

// ScopeAt returns the innermost declaration around the lines that passes the test, or nil.
func (s *Side) ScopeAt(first, last int, test func(*Scope) bool) *Scope {
	at := sort.Search(len(s.Scopes), func(i int) bool { return s.Scopes[i].FirstLine > first }) - 1
	for ; at >= 0; at = s.Scopes[at].parent {
		if scope := &s.Scopes[at]; scope.LastLine >= last && test(scope) {
			return scope
		}
	}
	return nil
}

// finish copies what callers need out of the tree, which is about to be released.
func (s *side) finish() Side {
	s.describeAtoms()
	for i := range s.raw {
		if line := &s.lines[i]; line.block != none {
			line.Kinds = cmp.Or(line.Kinds, Format)
			if line.Counterpart != none {
				if strings.HasSuffix(s.raw[i], "\r\n") != strings.HasSuffix(s.other.raw[line.Counterpart], "\r\n") {
					line.Kinds |= Format
				}
				line.Counterpart = int32(s.other.fileLine(int(line.Counterpart)))
			}
			if !s.significant(int32(i)) {
				line.Spans = line.noiseSpans
			}
			line.Spans = mergeSpans(s.raw[i], line.Spans)
		}
	}
	if s.p.Colours {
		s.colour()
	}
	scopes := make([]Scope, len(s.Symbols))
	for i := range s.Symbols {
		symbol := &s.Symbols[i]
		last := s.Atoms[s.nth(max(s.rankFrom(symbol.End)-1, 0))].LastLine
		scopes[i] = Scope{
			Name: symbol.Name, Kind: symbol.Kind, Callable: symbol.Callable(), IsData: symbol.IsData(), parent: int(symbol.Parent),
			FirstLine: s.fileLine(s.LineOf(symbol.Start)), NameLine: s.fileLine(s.LineOf(symbol.NameStart)), LastLine: s.fileLine(int(last)),
		}
	}
	return Side{excerpt: s.excerpt, lines: s.lines, Scopes: scopes}
}

// describeAtoms gives changed lines their counterparts, and significant ones their prints.
func (s *side) describeAtoms() {
	var prints []uint32
	add := func(line int32, text string) {
		if s.significant(line) {
			// A line's prints are consecutive, so all lines share a few arrays.
			own := len(s.lines[line].Prints)
			prints = append(prints, uint32(syntax.Mix(syntax.HashText(text), 0)>>32))
			s.lines[line].Prints = slices.Clip(prints[len(prints)-own-1:])
		}
	}
	trivia := s.Trivia
	for rank := range s.Atoms {
		i := s.nth(rank)
		atom := &s.Atoms[i]
		for ; len(trivia) > 0 && trivia[0].Start < atom.Start; trivia = trivia[1:] {
			if trivia[0].Class != syntax.ClassStyle {
				add(trivia[0].Line, s.Source[trivia[0].Start:trivia[0].End])
			}
		}
		if atom.Class == syntax.ClassLayout || rank == len(s.Atoms)-1 {
			continue
		}
		if line := &s.lines[atom.Line]; line.block != none {
			if partner := s.partner[i]; line.Counterpart == none && partner != none && !line.displaced {
				line.Counterpart = s.other.Atoms[partner].Line
			}
			if len(line.Prints) == 0 && s.significant(atom.Line) {
				line.Nesting = s.nesting(atom.Node)
			}
		}
		if atom.Line == atom.LastLine {
			add(atom.Line, atom.Text)
			continue
		}
		for line := atom.Line; line <= atom.LastLine; line++ {
			add(line, s.Source[max(int(atom.Start), s.LineStart(int(line))):min(int(atom.End), s.LineStart(int(line)+1))])
		}
	}
}

func (s *side) nesting(node int32) (depth int16) {
	for ; len(s.Language.Indented) > 0 && node > 0; node = s.Nodes[node].Parent {
		if s.Nodes[node].Flags&syntax.IsIndented != 0 {
			depth++
		}
	}
	return depth
}

// mergeSpans joins spans that overlap or have only spaces between them.
func mergeSpans(text string, spans []syntax.Extent) []syntax.Extent {
	slices.SortFunc(spans, func(a, b syntax.Extent) int { return a.Start - b.Start })
	merged := spans[:0]
	for _, span := range spans {
		last := len(merged) - 1
		if last >= 0 && (span.Start <= merged[last].End || strings.TrimLeft(text[merged[last].End:span.Start], " ") == "") {
			merged[last].End = max(merged[last].End, span.End)
		} else {
			merged = append(merged, span)
		}
	}
	return merged
}

func (s *side) colour() {
	paint := func(start, end uint32, first, last int32, colour syntax.Colour) {
		for line := first; line <= last && colour != syntax.ColourNone && int(line) < len(s.raw); line++ {
			if span := s.clip(int(start), int(end), line); span.End > span.Start {
				s.lines[line].Colours = append(s.lines[line].Colours, Coloured{span, colour})
			}
		}
	}
	trivia := s.Trivia
	for rank := range s.Atoms {
		atom := &s.Atoms[s.nth(rank)]
		for ; len(trivia) > 0 && trivia[0].Start < atom.Start; trivia = trivia[1:] {
			if t := trivia[0]; t.Class != syntax.ClassStyle {
				paint(t.Start, t.End, t.Line, t.Line, syntax.ColourComment)
			}
		}
		paint(atom.Start, atom.End, atom.Line, atom.LastLine, atom.Colour)
	}
}
