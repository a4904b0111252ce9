package elixir

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "elixir",
	Extensions:   []string{".ex", ".exs"},
	Interpreters: []string{"elixir"},
	Names:        []string{"mix.lock"},
}

func init() { lang.Declare(&files) }
