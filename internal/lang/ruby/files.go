package ruby

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:     "ruby",
	Extensions:   []string{".rb", ".rake", ".gemspec", ".ru"},
	Names:        []string{"gemfile", "rakefile", "vagrantfile", "podfile", "guardfile", "brewfile"},
	Interpreters: []string{"ruby"},
}

func init() { lang.Declare(&files) }
