package php

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

func newDialect() *outline.Dialect {
	return &outline.Dialect{
		LineComment:        "//",
		HashIsComment:      func(s *outline.Scanner) bool { return !s.Sees("#[") },
		BlockCommentEnd:    kit.BlockCommentEnd,
		Strings:            []outline.String{{Delimiter: "'", Multiline: true}},
		Tokens:             [256]outline.TokenReader{'"': scanTemplate, '`': scanTemplate, '<': scanAngle},
		IsDisguised:        holdsOutput,
		BetweenStatements:  betweenStatements,
		CutsLastStatements: true,
		CutsArguments:      true,
	}
}

// holdsOutput reports whether any of the file may lie outside its tags. Even in a comment, "?>" ends the code.
func holdsOutput(source string) bool {
	code, isOpened := strings.CutPrefix(source, "<?php")
	if !isOpened || code == "" || code[0] > ' ' {
		return true
	}
	_, output, _ := strings.Cut(code, "?>")
	return strings.TrimSpace(output) != ""
}

const continuingWords = "else elseif catch finally while endif endfor endforeach endwhile endswitch enddeclare and or xor instanceof as"

func betweenStatements(s *outline.Scanner) bool {
	if !kit.FollowsTerminator(s) {
		return false
	}
	word := strings.ToLower(s.NextWord())
	return s.Sees("#[") || (word != "" && !kit.Lists(continuingWords, word))
}

// scanTemplate reads a string that may hold code: "a {$b["c"]}".
func scanTemplate(s *outline.Scanner) outline.Class {
	quote := s.Source[s.At]
	for s.At++; s.At < len(s.Source) && !s.Stopped(); s.At++ {
		switch s.Source[s.At] {
		case quote:
			s.At++
			return outline.Literal
		case '\\':
			s.At++
		case '{':
			skipHole(s)
		}
	}
	s.Stop()
	return outline.Literal
}

// skipHole moves to the "}" of "{$a}" or "${a}", if that is plain to find.
func skipHole(s *outline.Scanner) {
	followsDollar := s.Source[s.At-1] == '$' && s.Source[s.At-2] != '\\'
	if !followsDollar && !s.Sees("{$") {
		return
	}
	code, _, isClosed := strings.Cut(s.Rest()[len("{"):], "}")
	doubles, singles := strings.Count(code, `"`), strings.Count(code, "'")
	stringsClose := doubles%2 == 0 && singles%2 == 0 && (doubles == 0 || singles == 0) && !strings.Contains(code, `\`)
	if !isClosed || !stringsClose || kit.HoldsAny(code, "{", "\n", "`", "#", "//", "/*") {
		s.Stop()
		return
	}
	s.At += len("{") + len(code)
}

// scanAngle reads an operator or a heredoc, which ends at the first line that starts with its label.
func scanAngle(s *outline.Scanner) outline.Class {
	if !s.Sees("<<<") {
		s.At++
		return '<'
	}
	start := s.At + len("<<<")
	s.SkipLine()
	opening := strings.TrimSpace(s.Source[start:s.At])
	label, hasHoles := strings.Trim(opening, `"'`), !strings.HasPrefix(opening, "'")
	for ; s.At < len(s.Source) && !s.Stopped(); s.At++ {
		switch c := s.Source[s.At]; {
		case c == '{' && hasHoles:
			skipHole(s)
		case c == '\n':
			line := kit.Reading{Source: s.Source}
			word := line.Skip(s.At+1, " \t")
			if end := line.WordEnd(word); s.Source[word:end] == label && label != "" {
				s.At = end
				return outline.Literal
			}
		}
	}
	s.Stop()
	return outline.Literal
}
