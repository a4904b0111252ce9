package golang

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

var dialect = outline.Dialect{
	LineComment:       "//",
	BlockCommentEnd:   kit.BlockCommentEnd,
	Strings:           []outline.String{{Delimiter: `"`}, {Delimiter: "'"}, {Delimiter: "`", Multiline: true, Raw: true}},
	BetweenStatements: kit.AfterOperand,
}
