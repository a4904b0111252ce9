//go:build !siftdiff_no_css && (!siftdiff_only || siftdiff_css)

package css

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("css", plainCSS.rules) }
