// Package jsoninput reads JSON files as editors and shells save them, and says where they are broken.
package jsoninput

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/siftdiff/siftdiff/internal/input"
)

// ReadAll returns the input as UTF-8 without a byte order mark, or refuses it if it is over limitMiB.
func ReadAll(r io.Reader, limitMiB int) ([]byte, error) {
	var data bytes.Buffer
	if err := input.Copy(&data, r, limitMiB<<20); err != nil {
		return nil, err
	}
	// Without its last line break, JSON that was cut inside a string reads as truncated.
	return bytes.TrimRight(data.Bytes(), "\r\n"), nil
}

// Explain rewrites an error of json.Unmarshal on data so that it names the place and the cause.
func Explain(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("%s: %s", place(data, syntax.Offset), Cause(err))
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Errorf("%s: %s", place(data, mismatch.Offset), Cause(err))
	}
	return err
}

// Cause words an error of json.Unmarshal without Go's type names.
func Cause(err error) string {
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return fmt.Sprintf("unexpected %s in %q", mismatch.Value, mismatch.Field)
	}
	switch cause := err.Error(); {
	case strings.HasPrefix(cause, "unexpected end"):
		return "the JSON is truncated"
	case strings.HasSuffix(cause, "after top-level value"):
		return "trailing text after the JSON"
	default:
		return cause
	}
}

// place names the last of the bytes that were read.
func place(data []byte, read int64) string {
	before := data[:max(min(int(read), len(data))-1, 0)]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n'))
}
