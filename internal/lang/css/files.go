// Package css holds the rules for CSS.
package css

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "css",
	Extensions: []string{".css"},
}

func init() { lang.Declare(&files) }
