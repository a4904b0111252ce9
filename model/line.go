package model

// A Range is a run of lines. Lines count from 1 and both ends are included.
type Range struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Hunk is a run of changed lines with their context. As in a unified diff, a
// side without lines starts at the line before the hunk.
type Hunk struct {
	// Header is the "@@" line, ending in Symbol if there is one.
	Header   string `json:"header"`
	OldStart int    `json:"old_start"`
	OldLines int    `json:"old_lines"`
	NewStart int    `json:"new_start"`
	NewLines int    `json:"new_lines"`
	// Symbol names the declaration around the hunk's first significant change.
	Symbol string `json:"symbol,omitempty"`
	// Context and FunctionContext are the [Options] with which the hunk was made.
	// The formats for a model cut hunks again, and need to know how much to keep.
	Context         int  `json:"context,omitempty"`
	FunctionContext bool `json:"function_context,omitempty"`
	// Lines gives each change block as its removed lines, then its added lines.
	Lines []Line `json:"lines"`
}

// A Line is one row of a hunk.
type Line struct {
	Type  LineType `json:"type"`
	OldNo int      `json:"old_no,omitempty"`
	NewNo int      `json:"new_no,omitempty"`
	// Text holds the line's bytes without its ending. It need not be UTF-8.
	Text        string `json:"text"`
	EOL         EOL    `json:"eol,omitempty"`
	Significant bool   `json:"significant"`
	// Companion marks a noise line whose change block cannot be applied apart
	// from a significant one, and so belongs in a patch.
	Companion bool `json:"companion,omitempty"`
	Kind      Kind `json:"kind,omitempty"`
	// Spans are the changed tokens that make the line significant or, on a noise
	// line, its changed comments and spellings. A line that only lost a token,
	// or whose layout changed, has none.
	Spans []Span `json:"spans,omitempty"`
	// Counterpart is the line on the other side that holds this changed line's
	// first surviving token, or 0. It aligns reformatted code, the two versions of
	// a line that was edited inside code that moved within its file, and the two
	// lines of a repeated edit.
	Counterpart int `json:"counterpart,omitempty"`
	// Move is the other end of a line of [KindMoved]. A comment, a blank line or a bracket
	// that went along unchanged has one too, and keeps its Kind and its verdict.
	// The other end points back, unless the code was wrapped anew.
	Move *Move `json:"move,omitempty"`
	// Repeats has the IDs of the repeats that together explain every changed token of
	// the line. Such a line keeps its Kind, and stays significant.
	Repeats []int `json:"repeats,omitempty"`
	// Cell says what a line of a notebook holds. It is empty for the settings, which are read as the JSON that they are.
	Cell CellPart `json:"cell,omitempty"`
	// Tokens colours the line, if [Options.Highlight] is set.
	Tokens []Token `json:"-"`
}

// A CellPart is what a line of a notebook holds.
type CellPart string

// The parts of a notebook. The formats for people and models show a source decoded.
const (
	CellSource CellPart = "source" // code or text, as one JSON string
	CellOutput CellPart = "output" // what a run left behind: an output, a count, a time or an id
	CellFrame  CellPart = "frame"  // brackets and keys that only hold the other parts
)

// IsIdle reports a part that says nothing about what the notebook does.
func (p CellPart) IsIdle() bool { return p == CellOutput || p == CellFrame }

// A LineType is a row's first column in a unified diff.
type LineType string

// The types of a row.
const (
	LineContext LineType = " "
	LineAdded   LineType = "+"
	LineRemoved LineType = "-"
)

// An EOL is a line ending.
type EOL string

// The line endings.
const (
	EOLLF   EOL = ""
	EOLCRLF EOL = "crlf"
	EOLNone EOL = "none"
)

// A Kind says what changed on a line.
type Kind string

// The kinds of a changed line. Format, style and comment are noise by default.
const (
	KindCode      Kind = "code"      // a changed token, or layout that changes the tree
	KindDirective Kind = "directive" // a comment that a tool reads
	KindDocstring Kind = "docstring" // documentation that is a value at run time
	KindText      Kind = "text"      // compared by line only
	KindMoved     Kind = "moved"     // the same code at another place
	KindFormat    Kind = "format"    // white space that the language ignores
	KindStyle     Kind = "style"     // another spelling of the same thing
	KindComment   Kind = "comment"   // any other comment
)

// A Span is a run of bytes in [Line.Text], end excluded.
type Span struct {
	Start int `json:"start"`
	End   int `json:"end"`
}

// A Move points from a removed line to its new place, or from an added line to its old one.
type Move struct {
	Path string `json:"path"`
	Line int    `json:"line"`
}

// A Token is a span with a syntax class.
type Token struct {
	Span
	Class TokenClass
}

// A TokenClass is a coarse syntax class for colouring.
type TokenClass uint8

// The token classes. Other text has no token.
const (
	TokenKeyword TokenClass = iota + 1
	TokenString
	TokenNumber
	TokenComment
	TokenType
)
