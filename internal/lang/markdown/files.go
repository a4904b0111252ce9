// Package markdown holds the rules for Markdown: CommonMark with GitHub's tables, and front matter.
//
// Two texts are equal if they render alike. Text that another dialect or a
// template engine may read is compared as it is written.
package markdown

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "markdown",
	Extensions: []string{".md", ".markdown", ".mdown", ".mdwn", ".mkd", ".mkdn", ".mkdown", ".mdx"},
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}
