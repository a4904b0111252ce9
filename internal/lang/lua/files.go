package lua

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "lua",
	Extensions:   []string{".lua", ".rockspec", ".nse", ".wlua", ".rbxs", ".pd_lua"},
	Interpreters: []string{"lua", "luajit"},
	Names:        []string{".luacheckrc"},
}

func init() { lang.Declare(&files) }
