package filter_test

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

// fourEdits has the lines "x1 = 1" to "x30 = 30" in m.py, of which 12 to 15 gain " + 1".
func fourEdits(t testing.TB) *siftdiff.Diff {
	var before, after strings.Builder
	for n := 1; n <= 30; n++ {
		fmt.Fprintf(&before, "x%d = %d\n", n, n)
		fmt.Fprintf(&after, "x%d = %d%s\n", n, n, map[bool]string{true: " + 1"}[n >= 12 && n <= 15])
	}
	return compare(t, edit("m.py", before.String(), after.String()))
}

type answerCase struct {
	ID, Answer string
	Kept       [][2]int
	// Bodies are the kept texts, each "x" by default. Notice is a part of the notices, if there must be any.
	Bodies []string
	Notice string
}

func answerCases(t testing.TB) (cases []answerCase) {
	data, err := os.ReadFile("testdata/answers.jsonl")
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var c answerCase
		require.NoError(t, json.Unmarshal([]byte(line), &c))
		cases = append(cases, c)
	}
	require.NotEmpty(t, cases)
	return cases
}

func TestAnswersAsModelsWriteThem(t *testing.T) {
	diff := fourEdits(t)
	for _, c := range answerCases(t) {
		t.Run(c.ID, func(t *testing.T) {
			for _, format := range []filter.Format{"", filter.FormatSuggestions} {
				for _, text := range []string{c.Answer, "\ufeff" + strings.ReplaceAll(c.Answer, "\n", "\r\n")} {
					input, err := filter.Read(strings.NewReader(text), format)
					require.NoError(t, err)
					result, err := filter.Judge(diff, input, filter.Options{})
					require.NoError(t, err)
					require.Len(t, result.Kept, len(c.Kept), "%+v", result.Dropped)
					for i, kept := range result.Kept {
						assert.Equal(t, c.Kept[i], [2]int{kept.Start, kept.End})
						assert.Equal(t, append(c.Bodies, "x")[i], strings.ReplaceAll(kept.Suggestion.Body, "\r", ""))
					}
					notices := strings.Join(append(input.Notices, result.Notices...), "\n")
					require.Contains(t, notices, c.Notice)
					require.Equal(t, c.Notice == "", notices == "", notices)
				}
			}
		})
	}
}

// Wherever an answer is cut, the whole suggestions are kept, no other is, and the loss is reported.
func TestAnAnswerCutAtEveryByte(t *testing.T) {
	const item = `{"path": "m.py", "start": 12, "end": 14, "body": "Use {\"a\": [1]},\n\u00e9 \\"}`
	diff, text := fourEdits(t), "So:\n```json\n{\"suggestions\": ["+item+",\n"+item+", "+item+"]}"
	for end := 1; end < len(text); end++ {
		whole := strings.Count(text[:end], strings.TrimSuffix(item, "}"))
		input, err := filter.Read(strings.NewReader(text[:end]), "")
		if whole == 0 {
			require.Error(t, err, text[:end])
			continue
		}
		require.NoError(t, err, text[:end])
		assert.True(t, input.Incomplete, text[:end])
		result, err := filter.Apply(diff, input.Suggestions, filter.Options{})
		require.NoError(t, err)
		require.Len(t, result.Kept, whole, text[:end])
		for _, kept := range result.Kept {
			assert.Equal(t, "Use {\"a\": [1]},\né \\", kept.Suggestion.Body)
		}
	}
}

func TestRepairLeavesTextAlone(t *testing.T) {
	piece := rapid.SampledFrom([]string{`"`, `'`, `\`, "\n", "a/b.py", `C:\new`, "},{", `"path":`, ",", "]", "//", "```", " ", "é", "“", "</think>", "x"})
	for seed := range 2000 {
		body := "a" + strings.Join(rapid.SliceOfN(piece, 0, 8).Example(seed), "")
		encoded, err := json.Marshal(body)
		require.NoError(t, err)
		input, err := filter.Read(strings.NewReader(fmt.Sprintf(`[{"path": "a", body: %s, "start": 1,}, {"path": "b", "start": 2, "body": %[1]s}]`, encoded)), "")
		require.NoError(t, err, body)
		require.Len(t, input.Suggestions, 2, body)
		require.Equal(t, [2]string{body, body}, [2]string{input.Suggestions[0].Body, input.Suggestions[1].Body})
	}
}

func TestQuotesDecideWhetherASuggestionApplies(t *testing.T) {
	const twelve, both = "x12 = 12 + 1", "x12 = 12 + 1\nx13 = 13 + 1"
	diff := fourEdits(t)
	for want, s := range map[string]filter.Suggestion{
		"12-14 applies":          {Start: 12, End: 14},
		"12-13 applies":          {Start: 12, End: 13, Quote: both},
		"12-13 applies: widened": {Start: 12, Quote: both},
		"12-13 applies: moved":   {Start: 14, End: 15, Quote: both},
		"12-13 applies: found":   {Quote: both},
		"12-12 plain: narrowed":  {Start: 13, End: 15, Quote: twelve},
		"12-12 plain: too short": {Start: 12, End: 12, Quote: both},
		"13-13 plain: within":    {Start: 13, Quote: both},
		"12-14 plain: too long":  {Start: 12, End: 14, Quote: twelve},
		"12-12 plain: removed":   {Start: 12, Side: filter.SideOld, Quote: twelve},
		"12-12 plain, not found": {Start: 12, Quote: "made_up()"},
	} {
		s.Path, s.Body = "m.py", "```suggestion\nx\n```"
		result, err := filter.Apply(diff, []filter.Suggestion{s}, filter.Options{})
		require.NoError(t, err)
		require.Len(t, result.Kept, 1, want)
		kept := result.Kept[0]
		got := fmt.Sprintf("%d-%d %s", kept.Start, kept.End, map[bool]string{false: "applies", true: "plain"}[kept.Remark().PlainCode])
		if kept.QuoteNotFound {
			got += ", not found"
		}
		assert.Equal(t, strings.Split(want, ":")[0], got, want)
		assert.Equal(t, kept.QuoteNotFound, len(result.Notices) == 1)
	}
}

func TestAQuoteAloneMustSingleOutItsLines(t *testing.T) {
	diff := compare(t, edit("f.txt", "return nil\na\nb\n", "return nil\na\nreturn nil\nclose()\nclose()\nb\n"))
	result, err := filter.Apply(diff, []filter.Suggestion{
		{Path: "f.txt", Quote: "return nil"}, {Path: "f.txt", Quote: "close()"}, {Path: "f.txt", Quote: "made_up()"},
	}, filter.Options{})
	require.NoError(t, err)
	require.Len(t, result.Kept, 1)
	assert.Equal(t, 3, result.Kept[0].Start)
	for i, dropped := range result.Dropped {
		assert.Equal(t, i == 1, dropped.QuoteNotFound)
		remark, ok := dropped.Remark()
		assert.True(t, ok)
		assert.Zero(t, remark.Start)
	}
}
