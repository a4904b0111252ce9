package references

import (
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/siftdiff/siftdiff/internal/usage"
	"github.com/siftdiff/siftdiff/internal/words"
	"github.com/siftdiff/siftdiff/model"
)

// weight is greater the likelier it is that something broke.
func (q *inquiry) weight() (weight int) {
	changed := q.changedPart()
	hasOtherParameters := len(changed.selves) > 0 &&
		!slices.Equal(textsIn(changed.Declaration, changed.Parameters), textsIn(changed.selves[0], changed.selves[0].Parameters))
	for _, found := range q.uses {
		switch {
		case found.misfits || !changed.keepsName:
			weight = max(weight, 3*int(found.likelihood))
		case hasOtherParameters:
			weight = max(weight, 2*int(found.likelihood))
		default:
			weight = max(weight, int(found.likelihood))
		}
	}
	return weight
}

// conclude ranks the uses, and fills the list up from the files that were not parsed.
func (c *corpus) conclude(q *inquiry) model.Reference {
	slices.SortFunc(q.uses, func(a, b use) int {
		return cmp.Or(cmp.Compare(b.likelihood, a.likelihood), falseFirst(b.misfits, a.misfits), a.order-b.order, a.line-b.line)
	})
	reference := q.Reference
	for _, found := range q.uses[:min(len(q.uses), model.MaxUses)] {
		line := found.file.Text.LineOf(found.offset)
		text := clipAround(found.file.Text.Line(line), found.offset-found.file.Text.LineStart(line))
		reference.Uses = append(reference.Uses, model.Use{Path: found.file.Path, Line: found.line, Text: text})
	}
	reference.More = len(q.uses) - len(reference.Uses)
	if c.newJudge(&q.target).least > possible {
		return reference
	}
	for _, hit := range c.candidatesOf(&q.target) {
		file, tried := c.files[hit.path]
		isTemplate := hit.isTemplateOf(q.File.Rules)
		if q.isJudged[hit.path] || hit.lines == 0 || (hit.family == "" && !isTemplate) {
			continue
		}
		if isUnaffordable := file != nil || (!tried && !isTemplate); isUnaffordable {
			c.report("the names occur too often to parse every file, so some uses are unchecked")
		}
		if len(reference.Uses) == model.MaxUses {
			reference.More += hit.lines
			continue
		}
		uses := c.uncheckedUses(hit.path, q.Declaration)
		room := min(len(uses), model.MaxUses-len(reference.Uses))
		reference.Uses, reference.More = append(reference.Uses, uses[:room]...), reference.More+len(uses)-room
	}
	return reference
}

func (c *corpus) uncheckedUses(path string, d *usage.Declaration) (uses []model.Use) {
	needsReceiver := d.Owner != "" && d.File.Rules.ExplicitSelf && d.IsData()
	lines, _ := c.read(path)
	for i, line := range lines {
		line = strings.TrimSuffix(strings.TrimSuffix(line, "\n"), "\r")
		for offset := range words.Offsets(line, d.Name) {
			hasReceiver := offset > 0 && strings.ContainsAny(line[offset-1:offset], ".>:")
			if seemsCode(line, offset) && (hasReceiver || !needsReceiver) && !c.isChanged(path, i+1) {
				uses = append(uses, model.Use{Path: path, Line: i + 1, Text: clipAround(line, offset), Unchecked: true})
				break
			}
		}
	}
	return uses
}

const maxTextBytes = 500

// clipAround copies a line, or the part of a long one around an offset.
func clipAround(line string, offset int) string {
	if len(line) <= maxTextBytes {
		return strings.Clone(line)
	}
	start, end := max(0, offset-maxTextBytes/4), min(len(line), offset+maxTextBytes/2)
	for start > 0 && !utf8.RuneStart(line[start]) {
		start--
	}
	for end < len(line) && !utf8.RuneStart(line[end]) {
		end++
	}
	clipped := line[start:end]
	if start > 0 {
		clipped = "…" + clipped
	}
	if end < len(line) {
		clipped += "…"
	}
	return clipped
}
