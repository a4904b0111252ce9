package render

import (
	"bufio"
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"html"
	"io/fs"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

var (
	//go:embed page/page.css
	pageStyle string
	//go:embed page/*.js
	pageScripts embed.FS
	//go:embed page/toolbar.html
	pageToolbar string
)

// pageScript joins the scripts. They share one scope, and only main.js does anything as it is read.
func pageScript() string {
	names, _ := fs.Glob(pageScripts, "page/*.js")
	names = append(slices.DeleteFunc(names, func(name string) bool { return name == "page/main.js" }), "page/main.js")
	script := "\n\"use strict\";\n"
	for _, name := range names {
		text, _ := pageScripts.ReadFile(name) // It is embedded.
		script += string(text)
	}
	// A checkout may have CRLF, and a browser takes the policy's sum without it.
	return strings.ReplaceAll(script, "\r\n", "\n")
}

// htmlPrinter writes each file as it comes. The summary and the tree follow, and the style sheet puts them first.
type htmlPrinter struct {
	out    *bufio.Writer
	opts   Options
	folder layout.Folder
	tally  tally
	index  []indexEntry
	rows   int // so far
}

// eagerRows is how much of a page the browser builds at once. The rest stands in
// noscript elements, which it skips as text until the script needs them.
const eagerRows = 3000

func newHTML(out *bufio.Writer, opts Options) printer {
	view := ""
	if opts.Unfold {
		view = "unfolded"
	}
	// The policy is a second line of defence: our script alone may run, and nothing may be loaded.
	script := pageScript()
	scriptSum := sha256.Sum256([]byte(script))
	fmt.Fprintf(out, `<!DOCTYPE html>
<html lang="en" style="tab-size:%d">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; img-src data:; script-src 'sha256-%s'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>siftdiff</title>
<style>%s</style>
<script>%s</script>
<body class="%s">
%s<main id="files">
`, opts.tabWidth(), base64.StdEncoding.EncodeToString(scriptSum[:]), pageStyle, script, view, pageToolbar)
	return &htmlPrinter{out: out, opts: opts}
}

// pathID is the same in every page, and lets a move link to a file that is still to come.
func pathID(path string) string {
	sum := sha256.Sum256([]byte(path))
	return "f" + hex.EncodeToString(sum[:5])
}

// lineIDs are what the ids of a file's old and new lines start with.
type lineIDs struct{ old, new string }

func lineIDsOf(file *model.File) lineIDs {
	oldPath := file.OldPath
	if file.Status == model.StatusCopied {
		oldPath = file.NewPath // The original has its own old lines.
	}
	return lineIDs{pathID(oldPath) + "L", pathID(file.NewPath) + "R"}
}

func (p *htmlPrinter) file(file *model.File) error {
	rows, ids := p.folder.Rows(file), lineIDsOf(file)
	p.tally.add(file, rows)
	entry := indexEntry{path: file.Path(), impact: file.Impact, counts: htmlCounts(file.Stats()), symbols: htmlSymbols(file, ids)}
	entry.warning = file.Error != "" || len(file.Notes) > 0
	p.index = append(p.index, entry)

	class, open, height := "file", " open", 0
	if oneSided(file) {
		class += " whole"
	}
	for i := range rows {
		if !rows[i].Folded || p.opts.Unfold {
			height++
		}
	}
	if isRoutine(file) && !p.opts.ShowLabelled {
		open = ""
	}
	fmt.Fprintf(p.out, "<details class=\"%s\" id=\"%s\"%s><summary>%s<b>%s</b>%s", class, pathID(entry.path), open,
		impactMark(file.Impact), html.EscapeString(escape.Path(entry.path)), entry.counts)
	if remarks := fileRemarks(file); len(remarks) > 0 {
		fmt.Fprintf(p.out, `<span class="remark">%s</span>`, html.EscapeString(strings.Join(remarks, "; ")))
	}
	for _, note := range noteTexts(file) {
		fmt.Fprintf(p.out, `<span class="note">%s</span>`, html.EscapeString(note))
	}
	var start, end string
	if p.rows > eagerRows {
		start, end = "<noscript>", "</noscript>"
	}
	p.rows += len(rows)
	fmt.Fprintf(p.out, "</summary>\n<div class=\"lines\" style=\"--rows:%d\">%s\n", height+len(file.Hunks), start)
	lines := htmlLines{out: p.out, file: file, ids: ids}
	for part := range layout.Parts(rows) {
		lines.part(part, p.opts.Unfold)
	}
	p.out.WriteString(end + "</div></details>\n")
	return nil
}

// htmlCounts has the counts of both diffs. The style sheet shows one.
func htmlCounts(stats model.Stats) string {
	counts := func(class string, added, removed int) string {
		if added+removed == 0 {
			return ""
		}
		return fmt.Sprintf(`<span class="counts %s"><ins>+%d</ins> <del>-%d</del></span>`, class, added, removed)
	}
	return counts("ast-only", stats.SignificantInsertions, stats.SignificantDeletions) + counts("git-only", stats.Insertions, stats.Deletions)
}

func impactMark(impact model.Impact) string {
	return fmt.Sprintf(`<span class="impact %s" title="%[1]s"></span>`, html.EscapeString(string(impact)))
}

func (p *htmlPrinter) finish(totals *model.Diff) error {
	p.out.WriteString("</main>\n")
	p.summary(totals)
	p.tree()
	p.out.WriteString("</body>\n</html>\n")
	return nil
}
