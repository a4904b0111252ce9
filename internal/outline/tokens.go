package outline

func (s *Scanner) scan() {
	var commentStart byte
	if s.dialect.LineComment != "" {
		commentStart = s.dialect.LineComment[0]
	}
	for s.At < len(s.Source) && !s.stopped {
		switch c := s.Source[s.At]; {
		case c == ' ' || c == '\t' || c == '\r':
			s.At++
		case c == '\n':
			s.endLine()
		case (c == commentStart || c == '/') && s.SkipComment():
		case c == '#' && s.dialect.HashIsComment != nil && s.dialect.HashIsComment(s):
			s.SkipLine()
		case c == '\\' && s.dialect.JoinsLines && s.Sees("\\\n"):
			s.At += len("\\\n")
			if s.StartsLine() {
				s.Stop() // The next token's indentation is in doubt.
			}
		default:
			if s.StartsLine() || s.LastEnd == 0 {
				s.beginLine()
			}
			s.Last = s.token(c)
			s.LastEnd, s.seamAt = s.At, 0
		}
	}
}

func (s *Scanner) endLine() {
	s.At++
	if s.below.end != 0 {
		if s.At != s.below.start {
			s.giveUp() // A token ran on into that text.
			return
		}
		s.At, s.below.end = s.below.end, 0
	}
	if s.seamAt == 0 {
		s.seamAt = s.At
	}
}

// SkipComment moves past a comment, if one starts here.
func (s *Scanner) SkipComment() (found bool) {
	switch {
	case s.dialect.BlockCommentEnd != nil && s.Sees("/*"):
		s.At = s.dialect.BlockCommentEnd(s.Source, s.At)
		if s.At < 0 {
			s.giveUp()
		}
	case s.dialect.LineComment != "" && s.Sees(s.dialect.LineComment):
		s.SkipLine()
	default:
		return false
	}
	return true
}

// token moves past the token that starts with c.
func (s *Scanner) token(c byte) Class {
	if read := s.dialect.Tokens[c]; read != nil {
		return read(s)
	}
	if isWordByte(c) {
		return s.word()
	}
	switch c {
	case '(':
		if s.Last == Word && startsHeader(s.LastWord()) {
			return s.OpenHeader()
		}
		s.Push(c)
	case '[', '{':
		s.Push(c)
	case ')':
		return s.closeBracket('(', c)
	case ']':
		return s.closeBracket('[', c)
	case '}':
		return s.closeBracket('{', c)
	case '"', '\'', '`':
		return s.SkipString()
	}
	s.At++
	return c
}

// startsHeader knows the words after whose parentheses a statement is not over: "if (a)", "for await (a of b)".
func startsHeader(word string) bool {
	return word == "if" || word == "for" || word == "while" || word == "with" || word == "await"
}

// OpenHeader moves past a "(" after whose end the statement is not over.
func (s *Scanner) OpenHeader() Class {
	s.open = append(s.open, Opener{Kind: '(', Offset: s.At, isHeader: true})
	s.At++
	return '('
}

func (s *Scanner) closeBracket(opener, closer byte) Class {
	s.At++
	switch kind := s.Innermost().Kind; {
	case kind == opener:
		if s.Innermost().isHeader {
			s.headerEnd = s.At
		}
		s.Pop()
	case closer == '}' && isHooksOwn(kind) && s.dialect.Resume != nil:
		s.Pop()
		return s.dialect.Resume(s, kind)
	default:
		s.Stop()
	}
	return closer
}

func isHooksOwn(kind byte) bool { return kind != 0 && kind != '(' && kind != '[' && kind != Block }

func (s *Scanner) word() Class {
	word := s.NextWord()
	s.At += len(word)
	if s.dialect.AfterWord != nil {
		return s.dialect.AfterWord(s, word)
	}
	if s.dialect.PrefixedString == nil || s.At == len(s.Source) {
		return Word
	}
	next := s.Source[s.At]
	mayBePrefix := next == '"' || next == '\'' || next == '#'
	if mayBePrefix && s.dialect.PrefixedString(s, word) {
		return Literal
	}
	return Word
}

// SkipString moves past the string that starts here, in one of the dialect's forms.
func (s *Scanner) SkipString() Class {
	quote := s.Source[s.At]
	for _, form := range s.dialect.Strings {
		if form.Delimiter[0] == quote && s.Sees(form.Delimiter) {
			s.At += len(form.Delimiter)
			s.skipStringBody(form)
			return Literal
		}
	}
	s.giveUp()
	return Literal
}

func (s *Scanner) skipStringBody(form String) {
	if form.Raw && form.Multiline {
		s.SkipPast(form.Delimiter)
		return
	}
	source, quote := s.Source, form.Delimiter[0]
	for at := s.At; at < len(source); at++ {
		switch c := source[at]; {
		case c == quote:
			s.At = at
			if s.Sees(form.Delimiter) {
				s.At += len(form.Delimiter)
				return
			}
		case c == '\\' && !form.Raw:
			at++
		case c == '\n' && !form.Multiline:
			s.giveUp()
			return
		}
	}
	s.giveUp()
}
