// Package cfamily holds the rules for C and C++.
package cfamily

import "github.com/siftdiff/siftdiff/internal/lang"

var cFiles = lang.Files{
	Language:   "c",
	Extensions: []string{".c", ".h"},
}

var cppFiles = lang.Files{
	Language:   "cpp",
	Extensions: []string{".cc", ".cpp", ".cxx", ".c++", ".hh", ".hpp", ".hxx", ".h++", ".ipp", ".tpp", ".tcc"},
	AlsoReads:  []string{"c"},
}

func init() {
	lang.Declare(&cFiles)
	lang.Declare(&cppFiles)
}
