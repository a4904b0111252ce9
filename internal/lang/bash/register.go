//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import (
	"github.com/smacker/go-tree-sitter/bash"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("bash", lang.WithGrammar(bash.GetLanguage, rules)) }
