package template

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// sharedRules lack a Gap. Outside the tags, each dialect names a gap by the white space that it puts out.
func sharedRules(d dialect) *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: d.read},
		Cuttable: []string{"template", "section"},
		Comments: []string{"comment"},
		Atoms:    []string{"string"},
		Nodes:    map[string]syntax.Rule{"section": syntax.Always(syntax.Unwrap), "text": spellText},
		Tokens: map[string]syntax.Rule{
			kindNames[kindOpener]:   withoutTrimMarker,
			kindNames[kindCloser]:   withoutTrimMarker,
			kindNames[kindOptional]: syntax.Always(syntax.Drop),
		},
		KeepsFinalNewline: true,
		Symbols:           map[string]syntax.SymbolRule{"section": declaresKey, "definition": declaresTemplate},
	}
	language.Directives.Code = func(group syntax.Group) ([]syntax.Extent, bool) { return findDirectives(language, group), true }
	return language
}

// withoutTrimMarker leaves it to the gap beside a delimiter to show whether the marker trims anything.
func withoutTrimMarker(delimiter syntax.Raw) syntax.Action {
	text := delimiter.Text()
	if text == "{{" || text == "{%" {
		return syntax.Respell(withIndent(delimiter))
	}
	return syntax.Respell(strings.Trim(text, "-+"))
}

func spellText(text syntax.Raw) syntax.Action { return syntax.Respell(withIndent(text)) }

// withIndent adds to a token the indentation that is put out before it. The gap
// has that too, but a line that moves is known by its own tokens.
func withIndent(token syntax.Raw) string {
	source := token.Source()
	above := strings.TrimRight(source[:token.Start()], " \t")
	previous := trimSpaceRight(above)
	isTrimmed := kit.HoldsAny(previous[max(0, len(previous)-len("-}}")):], "-}}", "-%}", "-#}")
	if isTrimmed || !strings.HasSuffix(above, "\n") {
		return token.Text()
	}
	return source[len(above):token.End()]
}

// isInsideTag reports a gap whose white space is never put out.
func isInsideTag(gap syntax.Gap) bool {
	return gap.Next.Exists() && !gap.Next.Is("text", kindNames[kindOpener])
}

func declaresKey(section syntax.Raw) syntax.Declaration {
	line := section.First()
	if !line.First().Exists() {
		return syntax.Declaration{}
	}
	found := syntax.Declaration{Kind: "field", Name: line.First(), Body: line}
	if below := line.Next(); strings.HasSuffix(line.Text(), ":") && below.Exists() && below.StartsLine() {
		found.Kind = "section"
	}
	return found
}

// declaresTemplate reads {{ define "name" }} and {% macro name(a) %}.
func declaresTemplate(definition syntax.Raw) syntax.Declaration {
	header := definition.First()
	name := header.First().Next().Next()
	if name.Is("string") {
		name = name.First()
	}
	return syntax.Declaration{Kind: "template", Name: name, Body: header.Next()}
}

// findDirectives judges the lines between a comment's delimiters. A tag among them is an example, and does not run.
func findDirectives(language *syntax.Language, group syntax.Group) (code []syntax.Extent) {
	for _, comment := range group.Comments {
		start := comment.Start()
		for line := range strings.Lines(comment.Text()) {
			body := strings.TrimRight(strings.TrimLeft(line, "{#/*-+"+space), "}#/*-+"+space)
			isExample := (start > comment.Start() && kit.HasJinjaMark(line)) || kit.HasJinjaMark(body)
			if !isExample && language.IsDirectiveLine("# "+body) {
				at := start + strings.Index(line, body)
				code = append(code, syntax.Extent{Start: at, End: at + len(body)})
			}
			start += len(line)
		}
	}
	return code
}
