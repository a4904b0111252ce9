// Package notebook holds the rules for Jupyter notebooks. A cell's source is
// read by the rules of its own language, and what a run left behind is noise.
package notebook

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{Language: "notebook", Extensions: []string{".ipynb"}}

func init() {
	lang.Declare(&files)
	lang.DeclareData(files.Language)
}
