//go:build !siftdiff_no_ruby && (!siftdiff_only || siftdiff_ruby)

package ruby

import (
	"github.com/smacker/go-tree-sitter/ruby"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("ruby", lang.WithGrammar(ruby.GetLanguage, rules)) }
