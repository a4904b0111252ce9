//go:build !siftdiff_no_bash && (!siftdiff_only || siftdiff_bash)

package bash

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("bash", rules) }
