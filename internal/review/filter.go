package review

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
	"github.com/siftdiff/siftdiff/filter"
)

// A FilterRequest is a model's answer or a linter's report, and the diff to hold it against.
type FilterRequest struct {
	Diff  *siftdiff.Diff
	Input *filter.Input
	// InputName starts an error that is about the input.
	InputName string
	Options   filter.Options
	// Host, if set, adds to each suggestion or finding the comment that this host accepts.
	Host comment.Host
	// Warn, if set, is told the input's notices, and how many findings a report lost, as its format has no place for that.
	Warn func(message string)
	// Judged, if set, is told before anything is printed how many are kept, and whether all of the input was understood.
	Judged func(kept int, isComplete bool)
}

func (r FilterRequest) warn(message string) {
	if r.Warn != nil {
		r.Warn(message)
	}
}

func (r FilterRequest) warnOfInput(notices []string) {
	for _, notice := range notices {
		r.warn(r.InputName + ": " + notice)
	}
}

// Filter prints the kept and dropped suggestions or findings as JSON. Without a
// host, it prints a report in its own format without the dropped findings.
func Filter(w io.Writer, request FilterRequest) error {
	request.warnOfInput(request.Input.Notices)
	if request.Input.Format != filter.FormatSuggestions && request.Host == "" {
		return filterReport(w, request)
	}
	result, err := filter.Judge(request.Diff, request.Input, request.Options)
	if err != nil {
		return fmt.Errorf("%s: %w", request.InputName, err)
	}
	request.conclude(len(result.Kept), result.Dropped, result.Notices)
	if request.Host == "" {
		return WriteJSON(w, result)
	}
	placed, err := placeComments(request.Diff, result, request.Host)
	if err != nil {
		return err
	}
	return WriteJSON(w, placed)
}

func filterReport(w io.Writer, request FilterRequest) error {
	report, err := filter.Findings(request.Diff, request.Input, request.Options)
	if err != nil {
		return fmt.Errorf("%s: %w", request.InputName, err)
	}
	request.conclude(report.Kept, report.Dropped, report.Notices)
	_, err = w.Write(report.Output)
	return err
}

func (r FilterRequest) conclude(kept int, dropped []filter.Dropped, notices []string) {
	r.warnOfInput(notices)
	if r.Input.Format != filter.FormatSuggestions && len(dropped) > 0 {
		r.warn(describeDropped(kept, dropped))
	}
	if r.Judged != nil {
		hasWrongRoot := len(notices) > 0 && countReasons(dropped)[filter.ReasonUnknownFile] == len(dropped)+kept
		r.Judged(kept, !r.Input.Incomplete && !hasWrongRoot)
	}
}

func countReasons(dropped []filter.Dropped) map[filter.Reason]int {
	counts := map[filter.Reason]int{}
	for _, entry := range dropped {
		counts[entry.Reason]++
	}
	return counts
}

func describeDropped(kept int, dropped []filter.Dropped) string {
	counts := countReasons(dropped)
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		reasons = append(reasons, fmt.Sprintf("%d %s", counts[reason], reason))
	}
	return fmt.Sprintf("kept %d of %d findings; dropped %s", kept, kept+len(dropped), strings.Join(reasons, ", "))
}
