package modeltext

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/siftdiff/siftdiff/internal/escape"
	"github.com/siftdiff/siftdiff/model"
)

// A promptReader reads the format prompt: its rows, and the lines that its remarks name.
type promptReader struct {
	book *fileBook
	// heading is the last line that looked like a file's header. Instructions may have
	// such lines too, so it only counts once a run or a remark follows it.
	heading string
	// path is the current file's, or empty.
	path               string
	isAdded, inCutLine bool
	inRun, inHeader    bool
	// lastAdded is the number of the run's last added row, or 0.
	lastAdded int

	lines map[string]map[lineKey]model.Line
	named int
}

type lineKey struct {
	side   model.LineType
	number int
}

// maxNamedLines keeps a remark such as "lines 1-2000000000" from taking all memory.
const maxNamedLines = 4_000_000

type remarkPatterns struct{ move, deleted, collapsed, place *regexp.Regexp }

var patterns = sync.OnceValue(func() remarkPatterns {
	const ranges, quotedOrBare = `\d+(?:[-,]\d+)*`, `"(?:[^"\\]|\\.)*"|[^":; ][^:; ]*`
	return remarkPatterns{
		move:      regexp.MustCompile(`^(old )?lines? (` + ranges + `) moved (?:from old|to) lines? (` + ranges + `)( of )?`),
		deleted:   regexp.MustCompile(`^old lines? (` + ranges + `)` + deletedSuffix),
		collapsed: regexp.MustCompile(`, not shown: \+\d+ -\d+ at (?:lines? (` + ranges + `))?(?:; )?(?:old lines? (` + ranges + `))?$`),
		place:     regexp.MustCompile(`^(` + quotedOrBare + `):([^;]+)(?:; |$)`),
	}
})

func (r *promptReader) read(text string) error {
	remark, isRemark := strings.CutPrefix(strings.TrimRight(text, " \t"), "(")
	isRunMark := text == runMark || strings.HasPrefix(text, runMark+" ")
	if heading := r.heading; heading != "" {
		r.heading, r.path = "", ""
		if isRemark && strings.HasPrefix(remark, usesLead) {
			r.book.hasUses = true // Without a path, the rows below it are passed over.
		} else if (isRemark && !strings.HasPrefix(text, Incomplete)) || isRunMark {
			r.path, r.isAdded, r.inHeader = escape.ParsePath(heading), false, true
			r.book.find(r.path)
		}
	}
	inHeader := r.inHeader
	r.inHeader = false
	digits := len(text) - len(strings.TrimLeft(text, "0123456789"))
	switch {
	case strings.HasPrefix(text, promptFileMark):
		r.heading, r.inRun = strings.TrimSpace(text[len(promptFileMark):]), false
	case isRemark && (strings.HasPrefix(text, Incomplete) || r.book.noticed):
		r.book.readGap(strings.TrimRight(text, " \t"), none)
	case r.path == "":
	case isRunMark:
		r.inRun, r.inCutLine, r.lastAdded = true, false, 0
	case isRemark && inHeader:
		return cmp.Or(r.readFacts(strings.TrimSuffix(remark, ")")), r.readRemark(strings.TrimSuffix(remark, ")")))
	case isRemark:
		return r.readRemark(strings.TrimSuffix(remark, ")"))
	case r.inRun && digits > 0 && digits < len(text) && strings.Contains("+-<> ", text[digits:digits+1]):
		return r.readRow(text[:digits], text[digits], text[digits+1:])
	default:
		r.inRun = false // Instructions may follow the diff as well.
	}
	return nil
}

// readFacts reads the first remark under a header, if that is about the file as a whole.
func (r *promptReader) readFacts(facts string) error {
	isAboutLines := strings.HasPrefix(facts, "line") || strings.HasPrefix(facts, "old line") || strings.HasPrefix(facts, "renamed: ") || strings.HasPrefix(facts, "repeat: ")
	if isAboutLines {
		return nil // It may quote code.
	}
	r.isAdded = facts == string(model.StatusAdded) || strings.HasPrefix(facts, string(model.StatusAdded)+";")
	r.book.readGap("("+facts+")", r.book.find(r.path))
	if match := patterns().collapsed.FindStringSubmatch(facts); match != nil {
		return cmp.Or(r.name(r.path, model.LineAdded, match[1], true), r.name(r.path, model.LineRemoved, match[2], true))
	}
	return nil
}

func (r *promptReader) readRemark(remark string) error {
	r.inCutLine, r.lastAdded = r.inCutLine || remark == PartOfLine, 0
	if match := patterns().deleted.FindStringSubmatch(remark); match != nil {
		return r.name(r.path, model.LineRemoved, match[1], true)
	}
	if match := patterns().move.FindStringSubmatch(remark); match != nil {
		here, there := model.LineAdded, model.LineRemoved
		if match[1] != "" {
			here, there = there, here
		}
		if isInOtherFile := match[4] != ""; isInOtherFile {
			match[3] = "" // That file has a remark of its own.
		}
		return cmp.Or(r.name(r.path, here, match[2], true), r.name(r.path, there, match[3], true))
	}
	if places, isList := strings.CutPrefix(remark, placesLead); isList {
		return r.readPlaces(places)
	}
	return nil
}

// readPlaces reads "a.go:3,9 comments 4 old 2,8; b.go:7".
func (r *promptReader) readPlaces(list string) error {
	for list != "" {
		match := patterns().place.FindStringSubmatch(list)
		if match == nil {
			return errors.New("bad or truncated list of places")
		}
		side, significant := model.LineAdded, true
		for word := range strings.FieldsSeq(match[2]) {
			switch word {
			case oldWord:
				side, significant = model.LineRemoved, true
			case commentsWord:
				significant = false
			default:
				if err := r.name(escape.ParsePath(match[1]), side, word, significant); err != nil {
					return err
				}
			}
		}
		list = list[len(match[0]):]
	}
	return nil
}

func (r *promptReader) readRow(digits string, mark byte, text string) error {
	number, err := lineNumber(digits)
	if err != nil || mark == ' ' {
		return err
	}
	key := lineKey{model.LineAdded, number}
	if mark == '-' || mark == '<' {
		key.side = model.LineRemoved
	}
	if r.isAdded && r.lastAdded > 0 && number > r.lastAdded+1 {
		// The blank lines of a new file are significant too.
		if err := r.name(r.path, model.LineAdded, fmt.Sprintf("%d-%d", r.lastAdded+1, number-1), true); err != nil {
			return err
		}
	}
	if r.lastAdded = number; r.inCutLine {
		text = r.lines[r.path][key].Text + text
	}
	r.put(r.path, key, text, mark == '+' || mark == '-')
	return nil
}

// name records the lines "3,7-9", whose text is not known.
func (r *promptReader) name(path string, side model.LineType, ranges string, significant bool) error {
	for one := range strings.FieldsFuncSeq(ranges, func(c rune) bool { return c == ',' }) {
		from, to, _ := strings.Cut(one, "-")
		first, firstErr := lineNumber(from)
		last, lastErr := lineNumber(cmp.Or(to, from))
		if err := cmp.Or(firstErr, lastErr); err != nil {
			return err
		}
		if r.named += max(last-first+1, 0); r.named > maxNamedLines {
			return fmt.Errorf("the remarks name more than %d lines", maxNamedLines)
		}
		for number := first; number <= last; number++ {
			if _, isKnown := r.lines[path][lineKey{side, number}]; !isKnown {
				r.put(path, lineKey{side, number}, "", significant)
			}
		}
	}
	return nil
}

func lineNumber(digits string) (int, error) {
	number, err := strconv.ParseUint(digits, 10, 31)
	if err != nil || number == 0 {
		return 0, fmt.Errorf("%q is not a line number", clipEnd(digits, 20))
	}
	return int(number), nil
}

func (r *promptReader) put(path string, key lineKey, text string, significant bool) {
	if r.lines == nil {
		r.lines = map[string]map[lineKey]model.Line{}
	}
	if r.lines[path] == nil {
		r.lines[path] = map[lineKey]model.Line{}
		r.book.find(path)
	}
	line := model.Line{Type: key.side, Text: text, Kind: model.KindComment}
	if significant {
		line.Kind, line.Significant = model.KindText, true
	}
	r.lines[path][key] = line
}

// finish makes a hunk of each stretch of lines. A prompt does not say where
// that is on the other side, so its header gives 0 there.
func (r *promptReader) finish() {
	for path, lines := range r.lines {
		file := &r.book.files[r.book.find(path)]
		keys := slices.SortedFunc(maps.Keys(lines), func(a, b lineKey) int { return cmp.Or(cmp.Compare(b.side, a.side), a.number-b.number) })
		for len(keys) > 0 {
			var stretch []model.Line
			for len(stretch) < len(keys) && keys[len(stretch)] == (lineKey{keys[0].side, keys[0].number + len(stretch)}) {
				stretch = append(stretch, lines[keys[len(stretch)]])
			}
			oldFirst, newFirst := 1, keys[0].number
			if keys[0].side == model.LineRemoved {
				oldFirst, newFirst = newFirst, oldFirst
			}
			file.Hunks, keys = append(file.Hunks, model.NewHunk(oldFirst, newFirst, stretch)), keys[len(stretch):]
		}
	}
}
