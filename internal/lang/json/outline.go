package json

import (
	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/outline"
)

// JSON has no statements, so all its seams follow a comma.
var dialect = outline.Dialect{
	LineComment:     "//",
	BlockCommentEnd: kit.BlockCommentEnd,
	Strings:         []outline.String{{Delimiter: `"`}, {Delimiter: "'"}},
}
