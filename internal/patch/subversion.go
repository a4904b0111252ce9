package patch

import (
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

const (
	indexPrefix      = "Index: "
	binaryNotice     = "Cannot display: "
	propertiesPrefix = "Property changes on: "
)

// atSubversion finds the two lines with which svn diff starts a file. CVS and quilt
// write them too, but follow them with other lines, and have dates where svn has "(revision 3)".
func (p *parser) atSubversion() bool {
	if !p.at(indexPrefix) || !strings.HasPrefix(p.rest, "=====") {
		return false
	}
	ahead := *p
	ahead.advance()
	ahead.advance()
	hasRevisions := ahead.atNames() && strings.Contains(ahead.line(), "\t(")
	return hasRevisions || ahead.line() == "" || ahead.at(indexPrefix, binaryNotice)
}

// subversionFile reads all that svn diff says of a file: its lines or that it is binary, and its properties.
func (p *parser) subversionFile(file *File) (err error) {
	heading := p.line()
	path := strings.TrimPrefix(heading, indexPrefix)
	for _, status := range []model.Status{model.StatusAdded, model.StatusDeleted} {
		if bare, found := strings.CutSuffix(path, " ("+string(status)+")"); found { // from --no-diff-deleted
			path, file.Status = bare, status
		}
	}
	file.OldPath, file.NewPath = path, path
	p.advance()
	p.advance()
	if file.Binary = p.at(binaryNotice); file.Binary {
		for p.at(binaryNotice, "svn:mime-type") {
			p.advance()
		}
		if p.line() == heading { // Some versions repeat it above the properties.
			p.advance()
			p.advance()
		}
	}
	hasNames := p.atNames()
	if hasNames {
		if file.Hunks, err = p.subversionHunks(file); err != nil {
			return err
		}
	}
	hasProperties := p.subversionProperties(file)
	switch isShown := len(file.Hunks) > 0 || file.Binary || file.OldMode != file.NewMode; {
	case isShown:
	case hasNames && !hasProperties:
		return p.errorf("the patch is truncated: %s has no hunks", path)
	case hasProperties:
		file.Missing = onlySays(propertiesPrefix + path)
	default:
		file.Missing = onlySays(heading)
	}
	return nil
}

func (p *parser) subversionHunks(file *File) ([]model.Hunk, error) {
	for _, statusIfAbsent := range []model.Status{model.StatusAdded, model.StatusDeleted} {
		// Before version 1.9, an absent file was at revision 0.
		if _, revision, _ := strings.Cut(p.line(), "\t"); strings.HasSuffix(revision, "(nonexistent)") || revision == "(revision 0)" {
			file.Status = statusIfAbsent
		}
		p.advance()
	}
	hunks, err := p.hunks()
	if len(hunks) > 0 && hunks[0].NewLines > 0 && file.Status == model.StatusDeleted {
		file.Status = model.StatusAdded // Both sides were at revision 0.
	}
	return hunks, err
}

// subversionProperties moves past the changed properties, if there are any, and takes the file's mode from them.
func (p *parser) subversionProperties(file *File) (found bool) {
	if p.line() == "" && strings.HasPrefix(p.rest, propertiesPrefix) {
		p.advance()
	}
	if !p.at(propertiesPrefix) {
		return false
	}
	// Each line of a value starts with a mark, so none passes for a heading.
	for ; !p.done() && !p.at(indexPrefix, "diff ") && !p.atNames(); p.advance() {
		switch p.line() {
		case "Added: svn:executable":
			file.OldMode, file.NewMode = model.ModeFile, model.ModeExecutable
		case "Deleted: svn:executable":
			file.OldMode, file.NewMode = model.ModeExecutable, model.ModeFile
		}
	}
	return true
}
