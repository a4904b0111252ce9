//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/directive"
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives { return syntax.Directives{Code: pickRead} }

// pickRead picks the comments that a tool, a model or the author of an issue reads.
func pickRead(group syntax.Group) (code []syntax.Extent, decided bool) {
	allAreRead := kit.FileShows(group.Comments[0], "comments are read", func(source string) bool {
		file := group.Comments[0].Path()
		breaksBuild := strings.HasSuffix(strings.ToLower(file), ".mdx") // MDX has no such comments.
		return breaksBuild || isForModel(file) || isIssueTemplate(file) || isSlides(file, source)
	})
	for _, comment := range group.Comments {
		if allAreRead || isMarker(comment.Text()) {
			code = append(code, syntax.Extent{Start: comment.Start(), End: comment.End()})
		}
	}
	return code, len(code) == len(group.Comments)
}

const (
	// markerWords show a marker among a few words: "omit in toc", "vale off", "Start of table".
	markerWords = "begin start end stop toc ignore omit skip on off disable enable generated include snippet"
	// toolNames start a comment of any length.
	toolNames = "start end begin toc vale lint alex cspell textlint markdownlint doctoc include embedme mdformat ltex auto"
)

// isMarker finds a comment at which a tool cuts the page, fills in text or changes a setting. Nearly
// every generator of documentation has its own, so this goes by their shape.
func isMarker(comment string) bool {
	const fewWords = 5
	body := strings.Trim(strings.TrimSuffix(strings.TrimPrefix(comment, "<!--"), "-->"), spaces+"-")
	firstLine, _, _ := strings.Cut(body, "\n")
	words := strings.Fields(firstLine)
	if len(words) == 0 {
		return false
	}
	first := words[0]
	switch {
	case kit.Lists("todo fixme note xxx hack", strings.ToLower(strings.TrimRight(first, ":"))):
		return false
	case strings.HasPrefix(first, "<"), strings.HasPrefix(first, "!["), strings.Contains(first, "]("), strings.Contains(first, "://"):
		return false // markup that was commented out
	case first == body: // <!-- more -->
		return true
	}
	isShout := len(first) > 2 && first == strings.ToUpper(first) && first != strings.ToLower(first) // <!-- MARKDOWN LINKS -->
	isSetting := strings.HasSuffix(first, ":") && first == strings.ToLower(first)                   // <!-- paginate: true -->
	hasSigil := kit.IsOneOf(first[0], "@.{/$%=_[") || (first[0] == '#' && strings.Trim(first, "#") != "")
	isName := strings.ContainsAny(strings.TrimRight(first, ".:,"), "-_:.=(") && !directive.IsSentence(firstLine) // markdownlint-disable MD013
	if isShout || isSetting || hasSigil || isName || kit.Lists(toolNames, strings.ToLower(first)) {
		return true
	}
	for _, word := range words {
		if len(words) <= fewWords && kit.Lists(markerWords, strings.ToLower(strings.Trim(word, ".:"))) {
			return true
		}
	}
	return false
}
