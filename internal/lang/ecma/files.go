package ecma

import "github.com/siftdiff/siftdiff/internal/lang"

var javascriptFiles = lang.Files{
	Language:     "javascript",
	Extensions:   []string{".js", ".mjs", ".cjs", ".jsx"},
	Interpreters: []string{"node", "nodejs"},
}

var tsxFiles = lang.Files{
	Language:   "tsx",
	Extensions: []string{".tsx"},
	AlsoReads:  []string{"javascript", "typescript"},
}

var typescriptFiles = lang.Files{
	Language:     "typescript",
	Extensions:   []string{".ts", ".mts", ".cts"},
	Interpreters: []string{"ts-node"},
	AlsoReads:    []string{"javascript"},
}

func init() {
	lang.Declare(&javascriptFiles)
	lang.Declare(&tsxFiles)
	lang.Declare(&typescriptFiles)
}
