package outline

import "strings"

func (s *scanner) rest() string { return s.source[s.at:] }

func (s *scanner) skipLine() {
	if end := strings.IndexByte(s.rest(), '\n'); end >= 0 {
		s.at += end
	} else {
		s.at = len(s.source)
	}
}

// skipPast moves beyond the next occurrence of a text, and stops the scan if there is none.
func (s *scanner) skipPast(text string) {
	end := strings.Index(s.rest(), text)
	s.at, s.stopped = s.at+end+len(text), s.stopped || end < 0
}

func (s *scanner) skipComment(c byte) bool {
	switch {
	case s.dialect == Python || s.dialect == TOML:
		if c == '#' {
			s.skipLine()
			return true
		}
		if c == '\\' && s.dialect == Python && strings.HasPrefix(s.rest(), "\\\n") {
			s.at, s.stopped = s.at+2, s.seamAt != 0
			return true
		}
		return false
	case c != '/':
		return false
	case strings.HasPrefix(s.rest(), "//"):
		s.skipLine()
		return true
	case !strings.HasPrefix(s.rest(), "/*"):
		return false
	}
	if s.at += 2; s.dialect != Rust {
		s.skipPast("*/")
		return true
	}
	for depth := 1; depth > 0 && s.at < len(s.source); s.at++ {
		if strings.HasPrefix(s.rest(), "/*") {
			s.at, depth = s.at+1, depth+1
		} else if strings.HasPrefix(s.rest(), "*/") {
			s.at, depth = s.at+1, depth-1
		}
	}
	return true
}

// token moves past one token and returns its class.
func (s *scanner) token(c byte) (class byte) {
	script := s.dialect == TypeScript || s.dialect == JSX
	switch c {
	case '(', '[', '{':
		s.open = append(s.open, opener{c, s.at})
	case ')', ']', '}':
		return s.closeBracket(c)
	case '"', '\'':
		return s.quoted(c)
	case '`':
		if s.at++; script {
			return s.template()
		}
		s.stopped = s.dialect != Go
		s.skipPast("`")
		return classLiteral
	case '/':
		if script {
			return s.slash()
		}
	case '<':
		if script {
			return s.angle()
		}
	default:
		if isWordByte(c) {
			return s.word()
		}
	}
	s.at++
	return c
}

func (s *scanner) closeBracket(c byte) (class byte) {
	s.at++
	if len(s.open) == 0 {
		s.stopped = true
		return c
	}
	last := s.open[len(s.open)-1]
	s.open = s.open[:len(s.open)-1]
	switch string([]byte{last.kind, c}) {
	case "()", "[]", "{}":
	case "`}":
		return s.template()
	case "<}", ">}":
		return s.markup(last.kind == '<')
	default:
		s.stopped = true
	}
	return c
}

func (s *scanner) word() (class byte) {
	word := s.wordAt(s.at)
	s.at += len(word)
	if len(word) > 2 || s.at == len(s.source) {
		return classWord
	}
	switch next := s.source[s.at]; {
	case s.dialect == Rust && (word == "r" || word == "br" || word == "cr"):
		hashes := len(s.rest()) - len(strings.TrimLeft(s.rest(), "#"))
		if strings.HasPrefix(s.rest()[hashes:], `"`) {
			closing := `"` + s.rest()[:hashes]
			s.at += hashes + 1
			s.skipPast(closing)
			return classLiteral
		}
	case s.dialect == Python && (next == '"' || next == '\'') && strings.ContainsAny(word, "fFtT") && strings.Trim(word, "fFtTrR") == "":
		start := s.at
		s.quoted(next)
		s.stopped = s.stopped || !holesClose(strings.Trim(s.source[start:s.at], string(next)))
		return classLiteral
	}
	return classWord
}

// holesClose reports that an f-string did not end inside a hole, where newer Pythons read on.
func holesClose(body string) bool {
	depth := 0
	for i := 0; i < len(body); i++ {
		switch c := body[i]; {
		case c == '{' && depth == 0 && strings.HasPrefix(body[i:], "{{"):
			i++
		case c == '{':
			depth++
		case depth == 0:
		case c == '}':
			depth--
		case c == '#' || c == '\\':
			return false
		case c == '"' || c == '\'':
			length := strings.IndexByte(body[i+1:], c)
			if length < 0 || strings.ContainsAny(body[i+1:i+1+length], `{}\`) || length == 0 && strings.HasPrefix(body[i+2:], string(c)) {
				return false
			}
			i += length + 1
		}
	}
	return depth == 0
}

func (s *scanner) quoted(quote byte) (class byte) {
	delimiter := s.rest()[:1]
	if triple := strings.Repeat(delimiter, 3); (s.dialect == Python || s.dialect == Java || s.dialect == TOML) && strings.HasPrefix(s.rest(), triple) {
		delimiter = triple
	}
	s.at += len(delimiter)
	if name := s.wordAt(s.at); s.dialect == Rust && quote == '\'' && name != "" && !strings.HasPrefix(s.rest()[len(name):], "'") {
		s.at += len(name) // a lifetime
		return classWord
	}
	multiline := len(delimiter) == 3 || s.dialect == Rust && quote == '"'
	for ; s.at < len(s.source) && (multiline || s.source[s.at] != '\n'); s.at++ {
		if s.source[s.at] == '\\' && (s.dialect != TOML || quote == '"') {
			s.at++
		} else if s.source[s.at] == quote && strings.HasPrefix(s.rest(), delimiter) {
			s.at += len(delimiter)
			// In TOML a further quote would still belong to the string.
			s.stopped = s.stopped || s.dialect == TOML && strings.HasPrefix(s.rest(), delimiter[:1])
			return classLiteral
		}
	}
	s.at, s.stopped = len(s.source), true
	return classLiteral
}
