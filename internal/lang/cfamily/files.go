// Package cfamily holds the rules for C and C++, which share them because a header does not say which it is.
//
// Any name may be a macro, so no grammar can be trusted with the shape of C, and most
// headers do not parse. The package therefore reads what a preprocessor reads: tokens
// and directives. It pairs their brackets, finds the text that the file's own macros
// turn into strings, and builds a tree of the statements that follow from tokens alone.
package cfamily

import "github.com/siftdiff/siftdiff/internal/lang"

var cFiles = lang.Files{
	Language:   "c",
	Extensions: []string{".c", ".h"},
}

var cppFiles = lang.Files{
	Language: "cpp",
	Extensions: []string{
		".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp", ".tcc", ".txx", ".inl", ".cppm", ".ixx",
		".ino",
	},
	AlsoReads: []string{"c"},
}

func init() {
	lang.Declare(&cFiles)
	lang.Declare(&cppFiles)
}
