package siftdiff

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/siftdiff/siftdiff/internal/jsoninput"
)

const maxDiffMiB = 512

// ReadDiff reads the JSON form of a [Diff], of at most 512 MiB. It accepts a
// byte order mark and unknown fields, and refuses another version than
// [FormatVersion], truncated input and trailing text.
func ReadDiff(r io.Reader) (*Diff, error) {
	data, err := jsoninput.ReadAll(r, maxDiffMiB)
	if err != nil {
		return nil, err
	}
	if !bytes.HasPrefix(bytes.TrimSpace(data), []byte("{")) {
		return nil, errors.New("not a JSON diff: make one with --format json")
	}
	var stored struct {
		Diff
		Version json.RawMessage `json:"version"`
	}
	err = json.Unmarshal(data, &stored)
	// The version comes first: another one may well have another shape.
	if stored.Version != nil && (json.Unmarshal(stored.Version, &stored.Diff.Version) != nil || stored.Diff.Version != FormatVersion) {
		return nil, fmt.Errorf("unknown diff version %.20s: this siftdiff reads version %d", bytes.Join(bytes.Fields(stored.Version), nil), FormatVersion)
	}
	switch {
	case err != nil:
		return nil, jsoninput.Explain(data, err)
	case stored.Version == nil || stored.Files == nil:
		return nil, errors.New(`not a JSON diff: it needs "version" and "files"`)
	}
	for i := range stored.Files {
		if err := checkStored(&stored.Files[i]); err != nil {
			return nil, fmt.Errorf("file %d (%q): %w", i+1, stored.Files[i].Path(), err)
		}
	}
	return &stored.Diff, nil
}

func checkStored(file *File) error {
	if file.Path() == "" {
		return errors.New("no path")
	}
	for _, r := range slices.Concat(file.Ranges, file.OldRanges) {
		if r.Start < 1 || r.End < r.Start {
			return fmt.Errorf("%d-%d is not a range of lines", r.Start, r.End)
		}
	}
	return nil
}
