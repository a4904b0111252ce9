package source

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/siftdiff/siftdiff/internal/input"
	"github.com/siftdiff/siftdiff/model"
)

// Pairs reads files that are handed over as JSON Lines, one on each line:
//
//	{"path": "b.py", "old_path": "a.py", "old": "x = 1\n", "new": "x = 2\n"}
//
// "old_path" is for a renamed file. A side that is null or left out does not exist.
// At most maxBytes are read; 0 means 256 MiB.
func Pairs(r io.Reader, maxBytes int) (*Set, error) {
	text, err := input.ReadText(r, maxBytes)
	if err != nil {
		return nil, err
	}
	set, number := &Set{}, 0
	for line := range strings.Lines(text) {
		if number++; strings.TrimSpace(line) == "" {
			continue
		}
		pair, err := readPair(line)
		if err != nil {
			return nil, fmt.Errorf("line %d: %w", number, err)
		}
		set.Pairs = append(set.Pairs, pair)
	}
	return set, nil
}

type handedPair struct {
	Path    string     `json:"path"`
	OldPath string     `json:"old_path"`
	Old     handedSide `json:"old"`
	New     handedSide `json:"new"`
}

func readPair(line string) (model.Pair, error) {
	var handed handedPair
	if err := json.Unmarshal([]byte(line), &handed); err != nil {
		return model.Pair{}, explainJSON(err)
	}
	pair := model.Pair{OldPath: cmp.Or(handed.OldPath, handed.Path), NewPath: handed.Path, Old: handed.Old, New: handed.New}
	switch {
	case handed.Path == "":
		return pair, errors.New(`"path" is missing`)
	case handed.Old == nil && handed.New == nil:
		return pair, fmt.Errorf(`%s has neither "old" nor "new"`, handed.Path)
	case handed.Old == nil:
		pair.Status, pair.OldPath = model.StatusAdded, ""
	case handed.New == nil:
		pair.Status, pair.NewPath = model.StatusDeleted, ""
	case pair.OldPath != pair.NewPath:
		pair.Status = model.StatusRenamed
	}
	return pair, nil
}

func explainJSON(err error) error {
	wrongType, isWrongType := errors.AsType[*json.UnmarshalTypeError](err)
	_, isMalformed := errors.AsType[*json.SyntaxError](err)
	switch {
	case isWrongType && wrongType.Field != "":
		return fmt.Errorf("%q must be a string, not a JSON %s", wrongType.Field, wrongType.Value)
	case isWrongType:
		return fmt.Errorf("expected one JSON object on each line, not a JSON %s", wrongType.Value)
	case isMalformed:
		return fmt.Errorf("expected one JSON object on each line: %w", err)
	}
	return err
}

// A handedSide is a file's content. It is nil if there is no file, and not nil if the file is empty.
type handedSide []byte

// UnmarshalJSON refuses what the decoder would turn into U+FFFD, since two different texts could then be equal.
func (s *handedSide) UnmarshalJSON(quoted []byte) error {
	var text *string
	if err := json.Unmarshal(quoted, &text); err != nil || text == nil {
		return err
	}
	if replaced := strings.Count(*text, "\uFFFD"); replaced > 0 {
		written := strings.ToLower(strings.ReplaceAll(strings.ToValidUTF8(string(quoted), ""), `\\`, ""))
		if replaced > strings.Count(written, "\uFFFD")+strings.Count(written, `\ufffd`) {
			return errors.New("a side has bytes that are not UTF-8, or half of a surrogate pair; compare such files on disk")
		}
	}
	*s = append(handedSide{}, *text...)
	return nil
}
