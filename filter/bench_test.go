package filter_test

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

// BenchmarkApply filters 10,000 suggestions against 1,000 files of five hunks,
// and fails unless that costs less than reading their JSON and the diff's. A
// quarter of the suggestions have a loose path and a quarter a quote.
func BenchmarkApply(b *testing.B) {
	const files, lines = 1000, 100
	changed := map[int]string{}
	for line := 10; line < lines; line += 20 {
		changed[line] = fmt.Sprintf("total += price(%d)", line)
	}
	pairs := make([]siftdiff.Pair, files)
	for i := range pairs {
		pairs[i] = edit(fmt.Sprintf("src/pkg%d/file%d.txt", i%30, i), counted(lines, nil), counted(lines, changed))
	}
	random := rand.New(rand.NewPCG(1, 2))
	suggestions := make([]filter.Suggestion, 10*files)
	for i := range suggestions {
		s := &suggestions[i]
		s.Path, s.Start, s.Body = pairs[random.IntN(files)].NewPath, 1+random.IntN(lines), "This may overflow."
		s.End = s.Start + random.IntN(5)
		switch i % 4 {
		case 0:
			s.Path = "b/" + s.Path
		case 1:
			s.Quote = changed[50]
		}
	}
	diffJSON, err := json.Marshal(compare(b, pairs...))
	require.NoError(b, err)
	suggestionsJSON, err := json.Marshal(suggestions)
	require.NoError(b, err)

	var readingDiff, readingSuggestions, filtering time.Duration
	for b.Loop() {
		start := time.Now()
		lap := func(total *time.Duration, err error) {
			require.NoError(b, err)
			*total, start = *total+time.Since(start), time.Now()
		}
		diff, err := siftdiff.ReadDiff(bytes.NewReader(diffJSON))
		lap(&readingDiff, err)
		input, err := filter.Read(bytes.NewReader(suggestionsJSON), "")
		lap(&readingSuggestions, err)
		result, err := filter.Apply(diff, input.Suggestions, filter.Options{})
		lap(&filtering, err)
		require.Greater(b, min(len(result.Kept), len(result.Dropped)), files)
	}
	b.ReportMetric(filtering.Seconds()/readingDiff.Seconds(), "filter/read-diff")
	b.ReportMetric(filtering.Seconds()/readingSuggestions.Seconds(), "filter/read-suggestions")
	require.Less(b, filtering, readingDiff+readingSuggestions)
}
