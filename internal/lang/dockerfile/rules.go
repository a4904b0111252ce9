package dockerfile

import (
	"strconv"
	"strings"
	"unicode"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func rules() *syntax.Language {
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames[:], Read: read},
		Comments: []string{"comment", "parser_directive"},
		Nodes: map[string]syntax.Rule{
			"keyword":      kit.FoldCase,
			"continuation": syntax.Always(syntax.Action{Op: syntax.OpReflow}),
		},
		Styles:     []string{"keyword case"},
		Gap:        nameHeaderGap,
		CRLF:       syntax.CRLFIsSpace,
		IgnoresBOM: true,
		Unsafe:     findUnsafe,
		Symbols:    map[string]syntax.SymbolRule{"stage": declareStage},
	}
	language.Directives = directives(language)
	return language
}

// nameHeaderGap tells the directives that are in force from comments of the same shape further down.
func nameHeaderGap(gap syntax.Gap) string {
	if gap.Prev.Exists() {
		return ""
	}
	if count := len(parserDirectives(gap.Text)); count > 0 {
		return strconv.Itoa(count) + " parser directives"
	}
	return ""
}

// parserDirectives reads the lines "# key=value" at the very top.
func parserDirectives(source string) map[string]string {
	found := map[string]string{}
	for line := range strings.Lines(source) {
		setting, isComment := strings.CutPrefix(strings.TrimSpace(line), "#")
		key, value, _ := strings.Cut(setting, "=")
		key, value = strings.ToLower(strings.TrimSpace(key)), strings.TrimSpace(value)
		if !isComment || value == "" || !kit.Lists("syntax escape check", key) {
			break
		}
		found[key] = value
	}
	return found
}

func findUnsafe(_, source string) (offset int, reason string) {
	for line := range strings.Lines(source) {
		if kit.IsTemplateLine(line, "#") || kit.HoldsAny(line, "{%", "<%") {
			return 0, kit.TemplatedText
		}
	}
	if frontend := parserDirectives(source)["syntax"]; frontend != "" && !strings.Contains(frontend, "docker/dockerfile") {
		return 0, "the syntax directive names another build frontend"
	}
	if at := strings.IndexFunc(source, func(r rune) bool { return unicode.IsSpace(r) && !strings.ContainsRune(" \t\r\n", r) }); at >= 0 {
		return at, "unusual white space"
	}
	return 0, ""
}

// A stage goes by its name or, without one, its image.
func declareStage(stage syntax.Raw) syntax.Declaration {
	from := stage.First()
	return syntax.Declaration{Kind: "stage", Name: from.Last(), Body: from.Next()}
}
