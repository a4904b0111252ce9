package render

import (
	"strconv"

	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render/internal/layout"
)

// A tally counts what git's diff shows and what ours does.
type tally struct {
	lines, hunks, files saving
	noise               noiseCount
	folded              foldCount
	byImpact            map[model.Impact]int // files
}

type saving struct{ all, significant int }

func (s *saving) add(significant bool) {
	if s.all++; significant {
		s.significant++
	}
}

// saved rounds down, so that 100% means that nothing is left.
func (s saving) saved() string { return strconv.Itoa(100*(s.all-s.significant)/max(s.all, 1)) + "%" }

func (t *tally) add(file *model.File, rows []layout.Row) {
	if !file.Changed() {
		return
	}
	t.files.add(file.Significant)
	for i := range file.Hunks {
		t.hunks.add(file.Hunks[i].Significant())
	}
	stats := file.Stats()
	t.lines.all += stats.Insertions + stats.Deletions
	t.lines.significant += stats.SignificantInsertions + stats.SignificantDeletions
	t.noise.add(rows)
	t.folded.add(rows)
	if t.byImpact == nil {
		t.byImpact = map[model.Impact]int{}
	}
	t.byImpact[file.Impact]++
}

// table has a heading and a row each for lines, hunks and files.
func (t *tally) table() [][4]string {
	row := func(name string, s saving) [4]string {
		return [4]string{name, strconv.Itoa(s.all), strconv.Itoa(s.significant), s.saved()}
	}
	return [][4]string{{"", "git diff", "AST diff", "saved"}, row("lines", t.lines), row("hunks", t.hunks), row("files", t.files)}
}

var impacts = [...]model.Impact{model.ImpactFunctionality, model.ImpactStructure, model.ImpactReadability}
