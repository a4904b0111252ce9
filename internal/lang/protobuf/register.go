//go:build !siftdiff_no_protobuf && (!siftdiff_only || siftdiff_protobuf)

package protobuf

import "github.com/siftdiff/siftdiff/internal/lang"

func init() { lang.Register("protobuf", rules) }
