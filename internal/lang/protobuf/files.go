// Package protobuf holds the rules for Protocol Buffers.
package protobuf

import "github.com/siftdiff/siftdiff/internal/lang"

var files = lang.Files{
	Language:   "protobuf",
	Extensions: []string{".proto"},
}

func init() { lang.Declare(&files) }
