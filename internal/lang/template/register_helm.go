//go:build !siftdiff_no_helm && (!siftdiff_only || siftdiff_helm)

package template

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("helm", helmRules) }
