package filter

import (
	"encoding/json"
	"fmt"
	"slices"

	"github.com/siftdiff/siftdiff/model"
)

// A Report is a linter's report after filtering.
type Report struct {
	// Output is the input without the dropped findings. Nothing else in it is changed.
	Output []byte
	// Kept counts the findings in Output.
	Kept int
	// Dropped has the others, in input order, each with its own JSON as [Suggestion.Raw].
	Dropped []Dropped
}

// Findings filters a linter's report by the rules of [Apply]. What the diff
// cannot rule out stays: a finding without a place, one on the whole of a file
// that is in scope, and one on a file whose changes the diff lacks.
func Findings(diff *model.Diff, input *Input, opts Options) (Report, error) {
	s, err := newSieve(diff, opts)
	if err != nil {
		return Report{}, err
	}
	f := findingSieve{sieve: s, report: Report{Dropped: []Dropped{}}}
	if input.Format != FormatRDJSONL && len(input.values) == 0 {
		return Report{}, fmt.Errorf("the input holds no linter's report (read as %s)", input.Format)
	}
	for _, value := range input.values {
		switch input.Format {
		case FormatRDJSONL:
			value, err = f.diagnostic(value)
		case FormatRDJSON:
			value, err = editArray(value, "diagnostics", f.diagnostic)
		case FormatSARIF:
			value, err = f.sarif(value)
		}
		if err != nil {
			return Report{}, fmt.Errorf("not valid %s: %w", input.Format, err)
		}
		if value != nil {
			f.report.Output = append(append(f.report.Output, value...), '\n')
		}
	}
	return f.report, nil
}

type findingSieve struct {
	*sieve
	report Report
}

// sift returns the finding if any of its places is kept, and otherwise records the first one's reason.
// A place that starts at line 0 is a whole file.
func (f *findingSieve) sift(finding json.RawMessage, places ...Suggestion) json.RawMessage {
	if len(places) == 0 || slices.ContainsFunc(places, f.keeps) {
		f.report.Kept++
		return finding
	}
	first := places[0]
	first.Raw = passThrough(finding)
	f.report.Dropped = append(f.report.Dropped, f.judgePlace(first).dropped(first))
	return nil
}

func (f *findingSieve) keeps(place Suggestion) bool {
	reason := f.judgePlace(place).reason
	return reason == "" || reason == ReasonIncompleteFile
}

func (f *findingSieve) judgePlace(place Suggestion) verdict {
	switch {
	case place.malformed == "" && place.Path == "":
		return verdict{}
	case place.malformed != "" || place.Start != 0:
		return f.judge(place)
	}
	file, failure := f.paths.resolve(place.Path, SideNew)
	switch {
	case file == nil:
		return failure
	case file.isUnchanged:
		return verdict{reason: ReasonOutsideDiff}
	case !file.Significant && f.scope == ScopeSignificant:
		return verdict{file: file.File, reason: ReasonNoise}
	}
	return verdict{}
}

// placeOf reads a range whose end column is excluded, so that column 1 ends on the line before.
// Linters are careless about ends, and a bad one must not lose the finding.
func placeOf(path string, start, end, endColumn lineNumber) Suggestion {
	if endColumn == 1 {
		end--
	}
	return Suggestion{Path: path, Start: int(start), End: int(max(start, end))}
}

type diagnostic struct {
	Location struct {
		Path  string
		Range struct {
			Start, End struct{ Line, Column lineNumber }
		}
	}
}

func (f *findingSieve) diagnostic(finding json.RawMessage) (json.RawMessage, error) {
	var d diagnostic
	if malformed := decodeObject(finding, &d); malformed != "" {
		return f.sift(finding, Suggestion{malformed: malformed}), nil
	}
	lines := d.Location.Range
	return f.sift(finding, placeOf(d.Location.Path, lines.Start.Line, lines.End.Line, lines.End.Column)), nil
}
