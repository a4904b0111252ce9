// Package dockerfile holds the rules for Dockerfiles.
package dockerfile

import (
	"path"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
)

var files = lang.Files{
	Language:   "dockerfile",
	Extensions: []string{".dockerfile", ".containerfile"},
	Names:      []string{"dockerfile", "containerfile"},
	Claims:     isVariant,
}

func init() { lang.Declare(&files) }

// isVariant accepts "dockerfile.dev", but not a template or a text about one.
func isVariant(name string) bool {
	switch path.Ext(name) {
	case ".md", ".txt", ".j2", ".jinja", ".tmpl", ".tpl", ".template", ".in", ".erb", ".dockerignore":
		return false
	}
	return strings.HasPrefix(name, "dockerfile.")
}
