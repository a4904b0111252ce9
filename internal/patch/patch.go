// Package patch reads unified diffs: git's, with or without mail around them,
// those of diff -u, svn and hg, and the bare hunks that code hosts return.
//
// A hunk is consumed by its counts, never by what a line looks like, and input
// that is not understood is an error. Git's extended headers and binary data
// are left to go-gitdiff.
package patch

import (
	"errors"
	"fmt"
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"github.com/siftdiff/siftdiff/model"
)

// A File is what a patch says about one file.
type File struct {
	// Pair has the paths, status, modes and Binary, and Hunks that are not nil.
	// Both paths are empty for bare hunks.
	model.Pair
	// OldID and NewID are the blob ids of the index line, perhaps abbreviated.
	// They are empty where there is none, or the side is absent.
	OldID, NewID string
	// Missing says why the patch names the file but does not hold its change.
	Missing string
	// Line is where the file starts in the patch.
	Line int

	// crlf marks a patch saved with CRLF, which may have lost its files' own endings.
	crlf bool
	// message counts the mails or commits up to this file's.
	message    int
	binaryData *gitdiff.BinaryFragment
}

// Parse reads a patch. Blank text has no files. Where a series of commits
// changes a file several times, the changes are composed into one.
func Parse(text string) ([]File, error) {
	p := newParser(text)
	var files []File
	for !p.done() {
		file, err := p.file(len(files) == 0)
		if err != nil {
			return nil, err
		}
		if file != nil {
			files = append(files, *file)
		}
	}
	if len(files) == 0 && strings.TrimSpace(text) != "" {
		return nil, errors.New("no unified diff found")
	}
	return composeSeries(files)
}

// Hunks reads text that holds only hunks. The result is not nil.
func Hunks(text string) ([]model.Hunk, error) {
	p := newParser(text)
	p.crlf = strings.HasSuffix(p.raw, "\r\n")
	hunks, err := p.hunks()
	if err == nil && strings.TrimSpace(p.raw+p.rest) != "" {
		return nil, p.errorf("expected a hunk header")
	}
	return hunks, err
}

// A parser stands on one line of a patch.
type parser struct {
	raw, rest string // the line with its ending, and all after it
	number    int
	crlf      bool
	message   int
	// inMessage is set from the start of a commit to its first file, where any text may stand.
	inMessage bool
}

func newParser(text string) *parser {
	p := &parser{rest: text}
	p.advance()
	return p
}

func (p *parser) done() bool { return p.raw == "" }

func (p *parser) advance() {
	end := strings.IndexByte(p.rest, '\n') + 1
	if end == 0 {
		end = len(p.rest)
	}
	p.raw, p.rest = p.rest[:end], p.rest[end:]
	p.number++
}

// line is the current line as a header, without any ending.
func (p *parser) line() string { return strings.TrimRight(p.raw, "\r\n") }

func (p *parser) at(prefixes ...string) bool {
	for _, prefix := range prefixes {
		if strings.HasPrefix(p.raw, prefix) {
			return true
		}
	}
	return false
}

func (p *parser) atNames() bool { return p.at("--- ") && strings.HasPrefix(p.rest, "+++ ") }

func (p *parser) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %s", p.number, fmt.Sprintf(format, args...))
}

// file reads the file that starts here, or skips one line of other text and returns nil.
func (p *parser) file(first bool) (*File, error) {
	p.crlf = strings.HasSuffix(p.raw, "\r\n")
	file := &File{Line: p.number, crlf: p.crlf, message: p.message}
	file.Status, file.Hunks = model.StatusModified, []model.Hunk{}
	var err error
	switch {
	case p.at("diff --git "):
		err = p.gitFile(file)
	case p.atSubversion() && !p.inMessage:
		err = p.subversionFile(file)
	case p.atNames():
		err = p.plainFile(file)
	case p.at("@@ -") && first && !p.inMessage:
		file.Hunks, err = p.hunks()
	default:
		return p.otherText(file)
	}
	if p.inMessage = false; err == nil {
		err = file.checkSides()
	}
	return file, err
}

func (p *parser) otherText(file *File) (*File, error) {
	switch line := p.line(); {
	case p.at("diff --cc ", "diff --combined ", "@@@ "):
		return nil, p.errorf("a combined diff has several old sides; compare the merge with one parent")
	case p.at("@@ -") && !p.inMessage:
		return nil, p.errorf("hunk without a file header")
	case p.at("\x1b[") && strings.Contains(line, "diff "):
		return nil, p.errorf("the patch is coloured; make it with --no-color")
	case p.at("Content-Transfer-Encoding: quoted-printable", "Content-Transfer-Encoding: base64"):
		return nil, p.errorf("the mail is encoded; decode it with git mailinfo")
	case p.rest == "" && (p.at("--- ") || strings.HasPrefix("diff --git ", p.raw)):
		return nil, p.errorf("the patch is truncated in a file header")
	case startsMessage(line):
		p.message, p.inMessage = p.message+1, true
	case !p.inMessage && file.readNotice(line):
		p.advance()
		return file, nil
	}
	p.advance()
	return nil, nil
}

// startsMessage knows the first line of a commit from git format-patch or git log.
func startsMessage(line string) bool {
	const idDigits = 40
	word, rest, _ := strings.Cut(line, " ")
	return (word == "From" || word == "commit") && len(rest) >= idDigits && isHex(rest[:idDigits])
}

func isHex(s string) bool { return strings.Trim(s, "0123456789abcdef") == "" }

func (f *File) checkSides() error {
	for _, hunk := range f.Hunks {
		strayOld := f.Status == model.StatusAdded && hunk.OldLines > 0
		strayNew := f.Status == model.StatusDeleted && hunk.NewLines > 0
		if strayOld || strayNew {
			return fmt.Errorf("line %d: %s is %s, but its hunk has lines on both sides", f.Line, f.Path(), f.Status)
		}
	}
	return nil
}
