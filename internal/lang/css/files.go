// Package css holds the rules for CSS, SCSS and Less.
//
// The three share one reader, which finds statements, brackets and tokens. It
// builds no tree of expressions, so parentheses always count. Whether two tokens
// touch counts too, except where the dialect is known not to care.
package css

import "github.com/siftdiff/siftdiff/internal/lang"

var cssFiles = lang.Files{
	Language:   "css",
	Extensions: []string{".css", ".pcss", ".postcss"},
}

var scssFiles = lang.Files{
	Language:   "scss",
	Extensions: []string{".scss"},
}

var lessFiles = lang.Files{
	Language:   "less",
	Extensions: []string{".less"},
}

func init() {
	lang.Declare(&cssFiles)
	lang.Declare(&scssFiles)
	lang.Declare(&lessFiles)
}
