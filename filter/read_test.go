package filter_test

import (
	"bytes"
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/siftdiff/siftdiff/filter"
)

const (
	onFive       = `{"path": "src/a b.txt", "start": 5}`
	onTwentyFive = `{"path": "src/a b.txt", "start": 25}`
	both         = "[" + onFive + ",\n" + onTwentyFive + "]"
)

func apply(t *testing.T, text string) filter.Result {
	t.Helper()
	input, err := filter.Read(strings.NewReader(text), "")
	require.NoError(t, err)
	require.Equal(t, filter.FormatSuggestions, input.Format)
	result, err := filter.Apply(withNoise(t), input.Suggestions, filter.Options{})
	require.NoError(t, err)
	return result
}

func TestWaysToWriteSuggestions(t *testing.T) {
	utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(both)
	require.NoError(t, err)
	for name, text := range map[string]string{
		"array":          both,
		"lines":          onFive + "\n\n" + onTwentyFive,
		"BOM and CRLF":   "\ufeff" + onFive + "\r\n" + onTwentyFive + "\r\n",
		"UTF-16":         utf16,
		"jq's stream":    strings.ReplaceAll(onFive+onTwentyFive, " \"s", "\n\"s"),
		"two answers":    "[" + onFive + "]\n[" + onTwentyFive + "]",
		"wrapped":        `{"source": {"name": "model"}, "suggestions": ` + both + "}",
		"fenced":         "Here you go:\r\n```json\r\n" + both + "\r\n```\r\nAnything else?",
		"other spelling": `[{"relevantFile": "src/a b.txt", "relevantLinesStart": " 5", "relevantLinesEnd": 5.0, "side": "RIGHT", "end": null},` + onTwentyFive + "]",
	} {
		t.Run(name, func(t *testing.T) {
			result := apply(t, text)
			require.Len(t, result.Kept, 1)
			require.Len(t, result.Dropped, 1)
			assert.Equal(t, [2]int{5, 5}, [2]int{result.Kept[0].Start, result.Kept[0].End})
			assert.Equal(t, filter.ReasonNoise, result.Dropped[0].Reason)
		})
	}
}

func TestNoSuggestions(t *testing.T) {
	for _, text := range []string{"", "\n", "[]", `{"suggestions": []}`, "```json\n[]\n```"} {
		encoded, err := json.Marshal(apply(t, text))
		require.NoError(t, err)
		assert.JSONEq(t, `{"kept": [], "dropped": []}`, string(encoded))
	}
}

func TestOneMalformedSuggestionLosesNoOther(t *testing.T) {
	for bad, detail := range map[string]string{
		`null`:                                    "not a JSON object",
		`"text"`:                                  "not a JSON object",
		`{"start": 5, "location": "x"}`:           `"path" is missing`,
		`{"path": 1, "start": 5}`:                 `"path" is not a string`,
		`{"path": "a"}`:                           `"start" is missing`,
		`{"path": "a", "start": -5}`:              "less than 1",
		`{"path": "a", "start": 5.5}`:             `"start" is not a line number`,
		`{"path": "a", "start": "NaN"}`:           `"start" is not a line number`,
		`{"path": "a", "start": 1e30}`:            `"start" is not a line number`,
		`{"path": "a", "start": 5, "end": [6]}`:   `"end" is not a line number`,
		`{"path": "a", "start": 5, "end": 4}`:     `"end" is before "start"`,
		`{"path": "a", "start": 5, "side": "up"}`: `"side" is neither`,
		`{"path": "a", "start":`:                  "truncated",
		`{path: "a"}`:                             `"start" is missing`,
	} {
		texts := []string{bad + "\n" + onFive + "\n" + onFive, onFive + "\n" + onFive + "\n" + bad}
		if json.Valid([]byte(bad)) {
			texts = append(texts, "["+onFive+","+bad+","+onFive+"]")
		}
		for _, text := range texts {
			result := apply(t, text)
			assert.Len(t, result.Kept, 2, text)
			require.Len(t, result.Dropped, 1, text)
			assert.Equal(t, filter.ReasonInvalid, result.Dropped[0].Reason)
			assert.Contains(t, result.Dropped[0].Detail, detail)
		}
	}
}

func TestUnreadableInput(t *testing.T) {
	for text, want := range map[string]string{
		"[{\"path\": \"a\", \"body\": \"sr\n":                                         "cut off before its first suggestion",
		"<think>[" + onFive + "]":                                                     "cut off within the model's reasoning",
		"{\n\"diagnostics\": [\n" + diagnosticOn(5):                                   "truncated",
		"With x = [] line 5 fails.":                                                   "found neither",
		`{"error": {"message": "overloaded"}}`:                                        "found neither",
		`{"result": "Line 5 fails.", "permission_denials": []}`:                       "found neither",
		`{"choices": [{"message": {"content": "Line 5 fails.", "annotations": []}}]}`: "found neither",
		"- path: a\n\tstart: 1":                                                       "indented with tabs",
		`[{"where": "there", "what": "this"}]`:                                        "found neither",
		strings.Repeat("{a: ", 2_000):                                                 "too much broken JSON",
		"I found no problems.":                                                        "line 1, column 1: invalid character 'I'",
		"Look:\n```json\n[{\"path\"}]\n```":                                           "line 3, column 9",
		"```\n```":                                                                    "invalid character",
	} {
		_, err := filter.Read(strings.NewReader(text), "")
		assert.ErrorContains(t, err, want, text)
	}
	_, err := filter.Read(strings.NewReader(both), filter.FormatSARIF)
	assert.ErrorContains(t, err, "not sarif")
	_, err = filter.Read(strings.NewReader(both), "xml")
	assert.ErrorContains(t, err, "unknown format")
}

// Whatever is read must come out as JSON, with nothing lost.
func FuzzRead(f *testing.F) {
	for _, seed := range []string{
		both, onFive + "\n{\n", "```\n" + both + "\n```", `{"path": "b/a b.txt", "start": 1, "quote": "5 +five\n6", "side": "old"}`,
		diagnosticOn(5), `{"diagnostics": [` + diagnosticOn(5) + "," + diagnosticOn(25) + "]}",
		sarifLog(`{"locations": [{"physicalLocation": {"artifactLocation": {"index": 0}, "region": {"startLine": 5}}}]}`),
	} {
		f.Add([]byte(seed))
	}
	for _, c := range answerCases(f) {
		f.Add([]byte(c.Answer))
	}
	f.Add([]byte(checkstyleLog))
	f.Add([]byte(textLog))
	diff := withNoise(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		input, err := filter.Read(bytes.NewReader(data), "")
		if err != nil {
			return
		}
		if input.Format == filter.FormatSuggestions {
			result, err := filter.Apply(diff, input.Suggestions, filter.Options{})
			require.NoError(t, err)
			require.Len(t, input.Suggestions, len(result.Kept)+len(result.Dropped))
			_, err = json.Marshal(result)
			require.NoError(t, err)
			return
		}
		first, err := filter.Findings(diff, input, filter.Options{})
		if err != nil {
			return
		}
		_, err = json.Marshal(first.Dropped)
		require.NoError(t, err)
		if input.Format == filter.FormatText || input.Format == filter.FormatCheckstyle {
			return
		}
		for decoder := json.NewDecoder(bytes.NewReader(first.Output)); decoder.More(); {
			require.NoError(t, decoder.Decode(new(json.RawMessage)))
		}
	})
}
