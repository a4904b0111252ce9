package php

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives(language *syntax.Language) syntax.Directives {
	return syntax.Directives{
		Words:   []string{"phpcs:", "@phpstan-", "@psalm-", "@codeCoverageIgnore", "@codingStandards"},
		Readers: []string{"getDocComment(", "file_get_contents(__FILE__"},
		Code:    func(group syntax.Group) ([]syntax.Extent, bool) { return documentedTypes(language, group) },
	}
}

// documentedTypes picks from docblocks the tags, types and names that checkers
// and serialisers read. A block with any other annotation is code as a whole.
func documentedTypes(language *syntax.Language, group syntax.Group) (code []syntax.Extent, decided bool) {
	all := []syntax.Extent{group.Extent()}
	for _, comment := range group.Comments {
		at, isDocblock := comment.Start(), strings.HasPrefix(comment.Text(), "/**")
		for line := range strings.Lines(comment.Text()) {
			body := strings.TrimLeft(line, "/* \t")
			start := at + len(line) - len(body)
			at += len(line)
			length, closed := typedTagLength(body)
			switch {
			case !isDocblock && language.IsDirectiveLine(line):
				return nil, false
			case !isDocblock:
			case !closed, holdsAnnotation(body), holdsData(body): // "@return array{", "@Route("/")"
				return all, true
			case length > 0:
				code = append(code, syntax.Extent{Start: start, End: start + length})
			case language.IsDirectiveLine(line):
				return nil, false
			}
		}
	}
	return code, true
}

// holdsAnnotation finds "@Name" or "@\Name", which annotation readers take anywhere in a docblock.
func holdsAnnotation(line string) bool {
	for word := range strings.FieldsSeq(line) {
		// In ASCII only "[" lies between the capitals and the backslash.
		if len(word) > 1 && word[0] == '@' && 'A' <= word[1] && word[1] <= '\\' {
			return true
		}
	}
	return false
}

// typedTagLength measures "@param int $n" at the start of a line. A type that goes on below is not closed.
func typedTagLength(line string) (length int, closed bool) {
	line = strings.TrimSuffix(strings.TrimRight(line, " \t\r\n"), "*/")
	reading := kit.Reading{Source: strings.TrimRight(line, " \t")}
	if !reading.Sees("@") {
		return 0, true
	}
	tagEnd := reading.WordEnd(len("@"))
	if !kit.Lists("param return var throws property", line[len("@"):tagEnd]) {
		return 0, true
	}
	return reading.TypeEnd(tagEnd)
}

// holdsData finds a tag that is followed by JSON or by arguments, as in `@example ["/api", 200]`.
func holdsData(line string) bool {
	tag, isTag := strings.CutPrefix(line, "@")
	value := strings.TrimLeft(tag[len(directive.Name(tag)):], " ")
	return isTag && (strings.HasPrefix(tag, "example(") || strings.HasPrefix(value, `["`) || strings.HasPrefix(value, `{"`) ||
		(strings.HasPrefix(tag, "example") && value != "" && kit.IsOneOf(value[0], "[{")))
}
