//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"

	"github.com/yuin/goldmark/v2/ast"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/text"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
)

// watchedInline marks code spans, HTML and the targets of links, as goldmark reads them.
type watchedInline struct{ parser.InlineParser }

func (w watchedInline) Parse(block ast.Node, reader text.Reader, context parser.Context) ast.Node {
	d := documentOf(context)
	_, before := reader.Position()
	node := w.InlineParser.Parse(block, reader, context)
	_, after := reader.Position()
	start, end := before.Start, after.Start
	switch node := node.(type) {
	case *ast.CodeSpan:
		d.markCodeSpan(start, end)
	case *ast.AutoLink, *ast.RawHTML:
		d.mark(d.kindOfInlineHTML(start, end), start, end)
	case *ast.Link:
		d.markLink(node, start, end, node.Destination, node.Title)
	case *ast.Image:
		tail := d.markLink(node, start, end, node.Destination, node.Title)
		d.mark(kindExact, node.Pos(), tail) // The label becomes an attribute.
	case nil, *ast.Text:
		d.chargeForSearch(block, start)
	}
	return node
}

// markCodeSpan frees all but one backtick at each end, unless the code holds one itself.
func (d *document) markCodeSpan(start, end int) {
	d.mark(kindCode, start, end)
	span := d.Source[start:end]
	if code := strings.Trim(span, "`"); !strings.ContainsAny(code, "`\n") {
		spare := (len(span)-len(code))/2 - 1
		d.mark(kindOptional, start, start+spare)
		d.mark(kindOptional, end-spare, end)
	}
}

// chargeForSearch pays for an opener without an end, for which goldmark may have read the rest of the block.
func (d *document) chargeForSearch(block ast.Node, opener int) {
	lines := linesOf(block)
	rest := d.Source[opener:max(opener, lines[len(lines)-1].Stop)]
	if strings.HasPrefix(rest, "](") || strings.HasPrefix(rest, "][") || kit.IsOneOf(d.ByteAt(opener), "`<") {
		d.Tree.Spend(len(rest))
	}
}

// kindOfInlineHTML takes no comment out of a word: "a<!-- -->b".
func (d *document) kindOfInlineHTML(start, end int) kind {
	html := d.Source[start:end]
	isApart := kit.IsOneOf(d.ByteAt(start-1), spaces) || kit.IsOneOf(d.ByteAt(end), spaces)
	if isApart && isComment(html) && !strings.Contains(html, "\n") {
		return kindComment
	}
	return kindExact
}

// isComment holds for one whole comment. A browser also ends one at "--!>".
func isComment(html string) bool {
	inner, opens := strings.CutPrefix(html, "<!")
	return opens && strings.HasPrefix(inner, "--") && strings.Index(inner, "-->") == len(inner)-len("-->") && !strings.Contains(inner, "--!>")
}

// markLink takes the bytes that the parser read last: from the link's "]", or all of a simple link. It returns the offset of that "]".
func (d *document) markLink(link ast.Node, start, end int, destination text.SingleLineValue, title text.MultiLineValue) (tail int) {
	if label, isText := link.FirstChild().(*ast.Text); isText && d.Source[start] != ']' {
		start = label.Value.Index().Stop
	}
	d.mark(kindLinkStart, link.Pos(), link.Pos()+1)
	d.markTarget(start, end, destination, title)
	return start
}

// markTarget marks `](<url> 'title')` or `[label]: <url> 'title'`, in which only the delimiters are free.
func (d *document) markTarget(start, end int, destination text.SingleLineValue, title text.MultiLineValue) {
	d.mark(kindExact, start, end)
	url := destination.Index()
	if destination.IsEmpty() || url.Start <= start || url.Stop > end {
		return
	}
	if d.Source[url.Start-1] == '<' {
		d.marks[url.Start-1], d.marks[url.Stop] = kindOptional, kindOptional
	}
	for at := url.Start - 1; kit.IsOneOf(d.Source[at], spaces); at-- {
		d.marks[at] = plain
	}
	if title.IsEmpty() || len(title.Indices()) != 1 {
		return
	}
	words := title.Index()
	d.marks[words.Start-1], d.marks[words.Stop] = kindTitleQuote, kindTitleQuote
	for at := words.Start - 2; kit.IsOneOf(d.Source[at], spaces); at-- {
		d.marks[at] = plain
	}
}

// A stressMarker finds the delimiters of emphasis in one block. The tree has no
// places for them, but they are the "*" and "_" that lie between its texts.
type stressMarker struct {
	*document
	at, end int
	// brackets counts the open "[". They may hold the label of a reference, which is matched as it is written.
	brackets int
}

func (m *stressMarker) markChildren(parent ast.Node, depth int) {
	if depth > kit.MaxReadingDepth {
		m.mark(kindExact, m.at, m.end)
		m.at = m.end
		return
	}
	for node := parent.FirstChild(); node != nil; node = node.NextSibling() {
		switch node := node.(type) {
		case *ast.Text:
			// What is left of a closing run, as in "*a**", is given the place of the run's start.
			place := node.Value.Index()
			m.at = max(m.at, place.Start)
			m.markEscapes(min(m.at+place.Stop-place.Start, m.end))
		case *ast.Emphasis:
			m.markDelimiter(kindEmphasisStart, 1)
			m.markChildren(node, depth+1)
			m.markDelimiter(kindEmphasisEnd, 1)
		case *ast.Strong:
			m.markDelimiter(kindStrongStart, 2)
			m.markChildren(node, depth+1)
			m.markDelimiter(kindStrongEnd, 2)
		case *ast.Link:
			m.markChildren(node, depth+1)
		}
	}
}

func (m *stressMarker) markDelimiter(as kind, length int) {
	for m.at < m.end && (m.marks[m.at] != plain || !kit.IsOneOf(m.Source[m.at], "*_")) {
		m.at++
	}
	end := min(m.at+length, m.end)
	if m.brackets == 0 {
		m.mark(as, m.at, end)
	}
	m.at = end
}

// markEscapes frees the backslash of "\*" and "\_". If it was needed, the emphasis differs without it.
func (m *stressMarker) markEscapes(end int) {
	for ; m.at < end; m.at++ {
		switch m.Source[m.at] {
		case '[':
			m.brackets++
		case ']':
			m.brackets = max(m.brackets-1, 0)
		case '\\':
			if m.at+1 == end {
				continue
			}
			if m.brackets == 0 && kit.IsOneOf(m.Source[m.at+1], "*_") {
				m.marks[m.at] = kindOptional
			}
			m.at++
		}
	}
}
