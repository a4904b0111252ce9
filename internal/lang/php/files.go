package php

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "php",
	Extensions:   []string{".php", ".phtml", ".php3", ".php4", ".php5", ".ctp"},
	Interpreters: []string{"php"},
	Names:        []string{".php_cs", ".php_cs.dist", "phakefile"},
}

func init() { lang.Declare(&files) }
