//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	tables "github.com/yuin/goldmark/v2/extension/ast"
	"github.com/yuin/goldmark/v2/text"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

// A reader turns a document into a sketch. Its place is the end of the latest token.
type reader struct {
	*document
	dialect dialect
	// problem is set if goldmark gives a place that cannot be right.
	problem error
}

func read(path, source string, tree *syntax.Sketch) error {
	d, err := parse(fullParser(), source, tree)
	if err != nil {
		return err
	}
	r := reader{document: d, dialect: dialectOf(path, tree.Whole())}
	regions := d.foreignRegions()
	r.markBlocks(d.root)
	for _, region := range regions {
		d.mark(kindExact, region.Start, region.End)
	}
	r.addFrontMatter()
	r.addSections()
	r.skipTo(len(source))
	return r.problem
}

// markBlocks completes the marks of all text below a node.
func (r *reader) markBlocks(parent ast.Node) {
	for node := range parent.Children() {
		switch node := node.(type) {
		case *ast.Paragraph, *ast.Heading, *tables.TableCell:
			if lines := linesOf(node); len(lines) > 0 {
				start, end := lines[0].Start, lines[len(lines)-1].Stop
				(&stressMarker{document: r.document, at: start, end: end}).markChildren(node, 0)
				r.markForeignSpans(start, end)
				r.markForeignLines(node, lines)
			}
		case *ast.LinkReferenceDefinition:
			r.markTarget(startOf(node), r.endOfDefinition(node), node.Destination, node.Title)
		default:
			r.markBlocks(node)
		}
		if r.dialect.isPythonMarkdown {
			r.markLayout(node)
		}
	}
}

// skipTo passes what lies between two tokens. Anything there but white space and margins becomes a token by itself.
func (r *reader) skipTo(offset int) {
	if offset < r.At && r.problem == nil {
		r.problem = r.Problem(syntax.CouldNotParse, offset)
	}
	for r.At < offset {
		switch {
		case r.marks[r.At] == kindExact:
			r.addExactLines(r.endOfMark(r.At, offset))
		case r.Source[r.At] == '>':
			r.Take(int(kindMargin), r.At+1)
		default:
			r.At++
		}
	}
}

func (r *reader) addExactLines(end int) { r.TakeLines(int(kindExact), end) }

// add adds a token, which is compared as it is written if it is marked so.
func (r *reader) add(as kind, start, end int) {
	r.skipTo(start)
	if r.At >= end {
		return
	}
	if isCode := kindCodeLine <= as && as < kindText; r.marks[r.At] == kindExact && !isCode {
		as = kindExact
	}
	r.Take(int(as), end)
}

func (r *reader) open(as kind, start int) {
	r.skipTo(start)
	r.Tree.Open(int(as), r.At)
}

func (r *reader) close() { r.Tree.Close(r.At) }

// addSections puts each block under its heading.
func (r *reader) addSections() {
	var levels []int
	for block := range r.root.Children() {
		if heading, isHeading := block.(*ast.Heading); isHeading {
			for ; len(levels) > 0 && endsSection(heading, levels[len(levels)-1]); levels = levels[:len(levels)-1] {
				r.close()
			}
			if needsBlankLineAbove(heading) { // It lies before the section.
				r.addBlankLineAbove(startOf(heading))
			}
			levels = append(levels, heading.Level)
			r.open(kindSection, heading.Pos())
		}
		r.addBlock(block)
	}
	for range levels {
		r.close()
	}
}

// endsSection lets a page's title hold no sections, or it would start the name of each.
func endsSection(heading *ast.Heading, level int) bool { return heading.Level <= level || level == 1 }

func (r *reader) addBlock(node ast.Node) {
	start := startOf(node)
	if needsBlankLineAbove(node) {
		r.addBlankLineAbove(start)
	}
	switch node := node.(type) {
	case *ast.ThematicBreak:
		as := kindRule
		if r.dialect.isSlides {
			as = kindExact
		}
		r.add(as, start, r.textEnd(start))
		return
	case *ast.Paragraph:
		r.open(kindParagraph, start)
		r.addText(node)
	case *ast.Heading:
		r.open(kindHeading1+kind(node.Level-1), start)
		r.addHeading(node)
	case *ast.Blockquote:
		r.open(kindQuote, start)
		r.add(kindMarker, start, start+len(">"))
		for child := range node.Children() {
			r.addBlock(child)
		}
	case *ast.List:
		r.open(kindList, start)
		r.addItems(node)
	case *ast.CodeBlock:
		r.openCode(node)
	case *ast.HTMLBlock:
		r.open(kindHTML, start)
		r.addHTML(node.Value.Segments())
	case *ast.LinkReferenceDefinition:
		r.open(kindDefinition, start)
		for end := r.endOfDefinition(node); start < end; start = r.Skip(r.LineEnd(start)+1, marginBytes) {
			r.addWords(start, min(r.LineEnd(start), end))
		}
	case *tables.Table:
		r.open(kindTable, start)
		r.addTable(node)
	default:
		return
	}
	r.close()
}

func (d *document) endOfDefinition(definition *ast.LinkReferenceDefinition) int {
	last := definition.Pos()
	if !definition.Destination.IsEmpty() {
		last = definition.Destination.Index().Stop
	}
	if lines := definition.Title.Indices(); !definition.Title.IsEmpty() && len(lines) > 0 {
		last = lines[len(lines)-1].Stop
	}
	return d.textEnd(last)
}

func (r *reader) addHeading(heading *ast.Heading) {
	lines := linesOf(heading)
	if len(lines) == 0 {
		r.add(kindMarker, r.At, r.textEnd(r.At))
		return
	}
	if heading.HeadingKind == ast.HeadingKindATX {
		r.add(kindOptional, r.At, r.At+heading.Level)
	}
	r.open(kindTitle, lines[0].Start)
	r.addText(heading)
	r.close()
	closer := r.Skip(r.At, blanks) // the last "##" of "## a ##"
	if heading.HeadingKind == ast.HeadingKindSetext {
		closer = r.Skip(r.LineEnd(closer)+1, marginBytes)
	}
	if end := r.textEnd(closer); closer < end {
		r.add(kindOptional, closer, end)
	}
}

func (r *reader) addItems(list *ast.List) {
	isLoose := false
	// The first blank line puts space around every item, so further ones change nothing.
	addLoosening := func(below ast.Node) {
		if !isLoose && r.addBlankLineAbove(startOf(below)) {
			isLoose = !r.dialect.isPythonMarkdown && !isDefinition(below) && !isDefinition(below.PreviousSibling())
		}
	}
	for item := range list.Children() {
		addLoosening(item)
		start := item.Pos()
		r.open(kindItem, start)
		switch end := r.Skip(start, "0123456789") + 1; {
		case !list.IsOrdered():
			r.add(kindBullet, start, end)
		case item == list.FirstChild(), r.dialect.isForModel:
			r.add(kindFirstNumber, start, end)
		default:
			r.add(kindLaterNumber, start, end)
		}
		if r.shutsOutNextBlock(item) {
			r.add(kindExact, r.At, r.Skip(r.At, blanks))
		}
		for child := range item.Children() {
			addLoosening(child)
			r.addBlock(child)
		}
		r.close()
	}
}

// shutsOutNextBlock reports an item such as "1.   a", with less space after whose marker the indented block below would belong to it.
// The reader stands at the end of that marker.
func (r *reader) shutsOutNextBlock(item ast.Node) bool {
	next := item.NextSibling()
	if next == nil {
		next = item.Parent().NextSibling()
	}
	if next == nil || r.Source[r.At:r.Skip(r.At, blanks)] == " " {
		return false
	}
	margin := r.marginOf(startOf(next))
	return len(margin) > len(r.marginOf(r.At)) || strings.Contains(margin, "\t")
}

func isDefinition(node ast.Node) bool {
	_, is := node.(*ast.LinkReferenceDefinition)
	return is
}

// needsBlankLineAbove reports a block that would otherwise be a part of the one above it.
func needsBlankLineAbove(node ast.Node) bool {
	above := node.PreviousSibling()
	for above != nil && (above.Kind() == ast.KindList || above.Kind() == ast.KindListItem || above.Kind() == ast.KindBlockquote) {
		if above.Kind() == ast.KindBlockquote && node.Kind() == ast.KindBlockquote && above == node.PreviousSibling() {
			return true
		}
		above = above.LastChild()
	}
	switch above := above.(type) {
	case *ast.Paragraph, *tables.Table:
		return cannotInterrupt(node)
	case *ast.HTMLBlock:
		return above.HTMLBlockKind >= ast.HTMLBlockKind6 && above == node.PreviousSibling() // Only a blank line ends these.
	}
	return false
}

// cannotInterrupt reports a block whose first line would go on with a paragraph directly above it.
func cannotInterrupt(node ast.Node) bool {
	switch node := node.(type) {
	case *ast.CodeBlock:
		return node.CodeBlockKind != ast.CodeBlockKindFenced
	case *ast.Heading:
		return node.HeadingKind == ast.HeadingKindSetext
	case *ast.HTMLBlock:
		return node.HTMLBlockKind > ast.HTMLBlockKind6
	}
	return ast.IsParagraph(node)
}

// addBlankLineAbove adds the blank line between the latest token and a block, if there is one.
func (r *reader) addBlankLineAbove(start int) (found bool) {
	lineFeed := r.lineStart(start) - 1
	if lineFeed < r.At {
		return false
	}
	above := r.marginOf(lineFeed)
	isInDeeperQuote := strings.Count(above, ">") > strings.Count(r.marginOf(start), ">")
	if found = lineFeed-len(above) >= r.At && !isInDeeperQuote; found {
		// The line diff may pair the blank line with any other, so the line that it ends has a token too.
		if end := r.Skip(r.At, blanks); end < lineFeed-len(above) && r.Source[end] == '\n' && r.ByteAt(r.At-1) != '\n' {
			r.add(kindLineEnd, end, end+1)
		}
		r.add(kindBlankLine, lineFeed, lineFeed+1)
	}
	return found
}

// openCode adds each line of a code block as it is displayed.
func (r *reader) openCode(code *ast.CodeBlock) {
	lines := code.Value.Segments()
	closingLine, isClosed := r.closingFences[code]
	if code.CodeBlockKind == ast.CodeBlockKindFenced {
		if code.Parent() == r.root { // The fence's indentation is taken off each line of the code.
			r.mark(kindExact, r.lineStart(code.Pos()), code.Pos())
		}
		r.open(kindFencedCode, code.Pos())
		as := kindFence
		if !isClosed || r.holdsFence(lines) {
			as = kindMarker // Its length may decide where the code ends.
		}
		r.addFence(as, r.At)
	} else {
		r.open(kindIndentedCode, lines[0].Start)
	}
	isUnclosed := code.CodeBlockKind == ast.CodeBlockKindFenced && !isClosed
	for _, line := range lines {
		as := kindCodeLine + kind(min(line.Padding, 3))
		if isUnclosed && r.Source[line.Start:line.Stop] == "\n" {
			as = kindExact // It may be meant to lie below the code, and must not be paired with a blank line inside.
		}
		r.add(as, line.Start, line.Stop)
	}
	if isClosed {
		r.addFence(kindFence, r.Skip(closingLine, blanks))
	}
}

func (d *document) holdsFence(lines []text.Segment) bool {
	return slices.ContainsFunc(lines, func(line text.Segment) bool {
		return startsWithAny(d.Source[d.Skip(line.Start, blanks):], "```", "~~~")
	})
}

func (r *reader) addFence(as kind, start int) {
	end := r.Skip(start, string(r.ByteAt(start)))
	r.add(as, start, end)
	if info := r.Skip(end, blanks); !kit.IsOneOf(r.ByteAt(info), "\n\x00") {
		r.add(kindExact, info, r.textEnd(info))
	}
}
