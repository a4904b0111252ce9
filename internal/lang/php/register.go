//go:build !siftdiff_no_php && (!siftdiff_only || siftdiff_php)

package php

import (
	"github.com/smacker/go-tree-sitter/php"

	"github.com/siftdiff/siftdiff/internal/lang"
)

func init() { lang.Register("php", lang.WithGrammar(php.GetLanguage, rules)) }
