package python

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "python",
	Extensions:   []string{".py", ".pyi", ".pyw"},
	Interpreters: []string{"python", "pypy"},
}

func init() { lang.Declare(&files) }
