//go:build !siftdiff_no_json && (!siftdiff_only || siftdiff_json)

package json

import "github.com/siftdiff/siftdiff/internal/lang"

func init() {
	lang.Register("json", rules)
	lang.Register(lang.JSONWithComments, rulesWithComments)
}
