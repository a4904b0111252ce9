package siftdiff

import (
	"bytes"
	"cmp"

	"golang.org/x/text/encoding/unicode"
)

// binaryProbe is how far git, too, looks for a NUL byte.
const binaryProbe = 8000

// A text is one side of a file, decoded.
type text struct {
	content  string
	encoding string // empty unless UTF-16
	binary   bool
}

func decode(data []byte) text {
	switch {
	case bytes.HasPrefix(data, []byte{0xff, 0xfe}):
		return decodeUTF16(data, unicode.LittleEndian, "utf-16le")
	case bytes.HasPrefix(data, []byte{0xfe, 0xff}):
		return decodeUTF16(data, unicode.BigEndian, "utf-16be")
	case bytes.IndexByte(data[:min(len(data), binaryProbe)], 0) >= 0:
		return text{binary: true}
	default:
		return text{content: string(data)}
	}
}

// decodeUTF16 calls damaged text binary: decoding would make different bytes look equal.
func decodeUTF16(data []byte, order unicode.Endianness, name string) text {
	decoded, err := unicode.UTF16(order, unicode.ExpectBOM).NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsAny(decoded, "\x00\ufffd") {
		return text{binary: true}
	}
	return text{content: string(decoded), encoding: name}
}

func (f *File) setEncodings(before, after text) {
	f.Encoding = cmp.Or(after.encoding, before.encoding)
	if f.OldPath != "" && f.NewPath != "" && before.encoding != after.encoding {
		f.OldEncoding, f.Encoding = cmp.Or(before.encoding, "utf-8"), cmp.Or(after.encoding, "utf-8")
	}
}
