package patch

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/internal/git"
	"github.com/siftdiff/siftdiff/model"
)

func (p *parser) gitFile(file *File) error {
	names := strings.TrimPrefix(p.line(), "diff --git ")
	header, err := p.gitHeader()
	if err != nil {
		return fmt.Errorf("line %d: bad or truncated header of %s: %w", file.Line, names, err)
	}
	file.setHeader(header)
	if !header.IsRename && !header.IsCopy {
		if file.OldPath, file.NewPath = splitGitNames(names); file.NewPath == "" || file.OldPath == "" {
			return fmt.Errorf("line %d: cannot tell the two file names apart", file.Line)
		}
	}
	hasNames := p.atNames()
	if hasNames {
		p.advance()
		p.advance()
	}
	if file.Hunks, err = p.hunks(); err != nil {
		return err
	}
	if len(file.Hunks) == 0 && !file.Binary && (hasNames || p.at("--- ") || file.promisesHunks()) {
		return p.errorf("the patch is truncated: %s has no hunks", file.Path())
	}
	return nil
}

// gitHeader gives go-gitdiff the extended header and any binary data, under a
// plain name: it misreads names without a prefix, and lines that end in CRLF.
func (p *parser) gitHeader() (*gitdiff.File, error) {
	var text strings.Builder
	text.WriteString("diff --git a/f b/f\n")
	take := func() {
		text.WriteString(p.line() + "\n")
		p.advance()
	}
	p.advance()
	for p.at("old mode ", "new mode ", "deleted file mode ", "new file mode ", "copy from ", "copy to ",
		"rename from ", "rename to ", "similarity index ", "dissimilarity index ", "index ") {
		take()
	}
	switch _, isBinary := mercurialBinary(p.line()); {
	case isBinary:
		text.WriteString("Binary files differ\n")
		p.advance()
	case p.at("Binary files ", "Files "):
		take()
	case p.at("GIT binary patch"):
		for take(); p.at("literal ", "delta "); take() {
			for p.line() != "" {
				take()
			}
			if p.done() {
				break
			}
		}
	}
	files, _, err := gitdiff.Parse(strings.NewReader(text.String()))
	if err != nil {
		reason := strings.SplitN(err.Error(), ": ", 3) // Its line number is not the patch's.
		return nil, errors.New(reason[len(reason)-1])
	}
	return files[0], nil
}

func (f *File) setHeader(header *gitdiff.File) {
	f.OldPath, f.NewPath, f.Binary, f.binaryData = header.OldName, header.NewName, header.IsBinary, header.BinaryFragment
	f.OldMode, f.NewMode = gitMode(header.OldMode), gitMode(cmp.Or(header.NewMode, header.OldMode))
	f.OldID, f.NewID = blobID(header.OldOIDPrefix), blobID(header.NewOIDPrefix)
	switch {
	case header.IsNew:
		f.Status, f.OldMode = model.StatusAdded, ""
	case header.IsDelete:
		f.Status, f.NewMode = model.StatusDeleted, ""
	case header.IsRename:
		f.Status, f.Similarity = model.StatusRenamed, header.Score
	case header.IsCopy:
		f.Status, f.Similarity = model.StatusCopied, header.Score
	}
}

func gitMode(mode fs.FileMode) model.Mode {
	if mode == 0 {
		return ""
	}
	return model.Mode(fmt.Sprintf("%06o", uint32(mode)))
}

// blobID keeps other text from reaching git as a revision.
func blobID(text string) string {
	if git.IsNull(text) || !isHex(text) {
		return ""
	}
	return text
}

// promisesHunks reports whether the header says that the content changed, or says nothing at all.
func (f *File) promisesHunks() bool {
	switch f.Status {
	case model.StatusAdded, model.StatusDeleted:
		return !Names(f.OldID+f.NewID, nil)
	case model.StatusModified:
		return f.OldID != f.NewID || f.OldMode == f.NewMode
	default:
		isPartlySimilar := 0 < f.Similarity && f.Similarity < 100
		return f.OldID != f.NewID || isPartlySimilar
	}
}

// Names reports whether an id, perhaps abbreviated, fits a content. An empty id fits any.
func Names(id string, content []byte) bool {
	return id == "" || strings.HasPrefix(git.BlobID(content, false), id) || strings.HasPrefix(git.BlobID(content, true), id)
}

// splitGitNames reads the two names after "diff --git", which may hold spaces.
func splitGitNames(names string) (oldPath, newPath string) {
	middle := len(names) / 2
	var first, second string
	if quoted, err := strconv.QuotedPrefix(names); err == nil && names[0] == '"' {
		first, second = quoted, strings.TrimPrefix(names[len(quoted):], " ")
	} else if at := strings.Index(names, ` "`); at >= 0 {
		first, second = names[:at], names[at+1:]
	} else if names != "" && names[middle] == ' ' && dropPrefix(names[:middle]) == dropPrefix(names[middle+1:]) {
		first, second = names[:middle], names[middle+1:]
	} else if at := strings.Index(names, " b/"); at >= 0 {
		first, second = names[:at], names[at+1:]
	} else if strings.Count(names, " ") == 1 {
		first, second, _ = strings.Cut(names, " ")
	}
	if first, second = escape.ParsePath(first), escape.ParsePath(second); first == second {
		return first, second // Made with --no-prefix.
	}
	return dropPrefix(first), dropPrefix(second)
}

func dropPrefix(name string) string { return name[strings.IndexByte(name, '/')+1:] }
