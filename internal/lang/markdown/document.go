//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"
	"sync"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"
	"github.com/yuin/goldmark/v2/util"

	"github.com/siftdiff/siftdiff/internal/fallback"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/model"
)

const (
	blanks      = " \t"
	spaces      = " \t\n"
	marginBytes = " \t>"
	// openerBytes can stand before the text of a block, as in "> 1. - a".
	openerBytes = marginBytes + "-+*.)0123456789"
)

// A document is a source with goldmark's tree of it. That tree says little about
// where markup stands, so the parsers are watched, and they mark the bytes that they take.
type document struct {
	kit.Reading
	root  ast.Node
	marks []kind // for each byte
	// closingFences has the offset of each fenced block's last line, if it is closed.
	closingFences map[ast.Node]int
	frontMatter   frontMatter
}

var (
	documentKey = parser.NewContextKey()
	blockParser = sync.OnceValue(func() parser.Parser { return newParser() })
	fullParser  = sync.OnceValue(func() parser.Parser {
		return newParser(parser.NewCodeSpanParser(), parser.NewLinkParser(), parser.NewAutoLinkParser(), parser.NewRawHTMLParser(), parser.NewEmphasisParser())
	})
)

// newParser lists goldmark's parsers in their usual order.
func newParser(inlines ...parser.InlineParser) parser.Parser {
	options := []parser.Option{
		parser.WithDefaultParsers(false),
		parser.WithExtensions(extension.NewTableParser()),
		parser.WithParagraphTransformers(util.Prioritized[parser.ParagraphTransformer](definitionFinder{}, 0)),
	}
	for rank, block := range []parser.BlockParser{
		parser.NewSetextHeadingParser(), parser.NewThematicBreakParser(), parser.NewListParser(), parser.NewListItemParser(),
		watchedCode{parser.NewCodeBlockParser()}, parser.NewATXHeadingParser(), watchedCode{parser.NewFencedCodeBlockParser()},
		parser.NewBlockquoteParser(), parser.NewHTMLBlockParser(), parser.NewParagraphParser(),
	} {
		options = append(options, parser.WithBlockParsers(util.Prioritized(block, rank)))
	}
	for rank, inline := range inlines {
		options = append(options, parser.WithInlineParsers(util.Prioritized[parser.InlineParser](watchedInline{inline}, rank)))
	}
	return parser.New(options...)
}

// parse takes a nil tree if there is no budget to charge.
func parse(with parser.Parser, source string, tree *syntax.Sketch) (*document, error) {
	if isTooDeep(source) {
		return nil, fallback.New(model.FallbackTooDeep, kit.TooDeepText)
	}
	d := &document{
		Reading: kit.Reading{Source: source, Tree: tree}, marks: make([]kind, len(source)),
		closingFences: map[ast.Node]int{}, frontMatter: findFrontMatter(source),
	}
	body := source
	if end := d.frontMatter.end; end > 0 {
		body = strings.Repeat(" ", end-1) + "\n" + source[end:] // This keeps every offset.
	}
	context := parser.NewContext()
	context.Set(documentKey, d)
	d.root = with.ParseStringSource(body, parser.WithContext(context))
	return d, nil
}

// isTooDeep finds a line such as ">>>>…", on which goldmark's work is quadratic.
func isTooDeep(source string) bool {
	const maxOpeners = 100
	for line := range strings.Lines(source) {
		margin := line[:len(line)-len(strings.TrimLeft(line, openerBytes))]
		if len(margin) <= maxOpeners {
			continue
		}
		openers := strings.Count(margin, ">") + len(strings.Fields(margin))
		if openers > maxOpeners {
			return true
		}
	}
	return false
}

func documentOf(context parser.Context) *document {
	d, _ := context.Get(documentKey).(*document)
	return d
}

func linesOf(node ast.Node) []text.Segment {
	if block, isBlock := node.(ast.BlockNode); isBlock {
		return block.Source()
	}
	return nil
}

// startOf is -1 for the root. goldmark's Pos is not set for a paragraph of one line.
func startOf(node ast.Node) int {
	if node.Parent() == nil {
		return -1
	}
	if ast.IsParagraph(node) {
		return linesOf(node)[0].Start
	}
	return node.Pos()
}

func (d *document) mark(as kind, start, end int) {
	for at := start; at < end; at++ {
		d.marks[at] = as
	}
}

func (d *document) lineStart(offset int) int {
	return strings.LastIndexByte(d.Source[:offset], '\n') + 1
}

// marginOf is the text before an offset on its line.
func (d *document) marginOf(offset int) string { return d.Source[d.lineStart(offset):offset] }

// textEnd is the end of an offset's line, without the blanks that trail it.
func (d *document) textEnd(offset int) int {
	return offset + len(strings.TrimRight(d.Source[offset:d.LineEnd(offset)], blanks))
}

// watchedCode marks the lines of code blocks, and notes where a fence closes one.
type watchedCode struct{ parser.BlockParser }

func (w watchedCode) Continue(node ast.Node, reader text.Reader, context parser.Context) parser.State {
	_, line := reader.PeekLine()
	state := w.BlockParser.Continue(node, reader, context)
	if code, _ := node.(*ast.CodeBlock); state == parser.Close && code.CodeBlockKind == ast.CodeBlockKindFenced {
		documentOf(context).closingFences[node] = line.Start
	}
	return state
}

func (w watchedCode) Close(node ast.Node, reader text.Reader, context parser.Context) {
	w.BlockParser.Close(node, reader, context)
	code, _ := node.(*ast.CodeBlock)
	for _, line := range code.Value.Segments() {
		documentOf(context).mark(kindCodeLine, line.Start, line.Stop)
	}
}

// definitionFinder reads "[label]: url", but lets no link refer to it. So a paragraph
// reads the same whether or not the definition is in the excerpt.
type definitionFinder struct{}

func (definitionFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, context parser.Context) {
	if lines := paragraph.Source(); len(lines) > 0 && documentOf(context).ByteAt(lines[0].Start) == '[' {
		parser.LinkReferenceParagraphTransformer.Transform(paragraph, reader, withoutDefinitions{context})
	}
}

type withoutDefinitions struct{ parser.Context }

func (withoutDefinitions) AddLinkDefinition(parser.LinkDefinition) {}
