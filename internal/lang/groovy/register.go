//go:build !siftdiff_no_groovy && (!siftdiff_only || siftdiff_groovy)

package groovy

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("groovy", rules) }
