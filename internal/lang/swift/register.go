//go:build !siftdiff_no_swift && (!siftdiff_only || siftdiff_swift)

package swift

import (
	"github.com/smacker/go-tree-sitter/swift"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("swift", lang.WithGrammar(swift.GetLanguage, rules)) }
