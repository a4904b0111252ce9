//go:build !siftdiff_no_cpp && (!siftdiff_only || siftdiff_cpp)

package cfamily

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("cpp", rules) }
