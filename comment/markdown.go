package comment

import (
	"slices"
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/util"
)

// marginBytes can stand before the text of a block, as in "> 1. - a".
const marginBytes = " \t>-+*.)0123456789"

// A markdownLine is a line of a comment, with its line end.
type markdownLine struct {
	text string
	// isCode is set only if the line is surely within a code block, whatever the host's dialect.
	isCode bool
	// opens is set for the first fence of a code block.
	opens *fencedBlock
}

type fencedBlock struct {
	length   int // in lines, without the fences
	isClosed bool
}

// blockParser is CommonMark without inline markup, which has no say in where code blocks are.
var blockParser = sync.OnceValue(func() parser.Parser {
	options := []parser.Option{parser.WithDefaultParsers(false)}
	for rank, block := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		parser.NewCodeBlockParser(), parser.NewATXHeadingParser(), parser.NewFencedCodeBlockParser(),
		parser.NewBlockquoteParser(), parser.NewHTMLBlockParser(), parser.NewParagraphParser(),
	} {
		options = append(options, parser.WithBlockParsers(util.Prioritized(block, rank)))
	}
	return parser.New(options...)
})

// readMarkdown finds the code blocks of a comment.
func readMarkdown(source string) []markdownLine {
	var lines []markdownLine
	var ends []int
	end := 0
	for line := range strings.Lines(source) {
		end += len(line)
		lines, ends = append(lines, markdownLine{text: line}), append(ends, end)
	}
	if slices.ContainsFunc(lines, isTooDeep) {
		return lines
	}
	lineAt := func(offset int) int {
		i, _ := slices.BinarySearch(ends, offset+1)
		return min(i, len(lines)-1)
	}
	_ = ast.Walk(blockParser().ParseStringSource(source), func(node ast.Node, entering bool) (ast.WalkStatus, error) { // It never fails.
		code, isCode := node.(*ast.CodeBlock)
		if !entering || !isCode {
			return ast.WalkContinue, nil
		}
		rows := code.Value.Segments()
		for _, row := range rows {
			lines[lineAt(row.Start)].isCode = true
		}
		if code.CodeBlockKind == ast.CodeBlockKindFenced && !code.Info.IsEmpty() {
			first := lineAt(code.Info.Index().Start)
			after := first + 1 + len(rows)
			lines[first].opens = &fencedBlock{length: len(rows), isClosed: after < len(lines) && isClosingFence(lines[after].text)}
		}
		return ast.WalkContinue, nil
	})
	if doubt := firstDoubt(lines); doubt >= 0 {
		for i := doubt; i < len(lines); i++ {
			lines[i].isCode = false
		}
	}
	return lines
}

func isFence(text string) bool {
	return strings.HasPrefix(text, "```") || strings.HasPrefix(text, "~~~")
}

func isClosingFence(line string) bool {
	fence := strings.Trim(line, " \t\r\n>")
	return isFence(fence) && strings.Trim(fence, fence[:1]) == ""
}

// isTooDeep finds a line such as ">>>>…", on which the parser's work is quadratic.
func isTooDeep(line markdownLine) bool {
	const maxOpeners = 100
	margin := line.text[:len(line.text)-len(strings.TrimLeft(line.text, marginBytes))]
	return strings.Count(margin, ">")+len(strings.Fields(margin)) > maxOpeners
}

// firstDoubt returns the first line from which a host may see other code blocks than CommonMark does, or -1.
func firstDoubt(lines []markdownLine) int {
	// GitLab finds paragraphs by this attribute, which raw HTML can carry too.
	if slices.ContainsFunc(lines, func(line markdownLine) bool { return strings.Contains(strings.ToLower(line.text), "sourcepos") }) {
		return 0
	}
	isFirst := true
	for i, line := range lines {
		text := strings.TrimSpace(line.text)
		if text == "" || line.isCode {
			continue
		}
		startsWith := func(prefixes ...string) bool {
			return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
		}
		isFrontMatter := isFirst && startsWith("---", "+++", ";;;")
		// A long quote, mathematics, a footnote, a description list, a byte order mark, and HTML, whose blocks differ by version.
		if isFrontMatter || startsWith(">>>", "$$", "[^", ": ", "~ ", "\ufeff", "<") {
			return i
		}
		isFirst = false
	}
	return -1
}
