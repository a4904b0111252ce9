package model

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
	var diff Diff
	err = json.Unmarshal(data, &diff)
	// The version comes first: another one may well have another shape.
	switch {
	case diff.Version != 0 && diff.Version != FormatVersion:
		return nil, fmt.Errorf("unknown diff version %d: this siftdiff reads version %d", diff.Version, FormatVersion)
	case err != nil:
		return nil, jsoninput.Explain(data, err)
	case diff.Version == 0:
		return nil, fmt.Errorf(`not a JSON diff: it needs "version": %d`, FormatVersion)
	case diff.Files == nil:
		return nil, errors.New(`not a JSON diff: it needs "files"`)
	}
	for i := range diff.Files {
		if err := checkStored(&diff.Files[i]); err != nil {
			return nil, fmt.Errorf("file %d (%q): %w", i+1, diff.Files[i].Path(), err)
		}
	}
	if err := checkReferences(&diff); err != nil {
		return nil, err
	}
	diff.LinkRepeats()
	return &diff, nil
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

func checkReferences(diff *Diff) error {
	for i, reference := range diff.References {
		if err := checkReference(reference); err != nil {
			return fmt.Errorf("reference %d (%q): %w", i+1, reference.Symbol, err)
		}
	}
	for i, definition := range diff.Definitions {
		if definition.Path == "" || definition.Line < 1 {
			return fmt.Errorf("definition %d (%q): it needs a path and a line", i+1, definition.Symbol)
		}
	}
	return nil
}

func checkReference(reference Reference) error {
	switch {
	case reference.Symbol == "" || reference.Path == "" || reference.Why == "":
		return errors.New(`it needs "symbol", "path" and "why"`)
	case min(reference.OldLine, reference.NewLine, reference.More) < 0:
		return errors.New("a number is negative")
	}
	for i, use := range reference.Uses {
		if use.Path == "" || use.Line < 1 {
			return fmt.Errorf("use %d needs a path and a line", i+1)
		}
	}
	return nil
}
