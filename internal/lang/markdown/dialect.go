//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"path"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tables "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A dialect is what a file shows of the program that reads it.
type dialect struct {
	// isPythonMarkdown is for MkDocs, which nests by four spaces and needs a blank line above a list.
	isPythonMarkdown bool
	showsLineEnds    bool
	// isForModel says that the source is read, and not the page.
	isForModel bool
	// isSlides says that "---" turns the page, and that comments are notes and settings.
	isSlides bool
}

func dialectOf(file, whole string) dialect {
	return dialect{isPythonMarkdown: showsMkDocs(whole), showsLineEnds: isIssueTemplate(file), isForModel: isForModel(file), isSlides: isSlides(file, whole)}
}

func showsMkDocs(source string) bool {
	for line := range strings.Lines(source) {
		if line = strings.TrimLeft(line, blanks); opensIndentedBlock(line) || startsWithAny(line, "--8<--", "/// ") {
			return true
		}
	}
	return false
}

// opensIndentedBlock finds the admonitions and tabs of MkDocs.
func opensIndentedBlock(line string) bool {
	return line != "" && kit.IsOneOf(line[0], "!?=") && startsWithAny(line, "!!!", "??? ", "???+", `=== "`, `===! "`, `===+ "`)
}

// isIssueTemplate finds the text of an issue or a pull request, in which code hosts show each line break.
func isIssueTemplate(file string) bool {
	return kit.HoldsAny(strings.ToLower(file), "issue_template", "pull_request_template", "merge_request_template")
}

// isForModel finds prompts, and instructions for coding agents.
func isForModel(file string) bool {
	file = "/" + strings.ToLower(file)
	name, _, _ := strings.Cut(path.Base(file), ".")
	return kit.Lists("agents agent claude gemini qwen skill warp crush conventions llms", name) || kit.HoldsAny(file,
		"prompt", "instructions", ".agent.", ".chatmode.", "/agents/", "/skills/", "/.agent", "/.claude", "/.cursor", "/.windsurf",
		"/.clinerules", "/.roo", "/.kiro/", "/.junie/", "/.gemini/", "/.codex/", "/.continue/", "/.amazonq/", "/.opencode/")
}

// isSlides knows Marp and Slidev.
func isSlides(file, source string) bool {
	return strings.Contains(strings.ToLower(file), "slides") || strings.Contains(source[:findFrontMatter(source).end], "marp:")
}

func startsWithAny(text string, prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(text, prefix) {
			return true
		}
	}
	return false
}

// markLayout keeps the indentation of a block, and the lack of a blank line above one that needs it.
func (r *reader) markLayout(node ast.Node) {
	switch node.(type) {
	case *ast.List, *tables.Table:
		above := r.lineStart(startOf(node)) - 1
		isNested := node.Parent() != r.root
		if above > 0 && !isNested && r.textEnd(r.lineStart(above)) > r.lineStart(above) {
			r.marks[above] = kindExact
		}
	case *ast.ListItem, *ast.Paragraph, *ast.Heading, *ast.Blockquote, *ast.CodeBlock, *ast.HTMLBlock:
	default:
		return
	}
	start := r.lineStart(startOf(node))
	r.mark(kindExact, start, r.Skip(start, blanks))
}

// markForeignLines keeps the lines of a paragraph that some dialect reads line by line.
func (r *reader) markForeignLines(block ast.Node, lines []text.Segment) {
	heading, isHeading := block.(*ast.Heading)
	isUnderlined := isHeading && heading.HeadingKind == ast.HeadingKindSetext
	if !isUnderlined && !ast.IsParagraph(block) {
		return
	}
	first := r.Source[lines[0].Start:lines[0].Stop]
	isSetting := strings.HasPrefix(first[len(directive.Name(first)):], ": ")
	isHeader := isSetting && (lines[0].Start == 0 || isUnderlined) // "Title: a" for Pelican; "layout: b" above a slide's "---"
	isModule := startsWithAny(first, "import ", "export ")         // MDX
	keepsRest := isHeader || isModule
	if _, isInItem := block.Parent().(*ast.ListItem); isInItem && startsWithAny(first, "[ ", "[\t", "[\n") {
		r.mark(kindExact, lines[0].Start, r.Skip(lines[0].Start+1, blanks)) // "[  ]" is no check box.
	}
	for _, line := range lines {
		text := r.Source[line.Start:line.Stop]
		keepsRest = keepsRest || opensIndentedBlock(text)
		switch {
		case keepsRest:
			r.mark(kindExact, r.lineStart(line.Start), r.LineEnd(line.Start))
		case isForeignLine(text):
			r.mark(kindExact, line.Start, line.Start+len(strings.TrimRight(text, spaces)))
		case startsWithAny(text, ": ", "~ ", "[^") && (text[0] != '[' || strings.Contains(text, "]:")):
			r.marks[line.Start] = kindExact // A definition or a footnote must start its line.
		}
	}
	if isHeader && isUnderlined {
		underline := r.LineEnd(lines[len(lines)-1].Start)
		r.mark(kindExact, underline, r.LineEnd(underline+1))
	}
}

func isForeignLine(line string) bool {
	if line == "" || syntax.IsWordByte(line[0]) {
		return false
	}
	isAlert := strings.HasPrefix(line, "[!") && !strings.HasPrefix(line, "[![")        // [!NOTE], but not a badge
	isAbbreviation := strings.HasPrefix(line, "*[") && kit.HoldsAny(line, "]:", "] :") // *[CLI]: …
	return isAlert || isAbbreviation || startsWithAny(line,
		"::", "///", "+++", "^^^", ";;;", // containers
		"{", "<<<", "--8<--", "@[", "@include", "@import", "!include", "![[", "[TOC]", "[[", // attributes, tags and includes
		"|", "+-", "+=", // tables of other dialects
		"% ", "$$", `\[`, `\begin`, // MyST's comments and formulas
	)
}

// markForeignSpans keeps the parts of a text in which some dialect sees no Markdown.
func (r *reader) markForeignSpans(start, end int) {
	unclosed := map[string]bool{}
	markUpTo := func(from int, closer string) (last int) {
		length := -1
		if !unclosed[closer] {
			length = strings.Index(r.Source[min(from+2, end):end], closer)
		}
		if length < 0 {
			unclosed[closer] = true
			return from
		}
		stop := from + 2 + length + len(closer)
		r.mark(kindExact, from, stop)
		return stop - 1
	}
	for at := start; at < end; at++ {
		if !kit.IsOneOf(r.Source[at], `$\[:w@`) || r.marks[at] != plain {
			continue
		}
		switch rest := r.Source[at:end]; {
		case strings.HasPrefix(rest, "$$"):
			at = markUpTo(at, "$$")
		case rest[0] == '$' && !kit.IsOneOf(r.ByteAt(at+1), spaces):
			at = markUpTo(at, "$")
		case strings.HasPrefix(rest, `\(`):
			at = markUpTo(at, `\)`)
		case strings.HasPrefix(rest, `\[`) && kit.IsOneOf(r.ByteAt(at+2), spaces+`\`):
			at = markUpTo(at, `\]`)
		case strings.HasPrefix(rest, "[["): // a link in a wiki
			at = markUpTo(at, "]]")
		case startsWithAny(rest, "://", "www.", "@"), rest[0] == ':' && syntax.IsWordByte(r.ByteAt(at+1)):
			at = r.keepAddress(at, end)
		}
	}
}

// keepAddress keeps "_", "*" and "\" inside a bare address or an emoji's name, and returns the last byte of that.
func (r *reader) keepAddress(start, limit int) (last int) {
	end := start
	for end < limit && !kit.IsOneOf(r.Source[end], spaces) {
		end++
	}
	inner := strings.TrimRight(r.Source[start:end], "*_~.,:;!?)")
	for at := start; at < start+len(inner); at++ {
		if kit.IsOneOf(r.Source[at], `*_\`) && r.marks[at] != kindCode && r.marks[at] != kindComment {
			r.marks[at] = kindExact
		}
	}
	return end - 1
}
