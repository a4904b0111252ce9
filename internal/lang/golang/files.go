package golang

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "go",
	Extensions: []string{".go"},
}

func init() { lang.Declare(&files) }
