package sql

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A sqlLexer splits only where every dialect does, and stops where they would part ways.
type sqlLexer struct {
	kit.Reading
	kind, start int
	// previous is the last token other than a comment, in lower case if it is
	// a word. It is ";" wherever a statement may start.
	previous   string
	startsLine bool
	doubt      string
}

const sqlDisputedText = "text that SQL dialects read differently"

// next reads the token from start to at. It is false at the end, and at a doubt.
func (l *sqlLexer) next() bool {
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
		l.doubt = sqlDisputedText
		return false
	}
	text := l.Source[l.start:end]
	switch kind {
	case sqlComment:
		text = l.previous
	case sqlWord:
		text = strings.ToLower(text)
		if sqlIsKeyword(l.previous, text, l.ByteAt(end) == '(') {
			kind = sqlKeyword
		}
	case sqlCommand:
		if l.previous == ";" || strings.HasSuffix(text, ";") || text == "/" || strings.EqualFold(text, "go") {
			text = ";"
		}
	}
	// Rows of data follow, or statements with another terminator.
	if text == "stdin" && l.previous == "from" || text == "delimiter" && l.startsLine && l.previous == ";" {
		l.doubt = sqlDisputedText
		return false
	}
	l.kind, l.At, l.previous = kind, end, text
	return true
}

const (
	sqlOperatorBytes = "+-*/<>=~!^|"
	// A longer run stays whole, so that it is read only once.
	sqlMaxOperatorLength = 8
)

func (l *sqlLexer) measure() (kind, end int) {
	switch c := l.Source[l.At]; {
	case l.Sees("--"):
		return sqlComment, l.LineEnd(l.At)
	case l.Sees("/*"):
		// Only some dialects nest comments.
		if end = l.SlashCommentEnd(); end >= 0 && strings.Contains(l.Source[l.At+2:end], "/*") {
			end = -1
		}
		return sqlComment, end
	case c == '#', c == '\\', l.Sees("//"), l.startsLine && l.seesClientCommand():
		return sqlCommand, l.commandEnd()
	case l.Sees("::"), l.Sees(":="):
		return sqlOperator, l.At + 2
	case strings.IndexByte("(),;]", c) >= 0, c == '[' && kit.Lists("array [ ,", l.previous) && l.seesArray():
		return sqlOperator, l.At + 1
	case strings.IndexByte(sqlOperatorBytes, c) >= 0:
		return sqlOperator, l.operatorEnd()
	}
	end = l.gluedEnd()
	if end >= 0 && strings.ContainsAny(l.Source[l.At:end], "'$") {
		return sqlString, end
	}
	return sqlWord, end
}

// After a comma, "[" could also quote a name.
func (l *sqlLexer) seesArray() bool { return l.previous != "," || l.ByteAt(l.At+1) == '\'' }

// seesClientCommand finds the lines that sqlite3, SQL*Plus and sqlcmd keep from the server.
func (l *sqlLexer) seesClientCommand() bool {
	line := strings.TrimSpace(l.Source[l.At:l.LineEnd(l.At)])
	first := strings.ToLower(l.Source[l.At:l.WordEnd(l.At)])
	return line == "/" || first == "go" ||
		l.previous == ";" && (strings.IndexByte(".@:!", line[0]) >= 0 || kit.Lists("rem remark prompt set use spool define connect source whenever exec host", first))
}

// commandEnd is the end of the line's text, unless a string or comment would go on from there.
func (l *sqlLexer) commandEnd() int {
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
func (l *sqlLexer) operatorEnd() int {
	end := l.At + 1
	for end < len(l.Source) && strings.IndexByte(sqlOperatorBytes+"@#%&?", l.Source[end]) >= 0 {
		if pair := l.Source[end:min(end+2, len(l.Source))]; pair == "--" || pair == "/*" || pair == "//" || pair[0] == '#' {
			break
		}
		if strings.IndexByte("@%&?", l.Source[end]) >= 0 && syntax.IsWordByte(l.ByteAt(end+1)) {
			break
		}
		end++
	}
	if text := l.Source[l.At:end]; len(text) <= sqlMaxOperatorLength && !strings.ContainsAny(text, "~!@%^&|?") {
		end = l.At + max(1, len(strings.TrimRight(text, "+-")))
	}
	return end
}

// gluedEnd is the end of a run of names, strings, dots and sigils, such as x'ff',
// 'user'@'host' or :name. A space anywhere in it can change its meaning.
func (l *sqlLexer) gluedEnd() int {
	end := l.At
	for end >= 0 && end < len(l.Source) {
		switch c := l.Source[end]; {
		case c == '\'' || c == '"' || c == '`':
			end = l.stringEnd(end)
		case c == '[':
			if strings.EqualFold(l.Source[l.At:end], "array") {
				return end
			}
			end = l.bracketEnd(end)
		case c == '$':
			end = l.dollarEnd(end)
		case c == ':' && (l.ByteAt(end+1) == ':' || l.ByteAt(end+1) == '='):
			return end
		case c == '-' && l.ByteAt(end+1) == '-', c == '/' && (l.ByteAt(end+1) == '*' || l.ByteAt(end+1) == '/'):
			return end
		case strings.IndexByte(sqlOperatorBytes, c) >= 0 && l.joinsOperator(end):
			end++
		case strings.IndexByte(sqlOperatorBytes+" \t\r\n(),;]#\\", c) >= 0:
			return end
		default:
			end++
		}
	}
	return end
}

// joinsOperator finds the sign of an exponent, the rest of an operator such as "@>",
// and the hyphen or slash of a BigQuery project or a Snowflake stage.
func (l *sqlLexer) joinsOperator(at int) bool {
	first, before, c := l.Source[l.At], l.Source[at-1], l.Source[at]
	isExponent := (first == '.' || '0' <= first && first <= '9') && before|0x20 == 'e' && (c == '-' || c == '+')
	isPath := (c == '-' || c == '/') && (first == '@' || kit.Lists("from join into table update exists view", l.previous))
	return isExponent || isPath || strings.IndexByte("@%&?", before) >= 0
}

// stringEnd is -1 where backslashes, triple quotes or Oracle's q'[ ]' would end the string elsewhere.
func (l *sqlLexer) stringEnd(start int) int {
	quote, prefix := l.Source[start], strings.ToLower(l.Source[max(l.At, start-3):start])
	if prefix == "q" || prefix == "nq" || l.ByteAt(start+1) == quote && l.ByteAt(start+2) == quote && l.ByteAt(start+3) != quote {
		return -1
	}
	for i := start + 1; i < len(l.Source); i++ {
		switch c := l.Source[i]; {
		case c == quote && l.ByteAt(i+1) != quote:
			return i + 1
		case c == '\\' && l.ByteAt(i+1) == quote && prefix != "e":
			return -1
		case c == quote, c == '\\':
			i++
		}
	}
	return -1
}

// bracketEnd takes "[...]" whole, since T-SQL and SQLite quote a name so. It is -1 if a subscript would end elsewhere.
func (l *sqlLexer) bracketEnd(start int) int {
	length := strings.IndexAny(l.Source[start:], "]\n")
	inside := l.Source[start : start+max(length, 0)]
	if length < 0 || l.Source[start+length] == '\n' || l.ByteAt(start+length+1) == ']' ||
		strings.Count(inside, "'")%2 != 0 || kit.HoldsAny(inside, `"`, "`", `\`, "$$", "--", "/*") {
		return -1
	}
	return start + length + 1
}

// dollarEnd takes a dollar-quoted string, such as a function's body in any language, or else a lone "$".
func (l *sqlLexer) dollarEnd(start int) int {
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
