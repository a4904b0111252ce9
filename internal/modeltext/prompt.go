package modeltext

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/internal/role"
	"github.com/siftdiff/siftdiff/model"
)

// promptFileMark starts a file in the format prompt.
const promptFileMark = "## "

// A promptLayout holds what the sections of one prompt share.
type promptLayout struct {
	opts    Options
	repeats repeatBook
	edited  editedLines
}

func promptSections(files []model.File, opts Options) []*Section {
	layout := promptLayout{opts: opts, repeats: repeatBook{}, edited: newEditedLines(files)}
	var ordered []*model.File
	for i := range files {
		if file := &files[i]; !opts.DropDeletions || file.Status != model.StatusDeleted {
			ordered = append(ordered, file)
		}
	}
	slices.SortStableFunc(ordered, func(a, b *model.File) int { return ReadingRank(a) - ReadingRank(b) })
	for _, file := range ordered {
		if layout.showsLines(file) && !opts.Unfold {
			layout.repeats.register(file)
		}
	}
	sections := make([]*Section, len(ordered))
	for i, file := range ordered {
		sections[i] = layout.section(file)
	}
	// Only now are the lists of the repeats' places complete.
	return slices.DeleteFunc(sections, func(section *Section) bool {
		section.Passages = slices.DeleteFunc(section.Passages, func(p *Passage) bool {
			return len(p.Rows) == 0 || (opts.DropDeletions && onlyDeletes(p, Prompt))
		})
		isCollapsed := !layout.showsLines(section.File) && len(section.File.Hunks) > 0 && section.File.Significant
		return len(section.Passages) == 0 && !isCollapsed && !hasNewsBeyondLines(section.File)
	})
}

var readingRanks = []model.Role{
	model.RoleSource, model.RoleConfig, model.RoleTranslation, model.RoleTest, model.RoleSnapshot, model.RoleDocs,
}

// RoleOf is the file's role, also in a diff that was made by hand or stored without roles.
func RoleOf(file *model.File) model.Role {
	if file.Role != "" {
		return file.Role
	}
	return role.Of(file.OldPath, file.NewPath)
}

// ReadingRank orders files by their roles, source first.
func ReadingRank(file *model.File) int { return slices.Index(readingRanks, RoleOf(file)) }

func (l *promptLayout) showsLines(file *model.File) bool {
	isCollapsed := (file.Label != "" && !l.opts.ShowLabelled) || (file.Collapsed && !l.opts.ShowLabelled && !l.opts.Unfold)
	return !isCollapsed && (file.Status != model.StatusDeleted || l.opts.Unfold)
}

func (l *promptLayout) section(file *model.File) *Section {
	section, facts := &Section{File: file}, describe.FileFacts(file)
	switch {
	case l.showsLines(file):
		facts = append(facts, fallbackFacts(file)...)
		section.Passages = append([]*Passage{renamedSymbols(file)}, newFileLayout(l, file).passages()...)
	case len(file.Hunks) == 0:
	case file.Label != "" || file.Collapsed:
		facts = append(facts, collapsedFact(file))
	default:
		section.Passages = deletedPassages(file)
	}
	var header strings.Builder
	header.WriteString(promptFileMark + headerPath(file.Path()) + "\n")
	writeFileRemarks(&header, file, facts)
	section.Header = header.String()
	return section
}

func headerPath(path string) string {
	if path != strings.TrimSpace(path) || hasNumberedFileMark(promptFileMark+path) {
		return strconv.Quote(path)
	}
	return escape.Path(path)
}

// fallbackFacts says that the rows were not, or not all, judged by syntax.
func fallbackFacts(file *model.File) []string {
	isWholeFile := file.Status == model.StatusAdded || file.Status == model.StatusDeleted
	reason := escape.Text(cmp.Or(string(file.FallbackReason), file.Fallback))
	switch {
	case reason == "" || len(file.Hunks) == 0 || isWholeFile:
		return nil
	case file.Engine == model.EngineAST:
		return []string{"fallback in part: " + reason}
	case file.FallbackReason == model.FallbackNoGrammar:
		return []string{"compared by line"}
	default:
		return []string{"compared by line: " + reason}
	}
}
