package ecma

import "github.com/siftdiff/siftdiff/internal/lang"

var javascriptFiles = lang.Files{
	Language:     "javascript",
	Extensions:   []string{".js", ".mjs", ".cjs", ".jsx", ".es6", ".jsm", ".jake", ".jscad", ".pac", ".xsjs", ".xsjslib", ".javascript", ".njs", ".ssjs", ".jsfl"},
	Interpreters: []string{"node", "nodejs", "gjs", "qjs"},
	Names:        []string{"jakefile"},
	AlsoReads:    []string{"typescript", "tsx"},
}

var tsxFiles = lang.Files{
	Language:   "tsx",
	Extensions: []string{".tsx"},
	AlsoReads:  []string{"javascript", "typescript"},
	Twin:       "typescript",
}

var typescriptFiles = lang.Files{
	Language:     "typescript",
	Extensions:   []string{".ts", ".mts", ".cts"},
	Interpreters: []string{"ts-node", "tsx"},
	AlsoReads:    []string{"javascript", "tsx"},
	Twin:         "tsx",
}

func init() {
	lang.Declare(&javascriptFiles)
	lang.Declare(&tsxFiles)
	lang.Declare(&typescriptFiles)
}
