//go:build !siftdiff_no_ansible && (!siftdiff_only || siftdiff_ansible)

package yaml

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("ansible", ansibleRules) }
