package bash

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "bash",
	Extensions:   []string{".sh", ".bash"},
	Names:        []string{".bashrc", ".bash_profile", ".bash_aliases", ".bash_logout", ".profile"},
	Interpreters: []string{"bash", "sh", "dash"},
}

func init() { lang.Declare(&files) }
