package component

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// The names of the white space that a compiler reads.
const (
	gapJoined = "joined"
	gapSpace  = "space"
)

// sharedRules are the rules that Vue and Svelte share. mayCloseItself names the elements for which <a></a> is <a/>.
func sharedRules(read func(path, source string, tree *syntax.Sketch) error, mayCloseItself func(name string) bool) *syntax.Language {
	isEmpty := func(element syntax.Raw) bool {
		content := element.First().Next()
		return (!content.Exists() || content.Is("end_tag")) && element.Is("element") && mayCloseItself(nameOf(element))
	}
	language := &syntax.Language{
		Reader:   &syntax.Reader{Kinds: kindNames, Read: read},
		Cuttable: []string{"document", "element", "block"},
		Comments: []string{"comment"},
		Nodes: map[string]syntax.Rule{
			"optional": syntax.Always(syntax.Drop),
			"end_tag":  syntax.When(func(tag syntax.Raw) bool { return isEmpty(tag.Parent()) }, syntax.Drop),
			"data":     kit.MarkLineEnd,
			// After the comma, "a, b" and "(a, b)" stay apart, as they do in the code that a compiler writes.
			"expression":      embedScript("(0,", ")"),
			"pattern":         embedScript("(function(", ",_){})"),
			"signature":       embedScript("(function", "{})"),
			"statements":      embedScript("()=>{", "}"),
			"type_parameters": embed("typescript", "(function<", ">(){})"),
			"declarations":    embed("css", "a{", "}"),
		},
		Tokens: map[string]syntax.Rule{
			">": syntax.When(func(end syntax.Raw) bool { return isEmpty(end.Parent().Parent()) }, syntax.Respell("/>")),
			"<": syntax.When(func(token syntax.Raw) bool { return token.Text() == "'" }, syntax.Respell(`"`)),
		},
		Styles:     []string{"attribute quotes", "self-closing tags", "shorthand attributes", "those of the scripts and styles"},
		CRLF:       syntax.CRLFIsLF,
		IgnoresBOM: true,
		Directives: syntax.Directives{Words: []string{"svelte-ignore", "@vue-"}, IsCode: isMarkup},
	}
	for _, name := range kindNames[kindJavaScript:] {
		language.Nodes[name] = lang.EmbedByKind
	}
	return language
}

func embed(language, before, after string) syntax.Rule {
	return func(syntax.Raw) syntax.Action {
		return syntax.Embed(syntax.Inner{Language: lang.Named(language), Before: before, After: after})
	}
}

// embedScript is the rule for code in the markup, which is in the language of the file's scripts.
func embedScript(before, after string) syntax.Rule {
	javascript, typescript := embed("javascript", before, after), embed("typescript", before, after)
	return func(n syntax.Raw) syntax.Action {
		if kit.FileShows(n, "typescript", usesTypeScript) {
			return typescript(n)
		}
		return javascript(n)
	}
}

func usesTypeScript(file string) bool {
	for _, after := range strings.Split(file, "lang")[1:] {
		value, isAttribute := strings.CutPrefix(strings.TrimLeft(after, spaces), "=")
		value = strings.TrimLeft(value, spaces+`"'`)
		if isAttribute && kit.Lists("ts tsx typescript", value[:nameLength(value)]) {
			return true
		}
	}
	return false
}

// nameOf is the name of an element.
func nameOf(element syntax.Raw) string { return element.First().First().Next().Text() }

// spaceIn is a gap without its comments, which a production build drops.
func spaceIn(gap string) (space string) {
	if !strings.Contains(gap, "<!--") {
		return gap
	}
	var kept strings.Builder
	for gap != "" {
		space, gap, _ = strings.Cut(gap, "<!--")
		kept.WriteString(space)
		_, gap, _ = strings.Cut(gap, "-->")
	}
	return kept.String()
}

var startsAttribute = lazy.Pattern(`^[:@#]?[\w:.|-]+=["{]`)

// isMarkup finds a line of a template that was commented out.
func isMarkup(line directive.Line) bool {
	isInsideComment := line.Mark == ""
	return strings.IndexAny(line.Body, "<{") == 0 || (isInsideComment && startsAttribute().MatchString(line.Body))
}
