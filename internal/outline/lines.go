package outline

import "strings"

// An indentedLine is one that later lines may be indented under.
type indentedLine struct{ offset, width int }

// beginLine looks at the first token of a line, and marks the seam above it if there is one.
func (s *Scanner) beginLine() {
	indent := s.Source[strings.LastIndexByte(s.Source[:s.At], '\n')+1 : s.At]
	seam, list := Seam{indent: int16(len(indent)), under: s.indentUnder(len(indent))}, s.Innermost()
	var isSeam bool
	switch {
	case list.Kind == 0 && s.topLevel != nil:
		list.Offset, isSeam = s.topLevel(s, indent)
	case s.dialect.CutsLastStatements && s.closesStatements(list):
		s.mark(s.seamAt, list.statements)
	case s.Last == ',':
		seam.comma = true
		holdsElements := list.Kind == '{' || list.Kind == '[' || (list.Kind == '(' && s.dialect.CutsArguments)
		isSeam = holdsElements && startsElement(s.Source[s.At])
	case list.Kind == 0 || list.Kind == '{' || list.Kind == Block:
		isSeam = s.dialect.BetweenStatements != nil && s.dialect.BetweenStatements(s)
	}
	isFirstToken, pinsOrder := s.LastEnd == 0, s.continuesUnordered(isSeam)
	if !isSeam || isFirstToken || s.FollowsHeader() || s.isForbidden() {
		return
	}
	seam.list = int32(list.Offset - WholeFile + 1)
	marked := seam
	marked.PinsOrder = pinsOrder
	s.mark(s.seamAt, marked)
	isOutermost := list.statements == Seam{} || seam.indent <= list.statements.indent
	if isOutermost && !seam.comma && list.Kind != 0 {
		s.open[len(s.open)-1].statements = seam
	}
}

// indentUnder notes the line that starts here, and returns the offset of the one that it is indented under.
// That keeps a cut from joining the tail of one statement to the head of another:
//
//	class A : B,
//	    C {}
//	class D : E,
//	    F {}
func (s *Scanner) indentUnder(width int) (offset int32) {
	for len(s.indented) > 0 && s.indented[len(s.indented)-1].width >= width {
		s.indented = s.indented[:len(s.indented)-1]
	}
	if len(s.indented) > 0 {
		offset = int32(s.indented[len(s.indented)-1].offset)
	}
	s.indented = append(s.indented, indentedLine{s.At, width})
	return offset
}

// closesStatements reports whether the next token ends a list in which there are seams between statements.
func (s *Scanner) closesStatements(list Opener) bool {
	switch {
	case list.statements == Seam{}:
		return false
	case list.Kind == Block:
		return s.NextWord() == "end"
	}
	return s.Sees("}")
}

func (s *Scanner) isForbidden() bool { return s.dialect.ForbidsSeam != nil && s.dialect.ForbidsSeam(s) }

// continuesUnordered reports whether the line starts a statement that may trade places with the one above.
func (s *Scanner) continuesUnordered(isSeam bool) bool {
	followsUnordered, isUnordered := s.isAmongUnordered, s.dialect.IsUnordered != nil && s.dialect.IsUnordered(s.Rest())
	if isUnordered || (isSeam && s.Last != ',') {
		s.isAmongUnordered = isUnordered
	}
	return followsUnordered && isUnordered
}

func startsElement(c byte) bool { return isWordByte(c) || strings.IndexByte(`"'{[(:`, c) >= 0 }
