package bash

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "bash",
	Extensions: []string{".sh", ".bash", ".command"},
	Names: []string{
		".bashrc", ".bash_profile", ".bash_aliases", ".bash_logout", ".profile", ".bash_functions", ".envrc", ".xinitrc",
		".xsession", "bashrc", "bash_profile", "bash_aliases", "bash_logout", "pkgbuild",
	},
	Interpreters: []string{"bash", "sh", "dash", "ash"},
}

func init() { lang.Declare(&files) }
