package git

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"errors"
	"io"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
)

// Grep calls found for each line of the new side that has one of the words, whole.
// It leaves out the files with one of the endings. The text is cut at 64 KiB, and is valid only during the call.
func (r *Repo) Grep(ctx context.Context, sides Sides, words, skippedEndings []string, found func(path string, line int, text []byte)) error {
	// Without --text, a line in .gitattributes would hide a file.
	args := []string{
		"grep", "--extended-regexp", "--word-regexp", "--line-number", "--null", "--text", "--full-name",
		"--no-color", "--no-column", "--no-recurse-submodules", "--no-textconv", "-f", "-",
	}
	prefix := ""
	if sides.New != "" {
		args, prefix = append(args, sides.New), sides.New+":"
	} else if sides.Staged {
		args = append(args, "--cached")
	} else if sides.Untracked {
		args = append(args, "--untracked")
	}
	args = append(args, "--", ":/")
	for _, ending := range skippedEndings {
		args = append(args, ":(top,exclude)*"+ending)
	}
	cmd := r.command(ctx, args...)
	var stderr bytes.Buffer
	cmd.Stdin, cmd.Stderr = strings.NewReader(anyOf(words)), &stderr
	out, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return cmp.Or(ctx.Err(), err)
	}
	readErr := readMatches(bufio.NewReaderSize(out, 64<<10), prefix, found)
	_ = out.Close() // After a failed read, git must not wait to write the rest.
	err = cmd.Wait()
	if exit, exited := errors.AsType[*exec.ExitError](err); exited && exit.ExitCode() == 1 && stderr.Len() == 0 {
		err = nil // Nothing matched.
	}
	// git goes on past an object that it cannot read.
	if err != nil || strings.Contains(stderr.String(), "error: ") {
		return cmp.Or(ctx.Err(), r.failure(err, stderr.String()))
	}
	return readErr
}

// anyOf makes one pattern. Given several, git scans the rest of a file for each of them after every match.
func anyOf(words []string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = regexp.QuoteMeta(word)
	}
	return strings.Join(quoted, "|")
}

// readMatches reads records of the form PATH NUL NUMBER NUL TEXT LF.
func readMatches(out *bufio.Reader, prefix string, found func(path string, line int, text []byte)) error {
	path := ""
	for {
		field, err := out.ReadSlice(0)
		if errors.Is(err, io.EOF) && len(field) == 0 {
			return nil
		} else if err != nil {
			return err
		}
		if name := bytes.TrimPrefix(field[:len(field)-1], []byte(prefix)); string(name) != path {
			path = string(name)
		}
		if field, err = out.ReadSlice(0); err != nil {
			return err
		}
		line, err := strconv.Atoi(string(field[:len(field)-1]))
		if err != nil {
			return err
		}
		field, err = out.ReadSlice('\n')
		found(path, line, bytes.TrimSuffix(field, []byte("\n")))
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = out.ReadSlice('\n')
		}
		if err != nil {
			return err
		}
	}
}
