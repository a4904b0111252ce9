package outline

import "strings"

// template reads a template's text up to its end or its next hole.
func (s *scanner) template() (class byte) {
	for ; s.at < len(s.source); s.at++ {
		switch c := s.source[s.at]; {
		case c == '\\':
			s.at++
		case c == '`':
			s.at++
			return classLiteral
		case c == '$' && strings.HasPrefix(s.rest(), "${"):
			s.open = append(s.open, opener{'`', s.at})
			s.at += 2
			return '{'
		}
	}
	s.stopped = true
	return classLiteral
}

// expectsOperand knows the keywords that an expression or a name must follow.
func expectsOperand(word string) bool {
	switch word {
	case "return", "typeof", "instanceof", "in", "new", "delete", "void", "throw", "case", "default", "do", "else", "extends":
		return true
	}
	return isContextual(word)
}

// isContextual knows the words that are keywords in some places and names in others.
func isContextual(word string) bool {
	switch word {
	case "of", "await", "yield", "as", "satisfies", "break", "continue", "debugger", "void":
		return true
	}
	return false
}

// position says whether an operand starts here, where the token before settles that.
func (s *scanner) position() (operand, sure bool) {
	switch c := s.lastClass; c {
	case classWord:
		word := s.lastWord()
		// A new line may follow a label or a type, and so start a statement.
		return expectsOperand(word), !isContextual(word) && s.seamAt == 0
	case classLiteral, ']':
		return false, s.seamAt == 0
	case ')', '}':
		return false, false
	case '+', '-':
		doubled := s.lastEnd > 1 && s.source[s.lastEnd-2] == c
		return !doubled, !doubled
	case '>':
		arrow := strings.HasSuffix(s.source[:s.lastEnd], "=>")
		return arrow, arrow
	case '!':
		before := strings.TrimRight(s.source[:s.lastEnd], "! \t\n")
		prefix := before == "" || strings.IndexByte("(&|=,?:", before[len(before)-1]) >= 0
		return prefix, prefix
	case '.':
		return false, false
	}
	return true, true
}

// slash reads a division or a regular expression.
func (s *scanner) slash() (class byte) {
	operand, sure := s.position()
	s.at++
	if !operand && sure {
		return '/'
	}
	end := regexpEnd(s.rest())
	switch {
	case end < 0:
		s.stopped = operand && sure
		return '/'
	case sure:
		s.at += end
		return classLiteral
	}
	// Either reading will do if both leave the same strings, comments and brackets open.
	s.stopped = strings.ContainsAny(s.rest()[:end-1], "\"'`/\\<()[]{}") || strings.IndexAny(s.rest()[end:min(end+1, len(s.rest()))], "/*") == 0
	s.at += end
	return '.'
}

// regexpEnd is the offset after the slash that would end a regular expression on this line, or -1.
func regexpEnd(text string) int {
	inClass := false
	for i := 0; i < len(text) && text[i] != '\n'; i++ {
		switch text[i] {
		case '\\':
			i++
		case '[':
			inClass = true
		case ']':
			inClass = false
		case '/':
			if !inClass {
				return i + 1
			}
		}
	}
	return -1
}

// angle reads "<" as an operator or as the start of an element.
func (s *scanner) angle() (class byte) {
	operand, _ := s.position()
	shift := s.lastClass == '<' && s.lastEnd == s.at
	s.at++
	// These belong to markup that was not recognised as such.
	s.stopped = s.stopped || strings.HasPrefix(s.rest(), "!--") || strings.HasPrefix(s.rest(), "/")
	if s.dialect != JSX || !operand || shift || s.lastClass == classWord && isContextual(s.lastWord()) {
		return '<'
	}
	if after := s.rest()[len(s.wordAt(s.at)):]; strings.HasPrefix(after, ",") || strings.HasPrefix(after, " extends ") {
		return '<' // type parameters
	}
	s.open = append(s.open, opener{'e', s.at})
	return s.markup(true)
}

// markup reads JSX up to the end of its outermost element or its next hole.
func (s *scanner) markup(inTag bool) (class byte) {
	for s.at < len(s.source) && !s.stopped {
		c := s.source[s.at]
		if inTag && s.skipComment(c) {
			continue
		}
		s.at++
		switch closes := c == '<' && strings.HasPrefix(s.rest(), "/"); {
		case c == '{':
			hole := opener{'>', s.at}
			if inTag {
				hole.kind = '<'
			}
			s.open = append(s.open, hole)
			return '{'
		case inTag && c == '/', !inTag && closes:
			s.skipPast(">")
			if s.open, inTag = s.open[:len(s.open)-1], false; len(s.open) == 0 || s.open[len(s.open)-1].kind != 'e' {
				return classLiteral
			}
		case inTag && (c == '"' || c == '\''):
			s.skipPast(string(c))
		case inTag && c == '>':
			inTag = false
		case !inTag && c == '<':
			s.open, inTag = append(s.open, opener{'e', s.at}), true
		case c == '}' || c == '>' || c == '<':
			s.stopped = true
		}
	}
	s.stopped = true
	return classLiteral
}
