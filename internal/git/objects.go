package git

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

// ErrMissing reports a name that stands for no object, or for several.
var ErrMissing = errors.New("not in the repository")

// An Object is a blob, tree, commit or tag.
type Object struct {
	ID, Type string
	Data     []byte
}

// Object reads an object by any name that git knows, such as an id or
// "HEAD:a.go". All calls share one process. An object of more than limit bytes
// is not read: the error is a [model.TooLargeError].
func (r *Repo) Object(ctx context.Context, name string, limit int) (Object, error) {
	if name == "" || strings.ContainsAny(name, "\n\x00") || strings.HasSuffix(name, "\r") {
		return Object{}, missing(name)
	}
	objects, err := r.readObjects(ctx, []string{name}, limit)
	if err != nil {
		return Object{}, err
	}
	return objects[0], nil
}

func missing(name string) error { return fmt.Errorf("object %s is %w", name, ErrMissing) }

// readObjects asks for many objects at once, which spares both processes a wait for each.
// An empty name gives the zero Object.
func (r *Repo) readObjects(ctx context.Context, names []string, limit int) ([]Object, error) {
	// Git reads no more while its answers wait, so a request must fit into the smallest of pipes.
	const namesInARequest = 32
	command := func() (*exec.Cmd, error) { return r.command(context.WithoutCancel(ctx), "cat-file", "--batch"), nil }
	objects := make([]Object, len(names))
	var wanted []int
	for i, name := range names {
		if name != "" {
			wanted = append(wanted, i)
		}
	}
	for batch := range slices.Chunk(wanted, namesInARequest) {
		var request []string
		for _, i := range batch {
			request = append(request, names[i])
		}
		err := r.objects.ask(ctx, r, command, strings.Join(request, "\n"), func(out *bufio.Reader) (err error) {
			for _, i := range batch {
				if objects[i], err = readObject(out, limit); err != nil {
					break
				}
			}
			return err
		})
		if err != nil {
			return nil, err
		}
	}
	for _, i := range wanted {
		if objects[i].ID == "" {
			return nil, missing(names[i])
		}
	}
	return objects, nil
}

// readObject returns the zero Object for a missing one.
func readObject(out *bufio.Reader, limit int) (Object, error) {
	header, err := out.ReadString('\n')
	if err != nil {
		return Object{}, err
	}
	fields := strings.Fields(header)
	if len(fields) != 3 {
		return Object{}, nil
	}
	size, err := strconv.ParseInt(fields[2], 10, 64)
	if err != nil {
		return Object{}, nil // The answer is "NAME missing", with a space in NAME.
	}
	if size > int64(limit) {
		return Object{}, &model.TooLargeError{Size: size, Limit: limit}
	}
	data := make([]byte, size+1) // A newline follows.
	_, err = io.ReadFull(out, data)
	return Object{ID: fields[0], Type: fields[1], Data: data[:size]}, err
}

const maxCommitBytes = 64 << 20

// Commit returns the id of the commit that name leads to, or [ErrMissing].
func (r *Repo) Commit(ctx context.Context, name string) (string, error) {
	object, err := r.Object(ctx, name+"^{commit}", maxCommitBytes)
	return object.ID, err
}
