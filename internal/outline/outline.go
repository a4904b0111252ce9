// Package outline finds, without parsing, the places at which a run of
// statements or elements can be cut out of a file so that the rest reads as before.
//
// It knows only comments, strings and brackets, as a language's [Dialect] describes
// them. It stops at the first thing that it is not sure of, and offers no places after that.
package outline

// A Dialect describes a language's lexical syntax. With every field left out, the
// only seams are those after a comma in braces or square brackets, up to the first quote.
type Dialect struct {
	// LineComment starts a comment that ends with its line.
	LineComment string
	// HashIsComment says whether the "#" that comes next starts such a comment too.
	HashIsComment func(*Scanner) bool
	// BlockCommentEnd measures the comment that starts with "/*" at an offset, or
	// returns -1 if it is not closed. It is nil where there are no such comments.
	BlockCommentEnd func(source string, start int) int
	// JoinsLines says that a backslash at the end of a line continues it.
	JoinsLines bool
	// Strings are tried in order at each quote or backtick. If none fits, the scan stops.
	Strings []String

	// Tokens holds, by first byte, the readers of tokens that the fields above cannot describe.
	Tokens [256]TokenReader
	// PrefixedString is asked after a word that touches a quote or "#", such as
	// the r of r"a". If a string of a special form follows, it moves past that.
	PrefixedString func(s *Scanner, prefix string) (found bool)
	// AfterWord, if set, is asked after every word instead. It may read on, and open or close a [Block].
	AfterWord func(s *Scanner, word string) Class
	// Resume reads on after the "}" that ends something begun with [Scanner.Push].
	Resume func(s *Scanner, kind byte) Class
	// IsDisguised finds line breaks and delimiters that are not written as such. The file then has no seams.
	IsDisguised func(source string) bool

	// BetweenStatements judges the first token of a line that is in braces, in a [Block] or outside all brackets.
	BetweenStatements func(*Scanner) bool
	// TopLevel takes over outside all brackets. It is called once for each
	// scan, so the rule that it returns can remember earlier lines.
	TopLevel func() LineRule
	// ForbidsSeam can overrule any seam above the token that comes next.
	ForbidsSeam func(*Scanner) bool
	// IsUnordered knows, by their start, the statements that may trade places, such as imports.
	IsUnordered func(statement string) bool
	// CutsLastStatements puts a seam above the line that closes a list of statements.
	// The grammar must then accept an empty list, and no rule may ask for its last statement.
	CutsLastStatements bool
	// CutsArguments allows seams after a comma in parentheses too. No rule may then look through all arguments of a call.
	CutsArguments bool
}

// A String is one form of string literal.
type String struct {
	Delimiter string // at both ends
	Multiline bool
	Raw       bool // a backslash escapes nothing
}

// A TokenReader moves past the token that comes next.
type TokenReader func(*Scanner) Class

// A LineRule judges the first token of a line. If there is a seam above it, list is
// an offset that all its siblings share and no other statement does, or [WholeFile].
type LineRule func(s *Scanner, indent string) (list int, isSeam bool)

// WholeFile stands for the offset of the list that nothing opened.
const WholeFile = -1

// A Seam is the start of a line that lies between two statements or elements.
// The lines between two seams that are equal but for PinsOrder are whole siblings. The zero value is no seam.
type Seam struct {
	list   int32 // offset of whatever opened the list, shifted so that it is never 0
	part   int32 // tells the embedded texts of a file apart
	under  int32 // offset of the nearest line above that is indented less
	indent int16
	comma  bool
	// PinsOrder marks a seam between two statements that may trade places. After a cut there, none can pass it as noise.
	PinsOrder bool
}

// Seams calls mark for each seam, in order. Lines must end in LF. A nil dialect has no seams.
func Seams(dialect *Dialect, source string, mark func(offset int, seam Seam)) {
	if dialect == nil {
		return
	}
	if dialect.IsDisguised != nil && dialect.IsDisguised(source) {
		return
	}
	s := Scanner{Source: source, dialect: dialect, mark: mark}
	if dialect.TopLevel != nil {
		s.topLevel = dialect.TopLevel()
	}
	isShebang := s.Sees("#!") && !s.Sees("#![") // the latter starts an attribute
	if isShebang {
		s.SkipLine()
	}
	s.scan()
}
