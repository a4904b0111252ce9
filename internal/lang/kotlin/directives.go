package kotlin

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

func directives() syntax.Directives {
	return syntax.Directives{Words: []string{"ktlint-", "@formatter:"}, IsCode: kit.IsAnnotationLine}
}
