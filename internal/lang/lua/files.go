package lua

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "lua",
	Extensions:   []string{".lua", ".rockspec"},
	Interpreters: []string{"lua", "luajit"},
}

func init() { lang.Declare(&files) }
