package cfamily

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A token is a preprocessing token, which is what C, C++ and Objective-C all are made of.
type token struct {
	start, end int32
	// partner is the closing bracket of an opening one, or the last token of the directive that this one starts.
	partner  int32
	kind     uint8
	isSpaced bool // from the token before it
	// startsDirective marks a "#" that is the first token of its line.
	startsDirective bool
}

// A comment may also be a form feed.
type comment struct{ start, end int32 }

// A lexer cuts a file into tokens and comments, and refuses what compilers read in different ways.
type lexer struct {
	kit.Reading
	isC       bool // and so not C++, as a header may be
	tokens    []token
	comments  []comment
	directive int // the first token of the open one, or noDirective
	angles    int // how many "<" may have opened template arguments
}

const (
	splice            = "\\\n" // joins two lines before anything else is read
	backslashTrigraph = "??/"
	noDirective       = -1
	noEnd             = -1
)

// text is empty for an index before the first token or after the last.
func (l *lexer) text(index int) string {
	if index < 0 || index >= len(l.tokens) {
		return ""
	}
	return l.Source[l.tokens[index].start:l.tokens[index].end]
}

func (l *lexer) partner(index int) int { return int(l.tokens[index].partner) }

func (l *lexer) inDirectiveLine() bool { return l.directive != noDirective }

func (l *lexer) lex() error {
	if at := strings.Index(l.Source, backslashTrigraph); at >= 0 {
		return l.Problem("trigraph", at)
	}
	l.directive = noDirective
	startsLine, isSpaced := true, false
	for l.At < len(l.Source) {
		switch c := l.Source[l.At]; {
		case c == '\n':
			l.endDirective()
			startsLine = true
			fallthrough
		case c == ' ' || c == '\t':
			l.At++
			isSpaced = true
		case c == '\f':
			l.addComment(l.At + 1)
			isSpaced = true
		case c == '\\' && l.Sees(splice):
			end := l.afterSplices(l.At)
			if !isSpaced && mayJoin(l.ByteAt(l.At-1), l.ByteAt(end)) {
				return l.Problem("line continuation inside a token", l.At)
			}
			l.At = end
		case c == '/' && (l.Sees("//") || l.Sees("/*")):
			end := l.commentEnd()
			if end == noEnd {
				return l.Problem("comment whose end is in doubt", l.At)
			}
			l.addComment(end)
			isSpaced = true
		default:
			if err := l.addToken(startsLine, isSpaced); err != nil {
				return err
			}
			startsLine, isSpaced = false, false
		}
	}
	l.endDirective()
	return nil
}

// mayJoin reports whether the bytes around a splice could belong to one token, as in "ret\" above "urn".
func mayJoin(before, after byte) bool {
	const apart = " \t\n\x00()[]{},;"
	return !isOneOf(before, apart) && !isOneOf(after, apart)
}

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

func (l *lexer) afterSplices(at int) int {
	for strings.HasPrefix(l.Source[at:], splice) {
		at += len(splice)
	}
	return at
}

func (l *lexer) addComment(end int) {
	l.comments = append(l.comments, comment{int32(l.At), int32(end)})
	l.At = end
}

func (l *lexer) endDirective() {
	if l.inDirectiveLine() {
		l.tokens[l.directive].partner = int32(len(l.tokens) - 1)
		l.directive, l.angles = noDirective, 0
	}
}

// commentEnd is noEnd where a splice puts the end in doubt.
func (l *lexer) commentEnd() int {
	end := l.SlashCommentEnd()
	if end < 0 {
		return noEnd
	}
	if l.Sees("/*") {
		if hasSplicedCloser(l.Source[l.At+len("/*") : end]) {
			return noEnd
		}
		return end
	}
	for end < len(l.Source) && l.Source[end-1] == '\\' {
		end = l.LineEnd(end + 1)
	}
	// Compilers disagree on whether a backslash still splices with a space after it.
	if end < len(l.Source) && strings.HasSuffix(strings.TrimRight(l.Source[l.At:end], " \t\f\v"), `\`) {
		return noEnd
	}
	return end
}

// hasSplicedCloser finds "*\" at the end of one line and "/" at the start of the next.
func hasSplicedCloser(body string) bool {
	for {
		_, rest, found := strings.Cut(body, `*\`)
		if !found {
			return false
		}
		endsLine := strings.HasPrefix(strings.TrimLeft(rest, " \t"), "\n")
		if endsLine && strings.HasPrefix(strings.TrimLeft(rest, "\\ \t\n"), "/") {
			return true
		}
		body = rest
	}
}

func (l *lexer) addToken(startsLine, isSpaced bool) error {
	kind, end := l.scan()
	if end == noEnd {
		return l.Problem(syntax.CouldNotParse, l.At)
	}
	text, previous := l.Source[l.At:end], l.text(len(l.tokens)-1)
	mayBeTrigraph := text == "?" && previous == "?" && !isSpaced // ??=
	switch {
	case text == `\`, mayBeTrigraph:
		return l.Problem(syntax.CouldNotParse, l.At)
	case text == "%" && previous == "{" && !l.inDirectiveLine(), text == "{" && previous == "$": // {% if x %}, ${X}
		return l.Problem(kit.TemplatedText, l.At)
	case l.showsAssembly(kind, text, previous):
		return l.Problem(assemblyText, l.At)
	}
	added := token{start: int32(l.At), end: int32(end), kind: kind, isSpaced: isSpaced}
	if startsLine && (isHash(text) || l.startsModuleLine(text, end)) {
		added.startsDirective, l.directive = true, len(l.tokens)
	}
	l.tokens, l.At = append(l.tokens, added), end
	return nil
}

// isHash knows the digraph too.
func isHash(text string) bool { return text == "#" || text == "%:" }

// The module lines of C++20, such as "export module a;" and "import <vector>;", end with the line, as directives do.
func (l *lexer) startsModuleLine(word string, end int) bool {
	next := l.Skip(end, " \t")
	if word == "export" {
		wordEnd := l.WordEnd(next)
		word, next = l.Source[next:wordEnd], l.Skip(wordEnd, " \t")
	}
	isKeyword := word == "import" || word == "module"
	if !isKeyword || l.isC {
		return false
	}
	return syntax.IsWordByte(l.ByteAt(next)) || isOneOf(l.ByteAt(next), `<";:`) // but not "module = 1;"
}
