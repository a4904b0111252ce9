package host

import (
	"bytes"
	"cmp"
	"encoding/gob"

	"github.com/siftdiff/siftdiff"
)

// recordFormat changes with the way that a diff is recorded.
const recordFormat = 1

// A record is a diff as the cache keeps it: its span, then each file. JSON would
// lose bytes that are not UTF-8, tokens and binary contents. A file is encoded
// at once because its lines keep the whole of both versions in memory.
type record struct {
	data    bytes.Buffer
	encoder *gob.Encoder
	err     error
	// flawed is set once a file is incomplete or its parse ran out of time.
	flawed bool
}

func (r *record) start(span siftdiff.CommitSpan) {
	r.encoder = gob.NewEncoder(&r.data)
	r.err = r.encoder.Encode(span)
}

func (r *record) add(file *siftdiff.File) {
	r.flawed = r.flawed || file.Error != "" || file.FallbackReason == siftdiff.FallbackTimeout
	r.err = cmp.Or(r.err, r.encoder.Encode(file))
}

func readRecord(data []byte) (*siftdiff.Diff, error) {
	rest := bytes.NewReader(data)
	decoder, diff := gob.NewDecoder(rest), siftdiff.NewDiff(nil)
	if err := decoder.Decode(&diff.Span); err != nil {
		return nil, err
	}
	for rest.Len() > 0 {
		// Gob leaves out an empty list, and these are never nil.
		file := siftdiff.File{Hunks: []siftdiff.Hunk{}, Ranges: []siftdiff.Range{}, OldRanges: []siftdiff.Range{}}
		if err := decoder.Decode(&file); err != nil {
			return nil, err
		}
		diff.Count(&file)
		diff.Files = append(diff.Files, file)
	}
	return diff, nil
}
