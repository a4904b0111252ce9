//go:build !siftdiff_no_dart && (!siftdiff_only || siftdiff_dart)

package dart

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("dart", rules) }
