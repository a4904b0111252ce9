package css

import (
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func (d dialect) directives() syntax.Directives {
	directives := syntax.Directives{
		Prefixes: []string{"/*!", "/*#", "/*@", "/* csslint", "/*csslint", "/* postcss"},
		IsRead:   isLoneWord,
		IsCode:   d.isStatement,
		Words:    []string{"stylelint-", "autoprefixer", "purgecss", "rtl:", "webpackIgnore", "@license", "@preserve", `\*/`},
	}
	switch d {
	case scss:
		directives.Code = evaluatedComments
	case less: // Easy LESS takes its options from a comment.
		directives.Prefixes = append(directives.Prefixes, "// out:", "// main:", "// compress:", "// lesshint")
	}
	return directives
}

// evaluatedComments picks those such as /* #{$a} */, which can call a function or fail the build.
func evaluatedComments(group syntax.Group) (code []syntax.Extent, decided bool) {
	for _, comment := range group.Comments {
		if text := comment.Text(); strings.HasPrefix(text, "/*") && strings.Contains(text, "#{") {
			code = append(code, syntax.Extent{Start: comment.Start(), End: comment.End()})
		}
	}
	return code, false
}

// isStatement finds a commented-out line such as "@include a;", which looks like a pragma. The tags of SassDoc, after "///", do too.
func (d dialect) isStatement(line directive.Line) bool {
	rest, isAtRule := strings.CutPrefix(line.Body, "@")
	if !isAtRule || rest == "" {
		return false
	}
	if d == scss && line.Mark == "///" {
		return true
	}
	after := strings.TrimLeftFunc(rest, func(r rune) bool { return r < utf8.RuneSelf && isNameByte(byte(r)) })
	name := strings.TrimSuffix(rest, after)
	if name == "import" && line.Mark != "//" { // Some bundlers follow it even in a block comment.
		return false
	}
	usesVariable := d == less && (strings.HasPrefix(after, ":") || strings.HasPrefix(after, "()"))
	isKnown := usesVariable || kit.Lists(knownAtRules+" apply extend at-root", name) || kit.Lists(scssStatements, "@"+name)
	return isKnown && strings.ContainsAny(after, ";{")
}

// isLoneWord finds a note to a PostCSS plugin, such as /*no*/.
func isLoneWord(line directive.Line) bool {
	name := directive.Name(line.Body)
	return name != "" && name == strings.ToLower(name) && line.Text == "/*"+name+"*/"
}
