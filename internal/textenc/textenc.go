// Package textenc turns a file's bytes into text and back. Only a UTF-16 byte
// order mark changes anything: other bytes are kept as they are.
package textenc

import (
	"bytes"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
)

// binaryProbe is how far git, too, looks for a NUL byte.
const binaryProbe = 8000

const (
	littleEndian = "utf-16le"
	bigEndian    = "utf-16be"
)

// A Text is a decoded file.
type Text struct {
	Content  string
	Encoding string // empty unless UTF-16
	Binary   bool
}

// Decode calls damaged UTF-16 binary: decoding would make different bytes look equal.
func Decode(data []byte) Text {
	name := littleEndian
	if bytes.HasPrefix(data, []byte{0xfe, 0xff}) {
		name = bigEndian
	} else if !bytes.HasPrefix(data, []byte{0xff, 0xfe}) {
		if bytes.IndexByte(data[:min(len(data), binaryProbe)], 0) >= 0 {
			return Text{Binary: true}
		}
		return Text{Content: string(data)}
	}
	decoded, err := utf16(name).NewDecoder().Bytes(data)
	if err != nil || bytes.ContainsAny(decoded, "\x00\ufffd") {
		return Text{Binary: true}
	}
	return Text{Content: string(decoded), Encoding: name}
}

// Encode undoes [Decode]. Content that the encoding cannot hold stays as it is.
func Encode(content, name string) []byte {
	if name != "" {
		if encoded, err := utf16(name).NewEncoder().Bytes([]byte(content)); err == nil {
			return encoded
		}
	}
	return []byte(content)
}

func utf16(name string) encoding.Encoding {
	if name == bigEndian {
		return unicode.UTF16(unicode.BigEndian, unicode.ExpectBOM)
	}
	return unicode.UTF16(unicode.LittleEndian, unicode.ExpectBOM)
}
