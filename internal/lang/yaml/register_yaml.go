//go:build !siftdiff_no_yaml && (!siftdiff_only || siftdiff_yaml)

package yaml

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("yaml", rules) }
