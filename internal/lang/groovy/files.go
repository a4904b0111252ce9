// Package groovy holds the rules for Groovy, in which Gradle's builds and Jenkins's pipelines are written.
//
// They keep to what Groovy 2.4, which Jenkins runs, and later versions read alike.
package groovy

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
)

var files = lang.Files{
	Language:     "groovy",
	Extensions:   []string{".groovy", ".gradle", ".gvy", ".jenkinsfile"},
	Names:        []string{"jenkinsfile"},
	Interpreters: []string{"groovy"},
	Claims:       isJenkinsfile,
}

func init() { lang.Declare(&files) }

// isJenkinsfile knows "Jenkinsfile.release" and "Jenkinsfile_k8s", but not a template or a text about one.
func isJenkinsfile(name string) bool {
	variant, found := strings.CutPrefix(name, "jenkinsfile")
	switch variant[strings.LastIndexByte(variant, '.')+1:] {
	case "j2", "jinja", "jinja2", "tpl", "tmpl", "template", "erb", "ejs", "in", "txt", "adoc", "rst", "patch", "diff":
		return false
	}
	return found && strings.IndexAny(variant, "._-") == 0
}
