package patch

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/siftdiff/siftdiff/linediff"
	"github.com/siftdiff/siftdiff/model"
)

// ErrNoData reports a binary change that the patch cannot make.
var ErrNoData = errors.New("the patch holds no binary data")

// Apply makes the new content from the old. Every hunk must match at exactly
// its own lines. Binary data may grow to limit bytes.
func (f *File) Apply(old []byte, limit int) ([]byte, error) {
	if !f.Binary {
		return f.replay(old, model.LineAdded, oldExtent)
	}
	if f.binaryData == nil {
		return nil, ErrNoData
	}
	out := &boundedBuffer{limit: limit}
	err := gitdiff.Apply(out, bytes.NewReader(old), &gitdiff.File{IsBinary: true, BinaryFragment: f.binaryData},
		gitdiff.WithMaxBinaryFragmentBytes(int64(limit)))
	return out.data, err
}

// Revert makes the old content from the new.
func (f *File) Revert(content []byte) ([]byte, error) {
	if f.Binary {
		return nil, ErrNoData
	}
	return f.replay(content, model.LineRemoved, newExtent)
}

// replay turns one side into the other, whose own rows have the type made.
func (f *File) replay(content []byte, made model.LineType, extentOf func(*model.Hunk) extent) ([]byte, error) {
	lines := linediff.Split(string(content))
	lostCRLF := f.crlf && len(lines) > 0 && strings.HasSuffix(lines[0], "\r\n")
	out, at := make([]byte, 0, len(content)), 0
	keepUntil := func(end int) {
		for ; at < end; at++ {
			out = append(out, lines[at]...)
		}
	}
	for i := range f.Hunks {
		span := extentOf(&f.Hunks[i])
		if span.end()-1 > len(lines) {
			return nil, fmt.Errorf("the file ends at line %d, before hunk %d does", len(lines), i+1)
		}
		keepUntil(span.first - 1)
		for _, row := range f.Hunks[i].Lines {
			if lostCRLF && row.EOL == model.EOLLF {
				row.EOL = model.EOLCRLF
			}
			raw := row.Text + row.EOL.Bytes()
			switch {
			case row.Type == made:
				out = append(out, raw...)
			case lines[at] != raw:
				return nil, fmt.Errorf("line %d is %.60q where hunk %d has %.60q", at+1, lines[at], i+1, raw)
			case row.Type == model.LineContext:
				keepUntil(at + 1)
			default:
				at++
			}
		}
	}
	keepUntil(len(lines))
	return out, nil
}

// FitsEnd reports whether an old content ends where the patch suggests: a last
// hunk with less context below than above was cut short by the end of the file.
func (f *File) FitsEnd(old []byte) bool {
	if len(f.Hunks) == 0 {
		return true
	}
	last := &f.Hunks[len(f.Hunks)-1]
	above := slices.IndexFunc(last.Lines, func(line model.Line) bool { return line.Type != model.LineContext })
	below := 0
	for below < above && last.Lines[len(last.Lines)-1-below].Type == model.LineContext {
		below++
	}
	return below >= above || oldExtent(last).end()-1 == len(linediff.Split(string(old)))
}

// A boundedBuffer stops a small delta from making a huge file.
type boundedBuffer struct {
	data  []byte
	limit int
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if size := len(b.data) + len(p); size > b.limit {
		return 0, &model.TooLargeError{Size: int64(size), Limit: b.limit}
	}
	b.data = append(b.data, p...)
	return len(p), nil
}
