//go:build !siftdiff_no_less && (!siftdiff_only || siftdiff_less)

package css

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("less", less.rules) }
