package modeltext

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/siftdiff/siftdiff/internal/cells"
	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// maxHiddenBytes is how much of a hidden line is printed. A minified file is one line.
const maxHiddenBytes = 400

// A changedLine names a line of one side of a file.
type changedLine struct {
	fileLine
	side model.LineType
}

func changedLineOf(file *model.File, line *model.Line) changedLine {
	return changedLine{fileLine{file.Path(), describe.LineNumber(line)}, line.Type}
}

// Hidden prints the changed lines that have no row in a [Prompt], blank ones aside. Each run is headed by the reason.
func Hidden(files []model.File) string {
	isShown := map[changedLine]bool{}
	for _, section := range Sections(files, Options{Format: Prompt}) {
		for _, passage := range section.Passages {
			for _, row := range passage.Rows {
				if row.Line != nil {
					isShown[changedLineOf(section.File, row.Line)] = true
				}
			}
		}
	}
	var written, routine strings.Builder // What people wrote comes first.
	for i := range files {
		out, file := &written, cells.ForPeople(&files[i])
		if file.Label != "" || file.Collapsed {
			out = &routine
		}
		if rows := hiddenRows(file, isShown); rows != "" {
			out.WriteString(promptFileMark + escape.Path(file.Path()) + "\n" + rows)
		}
	}
	return written.String() + routine.String()
}

func hiddenRows(file *model.File, isShown map[changedLine]bool) string {
	var out strings.Builder
	heading := ""
	for _, hunk := range file.Hunks {
		for i := range hunk.Lines {
			line := &hunk.Lines[i]
			if line.Type == model.LineContext || strings.TrimSpace(line.Text) == "" || isShown[changedLineOf(file, line)] {
				continue
			}
			if reason := whyHidden(file, line); reason != heading {
				heading = reason
				out.WriteString("@@ " + reason + "\n")
			}
			fmt.Fprintf(&out, "%d%s%s\n", describe.LineNumber(line), line.Type, escape.Text(clipEnd(line.Text, maxHiddenBytes)))
		}
	}
	return out.String()
}

func whyHidden(file *model.File, line *model.Line) string {
	switch {
	case file.Label != "" || file.Collapsed:
		return cmp.Or(string(file.Label), string(file.Role)) + " file"
	case line.Move != nil:
		return "moved"
	case file.Status == model.StatusDeleted:
		return "deleted file"
	case !line.Significant:
		return describe.Noise(line)
	case len(line.Repeats) > 0:
		return "repeat"
	default:
		return "folded"
	}
}
