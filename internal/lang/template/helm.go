package template

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func helmRules() *syntax.Language {
	language := sharedRules(dialect{nextTag: nextAction, roleOf: roleOfAction})
	language.Nodes["string"] = spellGoString
	language.Styles = []string{"quotes", "trim markers that trim nothing"}
	language.Gap = nameHelmGap
	language.CRLF = syntax.CRLFIsSpace // Outside an action it is put out, like any other white space.
	return language
}

// nextAction reports whether there is another action. Unlike text/template/parse, it keeps the place of every token.
func nextAction(s *kit.TagScanner) bool {
	skip := strings.Index(s.Source[s.At:], "{{")
	if skip < 0 {
		return false
	}
	start := s.At + skip
	delimiterEnd, inside := start+len("{{"), start+len("{{")
	if trimsLeft(s.Source[start:]) {
		delimiterEnd, inside = start+len("{{-"), start+len("{{- ")
	}
	s.Begin(start, delimiterEnd)
	if strings.HasPrefix(s.Source[inside:], "/*") {
		length := goCommentLength(s.Source[start:])
		s.IsBroken = length < 0
		s.EndAsComment(start + length)
	} else {
		s.IsBroken = !readActionTokens(s)
	}
	return !s.IsBroken
}

// trimsLeft holds for "{{- 1", but not for the negative number of "{{-1".
func trimsLeft(action string) bool {
	return len(action) > len("{{-") && action[len("{{")] == '-' && kit.IsOneOf(action[len("{{-")], space)
}

// goCommentLength measures the comment that starts a text, or is -1. Nothing but a trim marker may lie between "*/" and "}}".
func goCommentLength(text string) int {
	_, body, _ := strings.Cut(text, "/*")
	_, rest, _ := strings.Cut(body, "*/")
	if rest != "" && kit.IsOneOf(rest[0], space) && strings.HasPrefix(rest[1:], "-}}") {
		return len(text) - len(rest) + len(" -}}")
	}
	if strings.HasPrefix(rest, "}}") {
		return len(text) - len(rest) + len("}}")
	}
	return -1
}

func readActionTokens(s *kit.TagScanner) (isClosed bool) {
	for s.SkipSpace(); s.At < len(s.Source); s.SkipSpace() {
		end := s.At + 1
		switch c := s.Source[s.At]; {
		case s.Sees("}}"):
			s.AddToken(s.At + len("}}"))
			return true
		case s.Sees("-}}") && kit.IsOneOf(s.Source[s.At-1], space):
			s.AddToken(s.At + len("-}}"))
			return true
		case c == '`':
			end += strings.IndexByte(s.Source[end:], '`') + 1
			if end == s.At+1 {
				return false
			}
		case kit.IsQuote(c):
			if end = goStringEnd(s.Source, s.At); end < 0 {
				return false
			}
		case isOperandByte(c):
			for isOperandByte(s.ByteAt(end)) {
				end++
			}
		case s.Sees(":="):
			end++
		case !kit.IsOneOf(c, "()|,="):
			return false
		}
		s.AddToken(end)
	}
	return false
}

// isOperandByte keeps $a.b.c and -1.5e+3 whole.
func isOperandByte(c byte) bool { return syntax.IsWordByte(c) || kit.IsOneOf(c, "$.+-") }

func goStringEnd(source string, start int) int {
	for at := start + 1; at < len(source) && source[at] != '\n'; at++ {
		switch source[at] {
		case source[start]:
			return at + 1
		case '\\':
			at++
		}
	}
	return -1
}

func roleOfAction(s *kit.TagScanner) role {
	switch s.TokenText(1) {
	case "define", "block":
		return opensDefinition
	case "if", "range", "with":
		return opensBlock
	case "end":
		return closesBlock
	}
	return standsAlone
}

func spellGoString(n syntax.Raw) syntax.Action {
	text := n.Text()
	if body := text[1 : len(text)-1]; text[0] == '`' && !strings.ContainsAny(body, "\"\\\r\n") {
		return syntax.Respell(`"` + body + `"`)
	}
	return syntax.Keep
}

func nameHelmGap(gap syntax.Gap) string {
	if isInsideTag(gap) {
		return kit.NameIf(gap.Text == "" && needSpace(gap.Prev.Text(), gap.Next.Text()), kit.GapTouching)
	}
	if isBetweenHelpers(gap) {
		return ""
	}
	var output strings.Builder
	isTrimmed := gap.Prev.Is(kindNames[kindCloser]) && gap.Prev.Text() == "-}}"
	for rest := gap.Text; ; {
		comment := strings.TrimLeft(rest, space)
		nextTrims := trimsLeft(comment) || (comment == "" && gap.Next.Text() == "{{-")
		if !isTrimmed && !nextTrims {
			output.WriteString(rest[:len(rest)-len(comment)])
		}
		if comment == "" {
			return output.String()
		}
		length := goCommentLength(comment)
		isTrimmed, rest = strings.HasSuffix(comment[:length], "-}}"), comment[length:]
	}
}

// needSpace reports two tokens that read otherwise, or not at all, when they touch: (a).b, not(a), $a=1.
func needSpace(left, right string) bool {
	if right == "(" && kit.Lists("if range with", left) {
		return false
	}
	return !kit.Lists("{{ ( | , := =", left) && !kit.Lists("}} ) | , :=", right)
}

// isBetweenHelpers finds white space around the definitions of a file such as _helpers.tpl, which Helm does not render.
func isBetweenHelpers(gap syntax.Gap) bool {
	header := gap.Next.Parent()
	startsDefinition := header.Parent().Is("definition") && !header.Prev().Exists()
	if gap.Next.Exists() && !startsDefinition {
		return false
	}
	token := gap.Next
	if !token.Exists() {
		token = gap.Prev
	}
	return token.Exists() && strings.HasPrefix(path.Base(token.Path()), "_") && kit.FileShows(token, "only defines", onlyDefines)
}

// onlyDefines is false for a partial with text of its own, which a chart may include by its path.
func onlyDefines(file string) bool {
	tags, depth, end := kit.TagScanner{Reading: kit.Reading{Source: file}}, 0, 0
	for nextAction(&tags) {
		isComment := len(tags.Tag.Tokens) == 0
		isOther := !isComment && tags.TokenText(1) != "define"
		if depth == 0 && (isOther || strings.Trim(file[end:tags.Tag.Start], space) != "") {
			return false
		}
		switch roleOfAction(&tags) {
		case opensDefinition, opensBlock:
			depth++
		case closesBlock:
			depth--
		}
		end = tags.Tag.End
	}
	return !tags.IsBroken && strings.Trim(file[end:], space) == ""
}
