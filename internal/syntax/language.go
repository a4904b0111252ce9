// Package syntax turns source text into a flat, normalised tree.
//
// Every byte is part of a token unless a rule of its [Language] shows
// otherwise, so two texts with equal trees are the same program.
package syntax

import (
	"sync"

	sitter "github.com/smacker/go-tree-sitter"

	"github.com/siftdiff/siftdiff/internal/outline"
	"github.com/siftdiff/siftdiff/model"
)

// A Language is the rules of one language. The zero value of each field is the
// cautious one. Kinds are the grammar's node names.
type Language struct {
	Name    string
	Grammar func() *sitter.Language
	// ScannerBytes, if set, is the size of the state of a grammar's scanner that allocates too little for it.
	ScannerBytes int
	// RescannedComments, such as "#", start the line comments that the grammar's scanner
	// reads again for each comment above them. The parser sees a long run of them as one.
	RescannedComments []string
	// Reader stands in for a grammar where the language has none.
	Reader *Reader

	// Guide is like Mend, but is always asked, for text that the grammar misreads without an error.
	Guide func(source string) string
	// HidesTokens says that the grammar leaves tokens, such as a semicolon, out
	// of its tree. Each then becomes a leaf, without the white space around it.
	HidesTokens bool

	// BlankLinesPart says that a blank line can end a block, so one among flagged lines is flagged too.
	BlankLinesPart bool

	// Outline, if set, lets unchanged statements go unparsed.
	Outline *outline.Dialect
	// Cuttable does the same for a Reader. It lists the kinds whose named children can be left out, in whole
	// lines, without a change to how the rest is read. Embedded programs are then cut by their own language.
	Cuttable []string
	// Seams does the same by a scan of the language's own. The lines between two marks with one list, from 0 up, are whole siblings.
	Seams func(source string, mark func(offset, list int))

	// CellParts, for a notebook, says what each line of a whole file holds. Its reader passes over the outputs,
	// however large, so the limits on size apply to the embedded parts alone.
	CellParts func(source string) []model.CellPart

	// Comments are the kinds of a comment.
	Comments []string
	// Atoms are compared whole, byte for byte: strings, and whatever else has
	// text that no leaf covers.
	Atoms []string
	// Verbatim nodes, such as templates, keep the white space between their children.
	Verbatim []string
	// Nodes holds a rule for each named kind that needs one, Tokens for
	// punctuation and keywords.
	Nodes, Tokens map[string]Rule
	// Styles names, for people, the spellings that the rules treat as the same.
	Styles []string
	// HasDocstrings says that some rule uses [OpDocstring].
	HasDocstrings bool

	// Gap may name layout between two tokens that the language reads but the
	// tree does not show. The name is compared like a token; [Broken] reports a
	// syntax error.
	Gap func(Gap) string
	// Continuation, such as a backslash and a line feed, is white space between tokens.
	Continuation string
	// Inert lists layout that never gives the same tokens another tree.
	Inert Layout
	// Indented are the kinds of a block whose extent is given by indentation.
	Indented []string
	CRLF     CRLFMeaning
	// IgnoresBOM says that a byte order mark changes nothing.
	IgnoresBOM bool
	// KeepsFinalNewline says that a missing final line feed can be data.
	KeepsFinalNewline bool

	Directives Directives

	// Containers hold declarations; the root always does. A syntax error costs
	// the child of a container in which it lies. With "ERROR" listed, the
	// declarations that parsed inside an error node are still trusted.
	Containers []string
	// Openers are texts besides quotes and "/*" that can start a string, comment
	// or markup. After an error that holds one, nothing is trusted.
	Openers []string
	// Unsafe finds text that the grammar misreads or cannot survive. Nothing
	// from that offset on is trusted, and at offset 0 the file is not parsed.
	// An empty reason means none.
	Unsafe func(path, source string) (offset int, reason string)
	// Mend rewrites valid syntax that the grammar rejects, and keeps every offset.
	// It is asked only after a syntax error, and only the parser sees its result.
	Mend func(source string) string
	// Check is a second opinion. It returns the offsets of syntax errors that
	// the grammar lets through.
	Check func(root Raw) []int

	// Symbols says which kinds are declarations.
	Symbols map[string]SymbolRule
	// Wrappers are parents, such as an export, and Prefixes are earlier
	// siblings, such as attributes, that belong to a declaration.
	Wrappers, Prefixes []string

	once     sync.Once
	compiled *grammar
}

// Layout is a set of ways in which two tokens can be apart.
type Layout uint8

// The members of a [Layout].
const (
	Spaces Layout = 1 << iota
	Newlines
)

// CRLFMeaning says how a language reads CR before LF.
type CRLFMeaning uint8

// The meanings of CRLF.
const (
	CRLFIsData  CRLFMeaning = iota // nothing after one is trusted
	CRLFIsSpace                    // between tokens, but it is data in a string
	CRLFIsLF                       // everywhere
)

// A Rule decides what becomes of one node.
type Rule func(Raw) Action

// An Action is a rule's decision. The zero value keeps the node as it is.
type Action struct {
	Op Op
	// Text is the normal spelling, for [OpRespell] and [OpReflow].
	Text string
	// Inner is the other language, for [OpEmbed].
	Inner *Inner
	// As compares the node as if it had this named kind.
	As string
	// DropEnds treats the first and last child, the brackets, as optional.
	DropEnds bool
	// Unordered lets the node swap places with neighbours that are unordered too.
	Unordered bool
	// Strict turns off all style rules below the node.
	Strict bool
}

// An Op is the main effect of an [Action].
type Op uint8

// The effects of an action. Drop, Unwrap and Respell, like As, DropEnds and
// Unordered, are style rules.
const (
	OpKeep      Op = iota
	OpAtom         // compare the node's bytes whole
	OpVerbatim     // keep the white space between its children
	OpTrim         // an atom without the white space that its leaf absorbed
	OpWords        // an atom for each word, with a gap before each
	OpReflow       // an atom with Action.Text, where other spellings differ in layout only; white space if that is empty
	OpRespell      // an atom with Action.Text
	OpDrop         // optional: it changes nothing that the tree does not show
	OpUnwrap       // its children take its place
	OpComment      // a comment, though its kind is not listed as one
	OpDocstring    // an atom that is documentation; Action.Text, if set, is its normal spelling
	OpInvalid      // a syntax error, though it parsed
	OpEmbed        // text in another language; see [Embed]
)

// The common actions.
var (
	Keep    = Action{}
	Whole   = Action{Op: OpAtom}
	Drop    = Action{Op: OpDrop}
	Unwrap  = Action{Op: OpUnwrap}
	Ungroup = Action{Op: OpUnwrap, DropEnds: true}
	Invalid = Action{Op: OpInvalid}
)

// Respell compares a node by its normal spelling.
func Respell(text string) Action { return Action{Op: OpRespell, Text: text} }

// Always is the rule that takes the same action on every node.
func Always(action Action) Rule { return func(Raw) Action { return action } }

// When is the rule that takes the action where the condition holds.
func When(condition func(Raw) bool, action Action) Rule {
	return func(n Raw) Action {
		if condition(n) {
			return action
		}
		return Keep
	}
}

// A Gap is what lies between two tokens, optional ones included.
type Gap struct {
	// Prev is no node at the start of the file, and Next at its end.
	Prev, Next Raw
	// Text includes comments.
	Text string
	// Newline reports a line feed in Text, other than in a continuation.
	Newline bool
}

// Broken, from [Language.Gap], reports a syntax error.
const Broken = "broken"

// Branches returns the two siblings that end with Prev and start with Next.
func (g Gap) Branches() (left, right Raw) {
	if !g.Prev.Exists() || !g.Next.Exists() {
		return Raw{}, Raw{}
	}
	left, right = g.Prev, g.Next
	for right.node().parent > left.index {
		right = right.Parent()
	}
	for left.Exists() && left.node().parent != right.node().parent {
		left = left.Parent()
	}
	return left, right
}
