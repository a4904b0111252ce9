package sql

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{
		Prefixes: []string{"/*+", "/*!", "/*M!", "/*T!", "/*%", "/*#", "/*^", "-- { ", "/* name:"},
		IsRead:   isMarker,
		IsCode:   isStatement,
		Code:     pickMarkers,
	}
}

// isMarker finds what migration tools and code generators read.
func isMarker(line directive.Line) bool {
	text := strings.ToLower(strings.Trim(line.Body, "-=#*+ \t"))
	if line.Mark == "/*" {
		return line.Touches() && isHint(line.Body)
	}
	if !strings.HasPrefix(line.Mark, "--") || text == "" {
		return false
	}
	first, rest := directive.CutWord(text)
	second, more := directive.CutWord(rest)
	hasSigil := kit.IsOneOf(text[0], ":!/") // -- :name a, -- //@UNDO
	isHeading := kit.Lists("name: depends: requires: include: transactional: liquibase changeset rollback preconditions precondition-sql-check", first)
	isAboutTransaction := more == "" && strings.Contains(text, "transaction") && !kit.HoldsAny(text, "transactions", ";") // -- NO TRANSACTION
	typesParameter := first == "@param" && strings.HasPrefix(second, "{")                                                 // -- @param {Int} $1:id
	boundsStatement := rest == "" && kit.Lists("statementbegin statementend split", first)
	return hasSigil || isHeading || isAboutTransaction || typesParameter || boundsStatement ||
		startsSection(first, second, more) || kit.HoldsAny(text, "!ups", "!downs", "drop below")
}

// isHint finds what a proxy routes a query by: /*master*/ or /*vt+ PLANNER=a */.
func isHint(body string) bool {
	name := directive.Name(body)
	return name != "" && (name == body || body[len(name)] == '+')
}

// startsSection finds "down", "Down Migration" and "rambler down", but not "clean up".
func startsSection(first, second, more string) bool {
	isDirection := func(word string) bool {
		return kit.Lists("up down upgrade downgrade undo revert rollback", strings.TrimRight(word, ":"))
	}
	if isDirection(first) {
		return second == "" || strings.HasPrefix(second, "migration") || kit.Lists("script section", second)
	}
	return isDirection(second) && more == "" && !kit.Lists("clean set look back sum round roll tidy speed warm", first)
}

// isStatement finds the keywords of SQL that was commented out, which are in capitals as a preprocessor's are.
func isStatement(line directive.Line) bool {
	name := directive.Name(line.Body)
	isKeyword := kit.Lists("BEGIN END IF ELSE ELSIF FOR SET WHERE AND OR ON VALUES COUNT SUM MIN MAX AVG COALESCE CAST NOW", name)
	isLabel := strings.HasPrefix(line.Body[len(name):], ":") // -- CHECK: 1
	return line.Mark == "--" && !line.Touches() && isKeyword && !isLabel
}

// pickMarkers finds "--x", which to MySQL is no comment, and the name of a parameter before its test value: /* id */99.
func pickMarkers(group syntax.Group) ([]syntax.Extent, bool) {
	for _, comment := range group.Comments {
		line := directive.Split(comment.Text())
		isRuler := len(line.Mark) > len("--") && comment.StartsLine() // --- Tables
		touchesDashes := strings.HasPrefix(line.Mark, "--") && line.Body != "" && (line.Touches() || line.Mark != "--") && !isRuler
		touchesValue := line.Mark == "/*" && comment.End() == group.Next.Start() && startsValue(group.Next.Text())
		if touchesDashes || touchesValue {
			return []syntax.Extent{group.Extent()}, true
		}
	}
	return nil, false
}

func startsValue(token string) bool {
	return token != "" && (kit.IsDigit(token[0]) || kit.IsOneOf(token[0], "'(-") || kit.Lists("true false null date time timestamp", strings.ToLower(token)))
}
