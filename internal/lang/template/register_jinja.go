//go:build !siftdiff_no_jinja && (!siftdiff_only || siftdiff_jinja)

package template

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("jinja", jinjaRules) }
