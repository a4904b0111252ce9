package patch

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

const devNull = "/dev/null"

// plainFile reads a file of diff -u, or of a tool that imitates it.
func (p *parser) plainFile(file *File) (err error) {
	oldName, oldDate, _ := strings.Cut(p.line()[len("--- "):], "\t")
	p.advance()
	newName, newDate, _ := strings.Cut(p.line()[len("+++ "):], "\t")
	p.advance()
	if file.Hunks, err = p.hunks(); err != nil {
		return err
	}
	file.setPlainNames(escape.ParsePath(oldName), escape.ParsePath(newName))
	switch {
	case len(file.Hunks) == 0:
		return p.errorf("the patch is truncated: %s has no hunks", file.Path())
	case isEpoch(oldDate) && file.Hunks[0].OldStart == 0 && len(file.Hunks) == 1:
		file.Status = model.StatusAdded
	case isEpoch(newDate) && file.Hunks[0].NewStart == 0 && len(file.Hunks) == 1:
		file.Status = model.StatusDeleted
	}
	return nil
}

// isEpoch knows the date, in any time zone, that diff -N gives an absent file.
func isEpoch(date string) bool {
	return strings.HasPrefix(date, "1970-01-01") || strings.HasPrefix(date, "1969-12-31")
}

// setPlainNames drops the directories that tell the two trees apart.
func (f *File) setPlainNames(oldName, newName string) {
	switch {
	case oldName == devNull:
		f.Status, oldName = model.StatusAdded, strings.TrimPrefix(newName, "b/")
		newName = oldName
	case newName == devNull:
		f.Status, newName = model.StatusDeleted, strings.TrimPrefix(oldName, "a/")
		oldName = newName
	}
	before, after := strings.Split(oldName, "/"), strings.Split(newName, "/")
	shared := 0
	for shared < min(len(before), len(after)) && before[len(before)-1-shared] == after[len(after)-1-shared] {
		shared++
	}
	if shared > 0 {
		newName = strings.Join(after[len(after)-shared:], "/")
		oldName = newName
	} else if strings.HasPrefix(oldName, "a/") && strings.HasPrefix(newName, "b/") {
		oldName, newName = dropPrefix(oldName), dropPrefix(newName)
	}
	f.OldPath, f.NewPath = oldName, newName
}

func onlySays(line string) string { return "the patch only says: " + line }

// mercurialBinary reads "Binary file a.png has changed".
func mercurialBinary(line string) (name string, found bool) {
	name, hasPrefix := strings.CutPrefix(line, "Binary file ")
	name, hasSuffix := strings.CutSuffix(name, " has changed")
	return name, hasPrefix && hasSuffix
}

// readNotice knows the lines with which diff, git and hg report a change that they do not print.
func (f *File) readNotice(line string) bool {
	between := func(prefix, separator, suffix string) (first, second string, ok bool) {
		rest, hasPrefix := strings.CutPrefix(line, prefix)
		rest, hasSuffix := strings.CutSuffix(rest, suffix)
		first, second, ok = strings.Cut(rest, separator)
		return first, second, ok && hasPrefix && hasSuffix
	}
	if name, isBinary := mercurialBinary(line); isBinary {
		f.OldPath, f.NewPath, f.Binary = name, name, true
		return true
	}
	missing := onlySays(line)
	for _, prefix := range []string{"Binary files ", "Files ", "Symbolic links "} {
		if before, after, ok := between(prefix, " and ", " differ"); ok {
			f.setPlainNames(before, after)
			if f.Binary = prefix == "Binary files "; !f.Binary {
				f.Missing = missing
			}
			return true
		}
	}
	if dir, name, ok := between("Only in ", ": ", ""); ok {
		f.NewPath = dropPrefix(strings.TrimSuffix(dir, "/") + "/" + name)
	} else if name, _, ok := between("File ", " is a ", ""); ok && strings.Contains(line, " while file ") {
		f.NewPath = dropPrefix(name)
	} else if name, commits, ok := between("Submodule ", " ", ""); ok && strings.Contains(commits, "..") {
		f.NewPath = name
	} else if name, ok := strings.CutPrefix(line, "* Unmerged path "); ok {
		f.NewPath = name
	}
	f.OldPath, f.Missing = f.NewPath, missing
	return f.NewPath != ""
}
