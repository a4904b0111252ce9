//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

const (
	kindProgram = iota
	kindComment
	kindKeyword
	kindOperator
	kindOptional    // a token that changes nothing, such as the ";" in "a; b"
	kindJoiner      // the ";" or "&" between two commands that the shell reads before it runs either
	kindCommandMark // "$(", "<(", a backquote, or what closes them
	kindName
	kindWord   // a word, or the text of a concatenation
	kindString // a word that is one quoted string
	kindConcatenation
	kindSubstitution
	kindArithmetic
	kindDoubleSubshell // "((a))" where the shell may not be Bash
	kindDescriptor
	kindRedirect
	kindHeredoc
	kindHeredocLine
	kindPayload
	kindPayloadLine
	kindAssignment
	kindArray
	kindCommand
	kindDeclaration // a command that only assigns
	kindStatement   // a command with "!", or a compound one with redirections
	kindPipeline
	kindList
	kindCompound
	kindCaseItem
	kindFunction
)

// kindNames follows the order of the constants above. A heredoc and the payload have
// the names of punctuation, so that no cut parts them from the command above.
var kindNames = [...]string{"program", "comment", "keyword", ".", "optional", "joiner", "command_mark", "name", "word", "string", "concatenation",
	"substitution", "arithmetic", "double_subshell", "descriptor", "redirect", "<<", "heredoc_line", "<payload>", "payload_line", "assignment",
	"array", "command", "declaration", "statement", "pipeline", "list", "compound", "case_item", "function"}

const (
	continuation   = "\\\n"
	metacharacters = ";&|<>()"
)

// A reader follows the tree of mvdan.cc/sh through the source.
type reader struct {
	kit.Reading
	isBash bool
	// linesCountFrom gives the offset from which a command may change how later lines are read.
	linesCountFrom func() int

	tokenEnd int // of the last token
	// afterCloser says that the last token was such as "fi" or ")", which a keyword may follow directly.
	afterCloser    bool
	heredocs       []heredoc // whose bodies start below this line
	inSubstitution bool
	backquoteAt    int // the one that closes the commands being read, or 0
}

// require refuses a script that a shell rejects, or may read otherwise than mvdan.cc/sh has.
func (r *reader) require(holds bool) {
	if !holds {
		panic(refusal{r.Problem(syntax.CouldNotParse, r.At)})
	}
}

// pastContinuations is the first offset from this one on that starts no continuation.
func (r *reader) pastContinuations(offset int) int {
	for strings.HasPrefix(r.Source[offset:], continuation) {
		offset += len(continuation)
	}
	return offset
}

// pastBlanks also passes spaces and tabs.
func (r *reader) pastBlanks(offset int) int {
	for before := -1; before < offset; {
		before, offset = offset, r.pastContinuations(r.Skip(offset, " \t"))
	}
	return offset
}

func (r *reader) skipBlanks() {
	// The shell removes a continuation before it looks for operators: "&\⏎>" is "&>".
	if after := r.pastContinuations(r.At); after > r.At {
		r.require(!kit.IsOneOf(r.ByteAt(r.At-1), metacharacters) || !kit.IsOneOf(r.ByteAt(after), metacharacters))
	}
	r.At = r.pastBlanks(r.At)
}

// endLine moves past the end of a line with its comment and here-documents, if no token comes first.
func (r *reader) endLine() bool {
	if r.skipBlanks(); r.Sees("#") {
		r.Take(kindComment, r.LineEnd(r.At))
	}
	if !r.Sees("\n") {
		return false
	}
	r.At++
	r.heredocBodies()
	return true
}

// skipLines is for the places where the shell allows line breaks, and reports whether there was one.
func (r *reader) skipLines() (found bool) {
	for r.endLine() {
		found = true
	}
	return found
}

// take adds the text up to end as a token.
func (r *reader) take(kind, end int) {
	r.require(r.At < end && end <= len(r.Source))
	r.Take(kind, end)
	r.tokenEnd, r.afterCloser = end, false
}

// comesNext reports whether the line goes on with the text.
func (r *reader) comesNext(text string) bool {
	r.skipBlanks()
	return r.Sees(text)
}

// token takes a text that must come next on the line.
func (r *reader) token(kind int, text string) {
	r.require(r.comesNext(text))
	r.take(kind, r.At+len(text))
}

func (r *reader) operator(text string) { r.token(kindOperator, text) }

func (r *reader) keyword(text string) {
	r.token(kindKeyword, text)
	r.endWord()
}

// closer takes the last token of a compound command.
func (r *reader) closer(text string) {
	if text == ")" {
		r.operator(text)
	} else {
		r.keyword(text)
	}
	r.afterCloser = true
}

// endWord makes sure that the shell too ends a word here.
func (r *reader) endWord() {
	next := r.pastContinuations(r.At)
	rest := r.Source[next:]
	goesOn := strings.HasPrefix(rest, "<(") || strings.HasPrefix(rest, ">(")
	r.require(rest == "" || next == r.backquoteAt || (kit.IsOneOf(rest[0], " \t\n"+metacharacters) && !goesOn))
}

// open starts a node at the next token.
func (r *reader) open(kind int) {
	r.skipBlanks()
	r.Tree.Open(kind, r.At)
}

func (r *reader) close() { r.Tree.Close(r.tokenEnd) }
