//go:build !siftdiff_no_xml && (!siftdiff_only || siftdiff_xml)

package xml

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("xml", rules) }
