//go:build !siftdiff_no_markdown && (!siftdiff_only || siftdiff_markdown)

package markdown

// A kind is that of a node. Each byte of the source has one too, which is plain unless it is marked.
type kind uint8

const (
	kindDocument kind = iota
	kindYAML
	kindTOML
	kindSection
	kindHeading1 // and one for each further level
	_
	_
	_
	_
	_
	kindTitle
	kindParagraph
	kindDefinition
	kindQuote
	kindList
	kindItem
	kindFencedCode
	kindIndentedCode
	kindHTML
	kindTable
	kindRow

	kindMargin   // the ">" that goes on with a quote
	kindOptional // markup that the tree shows without it
	kindMarker
	kindBullet
	kindFirstNumber
	kindLaterNumber
	kindBlankLine
	kindRule
	kindFence
	kindAlignments
	kindHardBreak
	kindLineEnd
	kindComment
	kindWord
	kindCodeLine // and one for each column that a tab in the margin can leave over
	_
	_
	_

	// These are also the parts of a word.
	kindText
	kindExact
	kindCode
	kindEmphasisStart
	kindEmphasisEnd
	kindStrongStart
	kindStrongEnd
	kindLinkStart
	kindTitleQuote

	plain = kindDocument
)

var kindNames = []string{
	"document", "yaml", "toml", "section", "heading1", "heading2", "heading3", "heading4", "heading5", "heading6", "title",
	"paragraph", "definition", "quote", "list", "item", "fenced_code", "indented_code", "html", "table", "row",

	"margin", "optional", "marker", "bullet", "first_number", "later_number", "blank_line", "rule", "fence", "alignments",
	"hard_break", "line_end", "comment", "word", "code_line", "code_line_after_1", "code_line_after_2", "code_line_after_3",

	"text", "exact", "code", "emphasis_start", "emphasis_end", "strong_start", "strong_end", "link_start", "title_quote",
}
