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
	// Host, if set, adds to each suggestion the comment that this host accepts.
	Host comment.Host
	// Warn, if set, is told the input's notices, and how many findings a report lost, as its format has no place for that.
	Warn func(message string)
}

func (r FilterRequest) warn(message string) {
	if r.Warn != nil {
		r.Warn(message)
	}
}

// Filter prints an answer's kept and dropped suggestions as JSON, or a report in
// its own format without the dropped findings.
func Filter(w io.Writer, request FilterRequest) error {
	for _, notice := range request.Input.Notices {
		request.warn(request.InputName + ": " + notice)
	}
	if request.Input.Format != filter.FormatSuggestions {
		return filterReport(w, request)
	}
	result, err := filter.Apply(request.Diff, request.Input.Suggestions, request.Options)
	if err != nil {
		return err
	}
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
	if request.Host != "" {
		return fmt.Errorf("%s: --host takes suggestions, not %s", request.InputName, request.Input.Format)
	}
	report, err := filter.Findings(request.Diff, request.Input, request.Options)
	if err != nil {
		return fmt.Errorf("%s: %w", request.InputName, err)
	}
	if len(report.Dropped) > 0 {
		request.warn(describeDropped(report))
	}
	_, err = w.Write(report.Output)
	return err
}

func describeDropped(report filter.Report) string {
	counts := map[filter.Reason]int{}
	for _, dropped := range report.Dropped {
		counts[dropped.Reason]++
	}
	var reasons []string
	for _, reason := range slices.Sorted(maps.Keys(counts)) {
		reasons = append(reasons, fmt.Sprintf("%d %s", counts[reason], reason))
	}
	return fmt.Sprintf("kept %d of %d findings; dropped %s", report.Kept, report.Kept+len(report.Dropped), strings.Join(reasons, ", "))
}
