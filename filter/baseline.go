package filter

import (
	"errors"
	"fmt"
	"path"
	"sort"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/model"
)

// An identity is what a finding has in common with itself in the other revision.
type identity struct {
	path, rule, message string
	// One of these says where: the new number of an unchanged line, the run of changed lines, or a changed line's text.
	line, block int
	text        string
}

// lineInMessage is a line that a message names, and which shifts like any other: "redefinition of x from line 3".
var lineInMessage = lazy.Pattern(`(?i)\blines? \d+(?:-\d+)?|\S+\.\pL+:\d+(?:[:-]\d+)*`)

// againstBaseline returns a judge that must be given the findings in order. It drops each that has
// a counterpart of its own in the baseline, so a third of two equal findings is kept.
func (s *sieve) againstBaseline(findings []finding, baseline *Input) (func(finding) (place, verdict), error) {
	earlier, err := baseline.findings()
	if baseline.Format == FormatSuggestions {
		if err = nil; len(baseline.Suggestions) > 0 {
			err = errors.New("it is no linter's report")
		}
	}
	if err != nil {
		return nil, fmt.Errorf("the baseline: %w", err)
	}
	s.paths.preferRelative(earlier)
	before, after := s.revisions(earlier, findings)
	isKnown := pairUp(before.identities(earlier), after.identities(findings))
	next := -1
	return func(f finding) (place, verdict) {
		next++
		at := f.first()
		if at.malformed != "" {
			return at, verdict{reason: ReasonInvalid, detail: at.malformed}
		}
		v := verdict{side: SideNew, lines: model.Range{Start: at.Start, End: at.End}}
		if v.path, v.file = after.locate(at.Path); isKnown[next] {
			v.reason = ReasonBaseline
		}
		return at, v
	}, nil
}

// identities are a finding's, the surest first. Where one does not apply it is zero.
type identities [2]identity

func pairUp(before, after []identities) (isKnown []bool) {
	isKnown, isTaken := make([]bool, len(after)), make([]bool, len(before))
	for rank := range len(identities{}) {
		free := map[identity][]int{}
		for i, old := range before {
			if !isTaken[i] && old[rank] != (identity{}) {
				free[old[rank]] = append(free[old[rank]], i)
			}
		}
		for i, current := range after {
			if candidates := free[current[rank]]; !isKnown[i] && len(candidates) > 0 {
				isKnown[i], isTaken[candidates[0]], free[current[rank]] = true, true, candidates[1:]
			}
		}
	}
	return isKnown
}

// A revision relates the paths and lines of one report to the diff.
type revision struct {
	*sieve
	side Side
	// files has the diff's files by their paths on this side.
	files map[string]*model.File
	// root is where the linter seems to have run. It isSure if the user said so, or it leads to a file of the diff.
	root    string
	isSure  bool
	changes map[*model.File]*changes
}

// revisions finds the roots under which most paths of the reports agree, with each other and with
// the diff. A baseline is often made in another checkout, and many linters print absolute paths.
func (s *sieve) revisions(earlier, findings []finding) (before, after *revision) {
	before, after = s.revision(SideOld), s.revision(SideNew)
	oldNames, newNames := s.namesIn(earlier), s.namesIn(findings)
	best := -1
	for _, oldRoot := range rootsOf(oldNames) {
		for _, newRoot := range rootsOf(newNames) {
			oldInDiff, newInDiff, shared := before.count(oldNames, oldRoot), after.count(newNames, newRoot), 0
			for name := range oldNames {
				if newNames[newRoot+strings.TrimPrefix(name, oldRoot)] {
					shared++
				}
			}
			if score := oldInDiff + newInDiff + shared; score > best {
				best, before.root, after.root = score, oldRoot, newRoot
				isSure := oldInDiff+newInDiff > 0 || s.paths.root != ""
				before.isSure, after.isSure = isSure, isSure
			}
		}
	}
	return before, after
}

func (s *sieve) revision(side Side) *revision {
	r := &revision{sieve: s, side: side, files: map[string]*model.File{}, changes: map[*model.File]*changes{}}
	for _, file := range s.paths.files {
		switch {
		case file.isUnchanged:
		case side == SideNew:
			r.files[file.NewPath] = file.File
		case file.Status != model.StatusCopied:
			r.files[file.OldPath] = file.File
		}
	}
	delete(r.files, "")
	return r
}

func (s *sieve) nameOf(path string) string { return s.paths.relative(cleanPath(path)) }

func (s *sieve) namesIn(findings []finding) map[string]bool {
	names := map[string]bool{}
	for _, f := range findings {
		if path := f.first().Path; path != "" {
			names[s.nameOf(path)] = true
		}
	}
	return names
}

// rootsOf lists the directories that hold all of the names that leave the repository, the outermost first.
func rootsOf(names map[string]bool) []string {
	common, isFirst := "", true
	for name := range names {
		if !isAbsolute(name) && !strings.HasPrefix(name, "../") {
			continue
		}
		if isFirst {
			common, isFirst = name, false
		}
		for !strings.HasPrefix(name, common) {
			common = common[:len(common)-1]
		}
	}
	common, _ = path.Split(common)
	const maxRoots = 32
	roots := []string{""}
	for i := 0; i < len(common) && len(roots) < maxRoots; i++ {
		if common[i] == '/' {
			roots = append(roots, common[:i+1])
		}
	}
	return roots
}

// count is the number of names that are files of the diff.
func (r *revision) count(names map[string]bool, root string) (n int) {
	for name := range names {
		if r.files[strings.TrimPrefix(name, root)] != nil {
			n++
		}
	}
	return n
}

// locate returns the file's latest path, and the file if it changed.
func (r *revision) locate(written string) (string, *model.File) {
	if written == "" {
		return "", nil
	}
	name := strings.TrimPrefix(r.nameOf(written), r.root)
	file := r.files[name]
	if file == nil && !r.isSure { // The linter may have run in a subdirectory.
		if found, _ := r.paths.resolve(written, r.side); found != nil {
			file = found.inDiff()
		}
	}
	if file != nil {
		return file.Path(), file
	}
	return name, nil
}

func (r *revision) identities(findings []finding) []identities {
	all := make([]identities, len(findings))
	for i, f := range findings {
		at := f.first()
		name, file := r.locate(at.Path)
		id := identity{path: name, rule: f.rule, message: lineInMessage().ReplaceAllString(f.message, ""), line: at.Start}
		if file != nil && at.Start > 0 {
			if r.changes[file] == nil {
				r.changes[file] = changesOf(file, r.side)
			}
			if text := r.changes[file].texts[at.Start]; text != "" { // The line may have moved.
				all[i][0] = identity{path: id.path, rule: id.rule, message: id.message, text: text}
			}
			id.line, id.block = r.changes[file].follow(at.Start)
		}
		all[i][1] = id
	}
	return all
}

// changes are the changed lines on one side of a file.
type changes struct {
	blocks []block
	texts  map[int]string // without white space
}

// A block is a run of changed lines. On the side that has none, it is empty.
type block struct {
	start, end int // the end is excluded
	shift      int // takes a line after it to the new side
}

func changesOf(file *model.File, side Side) *changes {
	c := &changes{texts: map[int]string{}}
	added := 0 // so far, less the removed lines
	for _, hunk := range file.Hunks {
		isInBlock := false
		for _, line := range hunk.Lines {
			if line.Type == model.LineContext {
				isInBlock = false
				continue
			}
			number, isOnSide := line.NewNo, (line.Type == model.LineRemoved) == (side == SideOld)
			switch {
			case side == SideOld && isOnSide:
				number = line.OldNo
			case side == SideOld:
				number -= added
			case !isOnSide:
				number = line.OldNo + added
			}
			if !isInBlock {
				c.blocks, isInBlock = append(c.blocks, block{start: number, end: number}), true
			}
			if added++; line.Type == model.LineRemoved {
				added -= 2
			}
			last := &c.blocks[len(c.blocks)-1]
			if isOnSide {
				last.end, c.texts[number] = number+1, strings.Join(strings.Fields(line.Text), "")
			}
			if side == SideOld {
				last.shift = added
			}
		}
	}
	return c
}

// follow returns an unchanged line's number on the new side, or else its block's, counted from 1.
func (c *changes) follow(line int) (newLine, block int) {
	count := sort.Search(len(c.blocks), func(i int) bool { return c.blocks[i].start > line })
	switch {
	case count == 0:
		return line, 0
	case line < c.blocks[count-1].end:
		return 0, count
	default:
		return line + c.blocks[count-1].shift, 0
	}
}
