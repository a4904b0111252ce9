package php

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "php",
	Extensions:   []string{".php", ".phtml"},
	Interpreters: []string{"php"},
}

func init() { lang.Declare(&files) }
