//go:build !siftdiff_no_c && (!siftdiff_only || siftdiff_c)

package cfamily

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("c", rules) }
