//go:build !siftdiff_no_lua && (!siftdiff_only || siftdiff_lua)

package lua

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("lua", rules) }
