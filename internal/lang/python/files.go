package python

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "python",
	Extensions:   []string{".py", ".pyi", ".pyw", ".py3", ".pyt", ".wsgi", ".tac", ".gyp", ".gypi", ".pyde", ".vpy"},
	Interpreters: []string{"python", "pypy", "uv"},
	Names:        []string{"sconstruct", "sconscript", "wscript", ".gclient"},
}

func init() { lang.Declare(&files) }
