//go:build !siftdiff_no_scss && (!siftdiff_only || siftdiff_scss)

package css

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("scss", scss.rules) }
