// Package jsoninput reads JSON files as editors and shells save them, and says where they are broken.
package jsoninput

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// ReadAll returns the input as UTF-8 without a byte order mark, or refuses it if it is over limitMiB.
func ReadAll(r io.Reader, limitMiB int) ([]byte, error) {
	limit := limitMiB << 20
	data, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), int64(limit)+1))
	if len(data) > limit {
		return nil, fmt.Errorf("input is over the limit of %d MiB", limitMiB)
	}
	// Without its last line break, JSON that was cut inside a string reads as truncated.
	return bytes.TrimRight(data, "\r\n"), err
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
