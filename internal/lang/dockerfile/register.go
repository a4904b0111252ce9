//go:build !siftdiff_no_dockerfile && (!siftdiff_only || siftdiff_dockerfile)

package dockerfile

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("dockerfile", rules) }
