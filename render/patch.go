package render

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/zlib"
	"fmt"
	"path"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

type patchPrinter struct {
	out  *bufio.Writer
	opts Options
}

func newPatch(out *bufio.Writer, opts Options) printer { return patchPrinter{out, opts} }

// preparePatch keeps one line of context, without which git apply refuses a hunk.
func preparePatch(opts *model.Options) {
	opts.KeepBinary = true
	if opts.Context == model.NoContext {
		opts.Context = 1
	}
}

func (p patchPrinter) file(file *model.File) error {
	switch {
	case file.Error != "":
		// Git skips text between files.
		fmt.Fprintf(p.out, "# not included: %s: %s\n", escape.Path(file.Path()), escape.Text(file.Error))
	case !file.Significant:
	case file.OldMode.Retyped(file.NewMode):
		p.entry(oneSide(file, model.StatusDeleted))
		p.entry(oneSide(file, model.StatusAdded))
	default:
		p.entry(file)
	}
	return nil
}

func (patchPrinter) finish(*model.Diff) error { return nil }

// oneSide is the deletion or the addition into which git splits a change of
// type. One side is a single line, so the hunks hold all of both.
func oneSide(file *model.File, status model.Status) *model.File {
	side := *file
	side.Status, side.Hunks = status, nil
	lineType := model.LineAdded
	if status == model.StatusDeleted {
		lineType, side.NewPath, side.NewMode = model.LineRemoved, "", ""
	} else {
		side.OldPath, side.OldMode = "", ""
	}
	var lines []model.Line
	for _, hunk := range file.Hunks {
		for _, line := range hunk.Lines {
			if line.Type == lineType || line.Type == model.LineContext {
				lines = append(lines, model.Line{Type: lineType, Text: line.Text, EOL: line.EOL, Significant: true})
			}
		}
	}
	if len(lines) > 0 {
		side.Hunks = []model.Hunk{model.NewHunk(1, 1, lines)}
	}
	return &side
}

func (p patchPrinter) entry(file *model.File) {
	oldPath := patchPath(cmp.Or(file.OldPath, file.NewPath))
	newPath := oldPath // Two files named by the user: the patch applies to the old one.
	if file.Status == model.StatusRenamed || file.Status == model.StatusCopied {
		newPath = patchPath(file.NewPath)
	}
	oldName, newName := escape.GitPath("a/"+oldPath), escape.GitPath("b/"+newPath)
	fmt.Fprintf(p.out, "diff --git %s %s\n", oldName, newName)
	switch {
	case file.Status == model.StatusAdded:
		oldName = "/dev/null"
		fmt.Fprintf(p.out, "new file mode %s\n", patchMode(file.NewMode))
	case file.Status == model.StatusDeleted:
		newName = "/dev/null"
		fmt.Fprintf(p.out, "deleted file mode %s\n", patchMode(file.OldMode))
	case file.OldMode != "" && file.NewMode != "" && file.OldMode != file.NewMode:
		fmt.Fprintf(p.out, "old mode %s\nnew mode %s\n", patchMode(file.OldMode), patchMode(file.NewMode))
	}
	if newPath != oldPath {
		verb := "rename"
		if file.Status == model.StatusCopied {
			verb = "copy"
		}
		fmt.Fprintf(p.out, "%s from %s\n%[1]s to %[3]s\n", verb, escape.GitPath(oldPath), escape.GitPath(newPath))
	}
	hunks := patchHunks(file)
	switch {
	case file.Content != nil:
		p.binary(file)
	case (file.Binary && file.Similarity != 100) || (file.Encoding != "" && len(hunks) > 0):
		fmt.Fprintf(p.out, "Binary files %s and %s differ\n", oldName, newName)
	case len(hunks) > 0:
		fmt.Fprintf(p.out, "--- %s\n+++ %s\n", endName(oldName), endName(newName))
		for i := range hunks {
			p.hunk(&hunks[i])
		}
	}
}

// patchPath drops what git apply refuses at the start of a path given by the user.
func patchPath(name string) string { return path.Clean("/" + name)[1:] }

func patchMode(mode model.Mode) string {
	return escape.Text(string(cmp.Or(mode, model.ModeFile)))
}

// endName marks the end of a name with a space in it, which could be taken for a date.
func endName(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

func (p patchPrinter) hunk(hunk *model.Hunk) {
	fmt.Fprintln(p.out, escape.Text(hunk.Header))
	for i := range hunk.Lines {
		line := &hunk.Lines[i]
		p.out.WriteString(string(line.Type))
		if p.opts.Terminal {
			p.out.WriteString(escape.Text(line.Text))
		} else {
			p.out.WriteString(line.Text)
		}
		p.out.WriteString(cmp.Or(line.EOL.Bytes(), "\n\\ No newline at end of file\n"))
	}
}

func (p patchPrinter) binary(file *model.File) {
	oldID, newID := git.BlobID(file.Content.Old, p.opts.SHA256), git.BlobID(file.Content.New, p.opts.SHA256)
	content := file.Content.New
	switch file.Status {
	case model.StatusAdded:
		oldID = strings.Repeat("0", len(oldID))
	case model.StatusDeleted:
		newID, content = strings.Repeat("0", len(newID)), nil
	}
	var deflated bytes.Buffer
	deflater := zlib.NewWriter(&deflated)
	_, _ = deflater.Write(content) // A bytes.Buffer cannot fail.
	_ = deflater.Close()
	literal := gitdiff.BinaryFragment{Method: gitdiff.BinaryPatchLiteral, Size: int64(len(content)), RawData: deflated.Bytes()}
	fmt.Fprintf(p.out, "index %s..%s\nGIT binary patch\n%s", oldID, newID, literal.String())
}
