package main

import (
	"bytes"
	"encoding/json"
)

// dropFields cuts fields out of compact JSON at any depth. It keeps every other byte, which
// decoding and encoding would not.
func dropFields(text []byte, names []string) []byte {
	for _, name := range names {
		text = dropField(text, name)
	}
	return text
}

func dropField(text []byte, name string) (kept []byte) {
	key := []byte(`"` + name + `":`)
	for {
		before, rest, found := bytes.Cut(text, key)
		kept = append(kept, before...)
		if !found {
			return kept
		}
		// Within a string, a backslash would stand before the quote.
		isFirst, isLater := bytes.HasSuffix(kept, []byte("{")), bytes.HasSuffix(kept, []byte(","))
		value := json.NewDecoder(bytes.NewReader(rest))
		switch {
		case (!isFirst && !isLater) || value.Decode(new(json.RawMessage)) != nil:
			kept, text = append(kept, key...), rest
		case isFirst:
			text = bytes.TrimPrefix(rest[value.InputOffset():], []byte(","))
		default:
			kept, text = kept[:len(kept)-1], rest[value.InputOffset():]
		}
	}
}
