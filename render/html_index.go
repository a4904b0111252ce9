package render

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// An indexEntry is what the page's summary and tree keep of a file.
type indexEntry struct {
	path    string
	impact  model.Impact
	warning bool
	// These are markup.
	counts  string
	symbols []string
}

func (e *indexEntry) link(name string) string {
	class := ""
	if e.warning {
		class = ` class="warning"`
	}
	return fmt.Sprintf(`<a href="#%s"%s>%s<span class="name">%s</span>%s</a>`, pathID(e.path), class, impactMark(e.impact), html.EscapeString(escape.Path(name)), e.counts)
}

func (p *htmlPrinter) summary(totals *model.Diff) {
	t := &p.tally
	fmt.Fprintf(p.out, "<section id=\"summary\">\n<h1>Significant changes in %d of %s <small>%s</small></h1>\n",
		t.files.significant, describe.Plural(t.files.all, "file"), html.EscapeString(spanText(totals.Span)))
	if totals.Truncated {
		p.out.WriteString("<p class=\"note\">This is " + incomplete + ".</p>\n")
	}
	p.out.WriteString("<table id=\"impacts\"><tr><th>impact<th>files\n")
	for _, impact := range impacts {
		fmt.Fprintf(p.out, "<tr><td>%s%s<td>%d\n", impactMark(impact), impact, t.byImpact[impact])
	}
	p.out.WriteString("</table>\n<table id=\"saving\">")
	cell := "<th>"
	for _, row := range t.table() {
		p.out.WriteString("<tr>" + cell + strings.Join(row[:], cell) + "\n")
		cell = "<td>"
	}
	p.out.WriteString("</table>\n")
	if len(t.noise) > 0 {
		fmt.Fprintf(p.out, "<p>Noise, %s</p>\n", html.EscapeString(t.noise.String()))
	}
	if t.folded.lines() > 0 {
		fmt.Fprintf(p.out, "<p>Folded, %s</p>\n", t.folded)
	}
	p.symbols()
	p.references(totals)
	p.out.WriteString("</section>\n")
}

// fitsAScreen is the most items of a list in the summary that starts open.
const fitsAScreen = 30

func (p *htmlPrinter) symbols() {
	count, open := 0, ""
	for i := range p.index {
		count += len(p.index[i].symbols)
	}
	if count == 0 {
		return
	}
	if count <= fitsAScreen {
		open = " open"
	}
	fmt.Fprintf(p.out, "<details id=\"symbols\"%s><summary>%s</summary><dl>\n", open, describe.Plural(count, "changed symbol"))
	for i := range p.index {
		if entry := &p.index[i]; len(entry.symbols) > 0 {
			fmt.Fprintf(p.out, "<dt>%s<dd>%s\n", html.EscapeString(escape.Path(entry.path)), strings.Join(entry.symbols, " "))
		}
	}
	p.out.WriteString("</dl></details>\n")
}

// references lists the uses of each changed symbol under it, and then the definitions.
func (p *htmlPrinter) references(totals *model.Diff) {
	if outcome, isWarning := searchOutcome(totals); isWarning {
		fmt.Fprintf(p.out, "<p class=\"note\">%s</p>\n", html.EscapeString(outcome))
	} else if outcome != "" {
		fmt.Fprintf(p.out, "<p>References: %s</p>\n", outcome)
	}
	lists := placeLists(totals, true)
	if len(lists) == 0 {
		return
	}
	room := fitsAScreen - len(lists)
	fmt.Fprintf(p.out, "<details id=\"references\"%s><summary>References</summary>\n", p.openIf(room >= 0))
	for _, list := range lists {
		fits := len(list.places) <= room
		if fits {
			room -= len(list.places)
		}
		p.places(&list, fits)
	}
	p.out.WriteString("</details>\n")
}

func (p *htmlPrinter) places(list *placeList, fits bool) {
	fmt.Fprintf(p.out, "<details%s><summary>", p.openIf(fits))
	if list.symbol != "" {
		fmt.Fprintf(p.out, `<a href="#%s" class="symbol">%s <small>%s</small></a> `,
			pathID(escape.ParsePath(list.path)), html.EscapeString(list.symbol), html.EscapeString(list.path))
	}
	fmt.Fprintf(p.out, "%s</summary><dl>\n", html.EscapeString(list.summary))
	for _, place := range list.places {
		fmt.Fprintf(p.out, "<dt>%s<dd>%s\n", html.EscapeString(place.at), html.EscapeString(place.code))
	}
	if list.more > 0 {
		fmt.Fprintf(p.out, "<dt>%s<dd>\n", list.moreText())
	}
	p.out.WriteString("</dl></details>\n")
}

func (p *htmlPrinter) openIf(fits bool) string {
	if fits || p.opts.Unfold {
		return " open"
	}
	return ""
}

func (p *htmlPrinter) tree() {
	slices.SortStableFunc(p.index, func(a, b indexEntry) int { return strings.Compare(a.path, b.path) })
	p.out.WriteString(`<nav id="tree" aria-label="Files">
<input id="filter" type="search" autocomplete="off" placeholder="Filter files (/)" aria-label="Filter files">
<p id="no-match" role="status"></p>
`)
	p.branch(p.index, 0)
	p.out.WriteString("</nav>\n")
}

// branch lists sorted entries whose paths share their first bytes. A chain of lone directories is one item.
func (p *htmlPrinter) branch(entries []indexEntry, shared int) {
	for len(entries) > 0 {
		path, n := entries[0].path, 1
		slash := strings.IndexByte(path[shared:], '/')
		if slash < 0 {
			fmt.Fprintln(p.out, entries[0].link(path[shared:]))
			entries = entries[1:]
			continue
		}
		dir := path[:shared+slash+1]
		for n < len(entries) && strings.HasPrefix(entries[n].path, dir) {
			n++
		}
		for {
			slash = strings.IndexByte(path[len(dir):], '/')
			if slash < 0 || !strings.HasPrefix(entries[n-1].path, path[:len(dir)+slash+1]) {
				break
			}
			dir = path[:len(dir)+slash+1]
		}
		fmt.Fprintf(p.out, "<details open><summary>%s</summary>\n", html.EscapeString(escape.Path(dir[shared:])))
		p.branch(entries[:n], len(dir))
		p.out.WriteString("</details>\n")
		entries = entries[n:]
	}
}
