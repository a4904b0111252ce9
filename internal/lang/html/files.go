// Package html holds the rules for HTML.
package html

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "html",
	Extensions: []string{".html", ".htm"},
}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}
