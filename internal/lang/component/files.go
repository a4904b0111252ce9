// Package component holds the rules for Vue and Svelte.
//
// Its readers follow the markup, as each compiler does, and hand scripts, styles
// and expressions to the languages in which they are written.
package component

import "github.com/siftdiff/siftdiff/internal/lang"

func init() {
	lang.Declare(&lang.Files{Language: "vue", Extensions: []string{".vue"}})
	lang.Declare(&lang.Files{Language: "svelte", Extensions: []string{".svelte"}})
	// Other files use a component by its path, and what its script declares stays inside it.
	lang.DeclareData("vue")
	lang.DeclareData("svelte")
}
