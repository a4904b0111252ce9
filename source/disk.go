package source

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/siftdiff/siftdiff/model"
)

// A diskFile is one side of a pair. The zero value is an absent side.
type diskFile struct {
	path string
	mode model.Mode // empty for a pipe or device
	size int64
	err  error // why it cannot be read, if that is known already
}

func newDiskFile(path string, info fs.FileInfo) diskFile {
	file := diskFile{path: path, size: info.Size()}
	switch mode := info.Mode(); {
	case mode&fs.ModeSymlink != 0:
		file.mode = model.ModeSymlink
	case mode.IsRegular() && mode&0o100 != 0:
		file.mode = model.ModeExecutable
	case mode.IsRegular():
		file.mode = model.ModeFile
	}
	return file
}

func (f diskFile) read(ctx context.Context, limit int) ([]byte, error) {
	switch {
	case f.path == "" || f.err != nil:
		return nil, f.err
	case f.mode == model.ModeSymlink:
		target, err := os.Readlink(f.path)
		return []byte(target), err
	case f.size > int64(limit):
		return nil, &model.TooLargeError{Size: f.size, Limit: limit}
	}
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	defer context.AfterFunc(ctx, func() { _ = file.Close() })() // A pipe may never end.
	data := bytes.NewBuffer(make([]byte, 0, f.size+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, int64(limit))); err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	if n, _ := file.Read(make([]byte, 1)); n > 0 {
		return nil, fmt.Errorf("%s is over the limit of %d bytes", f.path, limit)
	}
	return data.Bytes(), nil
}

func loadFromDisk(ctx context.Context, pair *model.Pair, before, after diskFile, limit int) (err error) {
	if pair.Old, err = before.read(ctx, limit); err == nil {
		pair.New, err = after.read(ctx, limit)
	}
	if _, tooLarge := errors.AsType[*model.TooLargeError](err); tooLarge && sameBytes(ctx, before, after) {
		return nil
	}
	return err
}

// sameBytes compares two files piece by piece, so that a huge file that did not
// change is not reported as one that could not be compared.
func sameBytes(ctx context.Context, a, b diskFile) bool {
	if a.size != b.size || !a.mode.Regular() || !b.mode.Regular() {
		return false
	}
	var files [2]*os.File
	for i, path := range []string{a.path, b.path} {
		file, err := os.Open(path)
		if err != nil {
			return false
		}
		defer file.Close()
		files[i] = file
	}
	left, right := make([]byte, 64<<10), make([]byte, 64<<10)
	for rest := a.size; rest > 0; rest -= int64(len(left)) {
		n := min(rest, int64(len(left)))
		_, leftErr := io.ReadFull(files[0], left[:n])
		_, rightErr := io.ReadFull(files[1], right[:n])
		if cmp.Or(ctx.Err(), leftErr, rightErr) != nil || !bytes.Equal(left[:n], right[:n]) {
			return false
		}
	}
	return true
}
