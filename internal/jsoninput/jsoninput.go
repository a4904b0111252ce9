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
	return data, err
}

// Explain rewrites an error of json.Unmarshal on data so that it names the place and the cause.
func Explain(data []byte, err error) error {
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		cause := syntax.Error()
		switch {
		case strings.HasPrefix(cause, "unexpected end"):
			cause = "the JSON is truncated"
		case strings.HasSuffix(cause, "after top-level value"):
			cause = "trailing text after the JSON"
		default:
			cause = "not valid JSON: " + cause
		}
		return fmt.Errorf("%s: %s", place(data, syntax.Offset), cause)
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		if mismatch.Field == "" {
			return fmt.Errorf("expected a JSON object, found %s", mismatch.Value)
		}
		return fmt.Errorf("%s: unexpected %s in %q", place(data, mismatch.Offset), mismatch.Value, mismatch.Field)
	}
	return err
}

// place names the last of the bytes that were read.
func place(data []byte, read int64) string {
	before := data[:max(min(int(read), len(data))-1, 0)]
	return fmt.Sprintf("line %d, column %d", bytes.Count(before, []byte("\n"))+1, len(before)-bytes.LastIndexByte(before, '\n'))
}
