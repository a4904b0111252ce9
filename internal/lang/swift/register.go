//go:build !siftdiff_no_swift && (!siftdiff_only || siftdiff_swift)

package swift

import (
	"github.com/smacker/go-tree-sitter/swift"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func init() { lang.Register("swift", withGrammar) }

func withGrammar() *syntax.Language {
	language := rules()
	// The scanner asks for no bytes at all, and then keeps a count of 32 bits in them.
	language.Grammar, language.ScannerBytes = swift.GetLanguage, 4
	return language
}
