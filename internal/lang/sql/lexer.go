package sql

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A lexer splits only where every dialect does, and stops where they would part ways.
type lexer struct {
	kit.Reading
	kind, start int
	// previous is the last token other than a comment, in lower case if it is
	// a word. It is ";" wherever a statement may start.
	previous   string
	startsLine bool
	doubt      string
}

const disputedText = "text that SQL dialects read differently"

// next reads the token from start to at. It is false at the end, and at a doubt.
func (l *lexer) next() bool {
	from := l.At
	l.SkipSpace()
	l.start, l.startsLine = l.At, from == 0 || strings.IndexByte(l.Source[from:l.At], '\n') >= 0
	if l.At == len(l.Source) {
		return false
	}
	if l.previous == "" {
		l.previous = ";"
	}
	kind, end := l.measure()
	if end < 0 {
		l.doubt = disputedText
		return false
	}
	text := l.Source[l.start:end]
	switch kind {
	case kindComment:
		text = l.previous
	case kindWord:
		text = strings.ToLower(text)
	case kindCommand:
		endsBatch := text == "/" || strings.EqualFold(text, "go") // in SQL*Plus and sqlcmd
		if l.previous == ";" || strings.HasSuffix(text, ";") || endsBatch {
			text = ";"
		}
	}
	dataFollows := text == "stdin" && l.previous == "from"                        // COPY t FROM stdin;
	changesTerminator := text == "delimiter" && l.startsLine && l.previous == ";" // DELIMITER //
	if dataFollows || changesTerminator {
		l.doubt = disputedText
		return false
	}
	l.kind, l.At, l.previous = kind, end, text
	return true
}

const (
	operatorBytes = "+-*/<>=~!^|"
	// A longer run stays whole, so that it is read only once.
	maxOperatorLength = 8
)

func (l *lexer) measure() (kind, end int) {
	switch c := l.Source[l.At]; {
	case l.Sees("--"):
		return kindComment, l.LineEnd(l.At)
	case l.Sees("/*"):
		return kindComment, l.UnnestedCommentEnd() // Only some dialects nest comments.
	case c == '#', c == '\\', l.Sees("//"), l.startsLine && l.seesClientCommand():
		return kindCommand, l.commandEnd()
	case l.Sees("::"), l.Sees(":="):
		return kindOperator, l.At + 2
	case kit.IsOneOf(c, "(),;]"), c == '[' && l.opensArray():
		return kindOperator, l.At + 1
	case kit.IsOneOf(c, operatorBytes) && l.placeholderEnd(l.At) < 0:
		return kindOperator, l.operatorEnd()
	}
	end = l.gluedEnd()
	if end >= 0 && strings.ContainsAny(l.Source[l.At:end], "'$") {
		return kindString, end
	}
	return kindWord, end
}

// opensArray tells the brackets of ARRAY[[1], ['a']] from those that quote a name, as in "SELECT a, [b c]".
func (l *lexer) opensArray() bool {
	if l.previous == "," {
		return l.ByteAt(l.At+1) == '\''
	}
	return l.previous == "array" || l.previous == "["
}

// seesClientCommand finds the lines that sqlite3, SQL*Plus and sqlcmd keep from the server.
func (l *lexer) seesClientCommand() bool {
	line := strings.TrimSpace(l.Source[l.At:l.LineEnd(l.At)])
	first := strings.ToLower(l.Source[l.At:l.WordEnd(l.At)])
	if line == "/" || first == "go" {
		return true
	}
	if l.previous != ";" {
		return false
	}
	hasSigil := kit.IsOneOf(l.Source[l.At], ".@:!") // .mode csv, @script, :setvar a 1
	return hasSigil || kit.Lists("rem remark prompt set use spool define connect source whenever exec host", first)
}

// commandEnd is the end of the line's text, unless a string or comment would go on from there.
func (l *lexer) commandEnd() int {
	line := strings.TrimRight(l.Source[l.At:l.LineEnd(l.At)], " \t\r")
	for _, quote := range []string{"'", `"`, "`", "$"} {
		if strings.Count(line, quote)%2 != 0 {
			return -1
		}
	}
	if kit.HoldsAny(strings.ToLower(line), "/*", "$$", `\'`, "stdin") {
		return -1
	}
	return l.At + len(line)
}

// operatorEnd follows PostgreSQL, whose operators are the longest: only a plain one leaves a final sign to its operand.
func (l *lexer) operatorEnd() int {
	end := l.At + 1
	for end < len(l.Source) && kit.IsOneOf(l.Source[end], operatorBytes+"@#%&?") {
		pair := l.Source[end:min(end+2, len(l.Source))]
		startsComment := pair == "--" || pair == "/*" || pair == "//" || pair[0] == '#'
		startsParameter := kit.IsOneOf(pair[0], "@%&?") && syntax.IsWordByte(l.ByteAt(end+1)) // a=@b
		if startsComment || startsParameter || l.placeholderEnd(end) >= 0 {
			break
		}
		end++
	}
	if text := l.Source[l.At:end]; len(text) <= maxOperatorLength && !strings.ContainsAny(text, "~!@%^&|?") {
		end = l.At + max(1, len(strings.TrimRight(text, "+-")))
	}
	return end
}

// gluedEnd is the end of a run of names, strings, dots and sigils, such as x'ff',
// 'user'@'host' or :name. A space anywhere in it can change its meaning.
func (l *lexer) gluedEnd() int {
	end := l.At
	for end >= 0 && end < len(l.Source) {
		switch c := l.Source[end]; {
		case l.placeholderEnd(end) >= 0:
			end = l.placeholderEnd(end)
		case c == '\'' || c == '"' || c == '`':
			end = l.stringEnd(end)
		case c == '[':
			if strings.EqualFold(l.Source[l.At:end], "array") {
				return end
			}
			end = l.bracketEnd(end)
		case c == '$':
			end = l.dollarEnd(end)
		case c == ':' && kit.IsOneOf(l.ByteAt(end+1), ":="): // a::int, a:=1
			return end
		case c == '-' && l.ByteAt(end+1) == '-', c == '/' && kit.IsOneOf(l.ByteAt(end+1), "*/"): // a comment
			return end
		case kit.IsOneOf(c, operatorBytes) && l.joinsOperator(end):
			end++
		case kit.IsOneOf(c, operatorBytes+" \t\r\n(),;]#\\"):
			return end
		default:
			end++
		}
	}
	return end
}

var placeholder = lazy.Pattern(`^(?:%\([\w. -]+\)|\{[\w.:!=,() -]+\}|<\w+>)`)

// placeholderEnd is the end of the %(limit), { limit } or <limit> at an offset, or -1. Its inside is not SQL.
func (l *lexer) placeholderEnd(at int) int {
	const maxLength = 100
	if !kit.IsOneOf(l.Source[at], "%{<") {
		return -1
	}
	if found := placeholder().FindString(l.Source[at:min(at+maxLength, len(l.Source))]); found != "" && !strings.Contains(found, "--") {
		return at + len(found)
	}
	return -1
}

// joinsOperator finds the sign of an exponent, the rest of an operator such as "@>",
// and the hyphen or slash of a BigQuery project or a Snowflake stage.
func (l *lexer) joinsOperator(at int) bool {
	first, before, c := l.Source[l.At], l.Source[at-1], l.Source[at]
	isNumber := first == '.' || kit.IsDigit(first)
	isExponent := isNumber && before|0x20 == 'e' && (c == '-' || c == '+') // 1e-5
	// @stage/folder, FROM my-project.t
	isPath := (c == '-' || c == '/') && (first == '@' || kit.Lists("from join into table update exists view", l.previous))
	return isExponent || isPath || kit.IsOneOf(before, "@%&?")
}

// stringEnd is -1 where backslashes, triple quotes or Oracle's q'[ ]' would end the string elsewhere.
func (l *lexer) stringEnd(start int) int {
	quote, prefix := l.Source[start], strings.ToLower(l.Source[max(l.At, start-3):start])
	opensTriple := l.ByteAt(start+1) == quote && l.ByteAt(start+2) == quote && l.ByteAt(start+3) != quote // '''a, but not ''''
	if prefix == "q" || prefix == "nq" || opensTriple {
		return -1
	}
	for i := start + 1; i < len(l.Source); i++ {
		switch c := l.Source[i]; {
		case c == quote && l.ByteAt(i+1) != quote:
			return i + 1
		case c == '\\' && l.ByteAt(i+1) == quote && prefix != "e": // 'a\' goes on in MySQL, and E'a\' everywhere.
			return -1
		case c == quote, c == '\\':
			i++
		}
	}
	return -1
}

// bracketEnd takes "[...]" whole, since T-SQL and SQLite quote a name so. It is -1 if a subscript would end elsewhere.
func (l *lexer) bracketEnd(start int) int {
	length := strings.IndexAny(l.Source[start:], "]\n")
	if length < 0 || l.Source[start+length] == '\n' {
		return -1
	}
	inside := l.Source[start : start+length]
	isEscaped := l.ByteAt(start+length+1) == ']'      // [a]]b]
	endsInString := strings.Count(inside, "'")%2 != 0 // a['b]c']
	if isEscaped || endsInString || kit.HoldsAny(inside, `"`, "`", `\`, "$$", "--", "/*") {
		return -1
	}
	return start + length + 1
}

// dollarEnd takes a dollar-quoted string, such as a function's body in any language, or else a lone "$".
func (l *lexer) dollarEnd(start int) int {
	tagEnd := l.WordEnd(start + 1)
	if l.ByteAt(tagEnd) != '$' {
		return start + 1
	}
	length := strings.Index(l.Source[tagEnd+1:], l.Source[start:tagEnd+1])
	// After a name, only some dialects take it for more of the name.
	if length < 0 || start > l.At {
		return -1
	}
	return tagEnd + 1 + length + tagEnd + 1 - start
}
