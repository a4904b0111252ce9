package bash

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/internal/usage"
)

func init() { lang.DeclareUses(files.Language, useRules) }

func useRules() *usage.Rules {
	return &usage.Rules{
		// A word such as "in $DIR/bin" is one token.
		InString: func(text syntax.Raw, offset int) bool {
			before := text.Source()[:offset]
			return !strings.HasPrefix(text.Text(), "'") && (strings.HasSuffix(before, "$") || strings.HasSuffix(before, "${"))
		},
	}
}
