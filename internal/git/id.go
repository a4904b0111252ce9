package git

import (
	"crypto/sha1"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"strings"
)

// IsSHA256 tells the hash of a repository from one of its full ids.
func IsSHA256(id string) bool { return len(id) == 2*sha256.Size }

// BlobID is the name that git gives to a file's content.
func BlobID(data []byte, useSHA256 bool) string { return objectID("blob", data, useSHA256) }

// EmptyTree is the id of the tree without files, which every repository knows.
func EmptyTree(useSHA256 bool) string { return objectID("tree", nil, useSHA256) }

// IsNull reports whether id is empty or all zeros, which is how git spells no object.
func IsNull(id string) bool { return strings.Trim(id, "0") == "" }

func objectID(objectType string, data []byte, useSHA256 bool) string {
	hash := sha1.New()
	if useSHA256 {
		hash = sha256.New()
	}
	hash.Write(fmt.Appendf(nil, "%s %d\x00", objectType, len(data)))
	hash.Write(data)
	return hex.EncodeToString(hash.Sum(nil))
}
