package filter

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// An editor returns what replaces a JSON value.
type editor func(value json.RawMessage) (json.RawMessage, error)

// editArray passes each element of object[key] through edit, and removes those
// that become nil. All other bytes stay as they are. The object is valid JSON.
func editArray(object json.RawMessage, key string, edit editor) (json.RawMessage, error) {
	decoder := json.NewDecoder(bytes.NewReader(object))
	if open, _ := decoder.Token(); open != json.Delim('{') {
		return nil, fmt.Errorf("expected an object with %q", key)
	}
	var out []byte
	copied := 0
	for decoder.More() {
		name, err := decoder.Token()
		if err != nil {
			return nil, err
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return nil, err
		}
		if name != key || string(value) == "null" {
			continue
		}
		if value[0] != '[' {
			return nil, fmt.Errorf("%q is not an array", key)
		}
		end := int(decoder.InputOffset())
		out = append(out, object[copied:end-len(value)]...)
		if out, err = appendEdited(out, value, edit); err != nil {
			return nil, err
		}
		copied = end
	}
	return append(out, object[copied:]...), nil
}

func appendEdited(out []byte, array json.RawMessage, edit editor) ([]byte, error) {
	decoder := json.NewDecoder(bytes.NewReader(array))
	if _, err := decoder.Token(); err != nil {
		return nil, err
	}
	out = append(out, '[')
	read, separator := 1, ""
	for decoder.More() {
		var element json.RawMessage
		if err := decoder.Decode(&element); err != nil {
			return nil, err
		}
		end := int(decoder.InputOffset())
		gap := array[read : end-len(element)]
		read = end
		element, err := edit(element)
		if err != nil {
			return nil, err
		}
		if element != nil {
			indent := gap[bytes.IndexByte(gap, ',')+1:]
			out = append(append(append(out, separator...), indent...), element...)
			separator = ","
		}
	}
	if separator == "" {
		return append(out, ']'), nil
	}
	return append(out, array[read:]...), nil
}
