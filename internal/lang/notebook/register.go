//go:build !siftdiff_no_notebook && (!siftdiff_only || siftdiff_notebook)

package notebook

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("notebook", rules) }
