package filter

import (
	"fmt"

	"github.com/siftdiff/siftdiff/model"
)

// A Report is a linter's report after filtering.
type Report struct {
	// Output is the input without the dropped findings. Nothing else in it is
	// changed, but lines that a tool printed around its findings are left out.
	Output []byte
	// Kept counts the findings in Output.
	Kept int
	// Dropped has the others, in input order, each with its own JSON as [Suggestion.Raw].
	Dropped []Dropped
	// Notices are as in [Result].
	Notices []string
}

// Findings filters a linter's report by the rules of [Apply], or by [Options.Baseline].
// What the diff cannot rule out stays: a finding without a place, one on the whole of
// a file that is in scope, and one on a file whose changes the diff lacks.
func Findings(diff *model.Diff, input *Input, opts Options) (Report, error) {
	result, isKept, err := judgeReport(diff, input, opts)
	if err != nil {
		return Report{}, err
	}
	next := -1
	output, err := input.rewrite(func(finding) bool {
		next++
		return isKept[next]
	})
	return Report{Output: output, Kept: len(result.Kept), Dropped: result.Dropped, Notices: result.Notices}, err
}

// Judge is [Apply] for a model's answer. For a linter's report it keeps what [Findings]
// does, and gives each finding as a suggestion whose Body is its message and rule.
// Such a [Kept] has no lines if it is on a whole file, and no path if it is on none.
func Judge(diff *model.Diff, input *Input, opts Options) (Result, error) {
	if input.Format != FormatSuggestions {
		result, _, err := judgeReport(diff, input, opts)
		return result, err
	}
	if opts.Baseline != nil && len(input.Suggestions) > 0 {
		return Result{}, fmt.Errorf("a baseline takes a linter's report, not %s", input.Format)
	}
	return Apply(diff, input.Suggestions, opts)
}

func judgeReport(diff *model.Diff, input *Input, opts Options) (result Result, isKept []bool, err error) {
	s, err := newSieve(diff, opts)
	if err != nil {
		return result, nil, err
	}
	all, err := input.findings()
	if err != nil {
		return result, nil, err
	}
	s.paths.preferRelative(all)
	judge := s.judgeFinding
	if opts.Baseline != nil {
		if judge, err = s.againstBaseline(all, opts.Baseline); err != nil {
			return result, nil, err
		}
	}
	result = Result{Kept: []Kept{}, Dropped: []Dropped{}}
	for _, f := range all {
		at, v := judge(f)
		if isKept = append(isKept, v.reason == ""); v.reason == "" {
			result.Kept = append(result.Kept, v.kept(f.at(at)))
		} else {
			result.Dropped = append(result.Dropped, v.dropped(f.at(at)))
		}
	}
	result.Notices = s.paths.notices()
	return result, isKept, nil
}

// judgeFinding returns the first place that is kept, or else the first of all.
func (s *sieve) judgeFinding(f finding) (place, verdict) {
	first := s.judgePlace(f.first().Suggestion)
	for i := 1; i < len(f.places) && first.reason != ""; i++ {
		if later := s.judgePlace(f.places[i].Suggestion); later.reason == "" {
			return f.places[i], later
		}
	}
	return f.first(), first
}

func (s *sieve) judgePlace(at Suggestion) verdict {
	switch {
	case at.malformed == "" && at.Path == "":
		return verdict{side: SideNew}
	case at.malformed != "" || at.Start != 0:
		v := s.judge(at)
		if v.reason == ReasonIncompleteFile {
			v.reason, v.detail = "", ""
		}
		return v
	}
	file, failure := s.paths.resolve(at.Path, SideNew)
	switch {
	case file == nil:
		return failure
	case file.isUnchanged:
		return verdict{reason: ReasonOutsideDiff}
	case !file.Significant && file.Error == "" && s.scope == ScopeSignificant:
		return verdict{file: file.File, reason: ReasonNoise}
	}
	return verdict{file: file.File, path: file.Path(), side: SideNew}
}
