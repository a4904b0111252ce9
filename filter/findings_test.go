package filter_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

func findings(t *testing.T, text string, format filter.Format) filter.Report {
	t.Helper()
	diff := withNoise(t)
	diff.Files = append(diff.Files, siftdiff.File{NewPath: "reformatted.txt"}, siftdiff.File{NewPath: "huge.txt", Error: "too large"})
	input, err := filter.Read(strings.NewReader(text), "")
	require.NoError(t, err)
	require.Equal(t, format, input.Format)
	report, err := filter.Findings(diff, input, filter.Options{})
	require.NoError(t, err)
	return report
}

func reasonOf(report filter.Report) filter.Reason {
	if len(report.Dropped) == 0 {
		return ""
	}
	return report.Dropped[0].Reason
}

func TestDiagnostics(t *testing.T) {
	for location, want := range map[string]filter.Reason{
		`{"path": "src/a b.txt", "range": {"start": {"line": 5}}}`:                                       "",
		`{"path": "/ci/src/a b.txt", "range": {"start": {"line": "5"}, "end": {"line": 1}}}`:             "",
		`{"path": "src/a b.txt", "range": {"start": {"line": 4}, "end": {"line": 5}}}`:                   "",
		`{"path": "src/a b.txt", "range": {"start": {"line": 5}, "end": {"line": 5, "column": 1}}}`:      "",
		`{"path": "src/a b.txt", "range": {"start": {"line": 4}, "end": {"line": 5, "column": 1}}}`:      "outside-diff",
		`{"path": "src/a b.txt", "range": {"start": {"line": 25}, "end": {"line": 25, "column": 9999}}}`: "noise",
		`{"path": "src/a b.txt", "range": {"start": {"line": "x"}}}`:                                     "invalid",
		`{"path": "huge.txt", "range": {"start": {"line": 1}}}`:                                          "",
		`{"path": "src/a b.txt"}`:     "",
		`{"path": "reformatted.txt"}`: "noise",
		`{"path": "other.txt"}`:       "unknown-file",
		`{}`:                          "",
	} {
		line := `{"message": "m", "location": ` + location + "}"
		report := findings(t, line, filter.FormatRDJSONL)
		assert.Equal(t, want, reasonOf(report), location)
		if want == "" {
			assert.Equal(t, filter.Report{Output: []byte(line + "\n"), Kept: 1, Dropped: []filter.Dropped{}}, report)
		} else {
			assert.Empty(t, report.Output)
			assert.Equal(t, line, string(report.Dropped[0].Suggestion.Raw))
		}
	}
}

func diagnosticOn(line int) string {
	return fmt.Sprintf(`{"message": "<%d>", "location": {"path": "src/a b.txt", "range": {"start": {"line": %d}}}}`, line, line)
}

func TestBrokenLineOfRDJSONL(t *testing.T) {
	report := findings(t, "\ufeffwarning: slow\r\n"+diagnosticOn(5)+"\r\n{\"message\r\n", filter.FormatRDJSONL)
	assert.Equal(t, diagnosticOn(5)+"\n", string(report.Output))
	assert.Len(t, report.Dropped, 2)
}

func TestRDJSONKeepsEveryOtherByte(t *testing.T) {
	document := func(lines ...int) string {
		var diagnostics []string
		for _, line := range lines {
			diagnostics = append(diagnostics, "\n    "+diagnosticOn(line))
		}
		return "{\n  \"z\": 1.50,\n  \"diagnostics\" : [" + strings.Join(diagnostics, ",") + "\n  ],\n  \"a\": \"\\u00e9\"\n}\n"
	}
	assert.Equal(t, document(5, 5), string(findings(t, document(25, 5, 1, 5, 25), filter.FormatRDJSON).Output))
	assert.JSONEq(t, document(), string(findings(t, document(25), filter.FormatRDJSON).Output))
	clean := `{"source": {"name": "vet"}}` + "\n"
	assert.Equal(t, clean, string(findings(t, clean, filter.FormatRDJSON).Output))
}

func sarifLog(results string) string {
	return `{"version": "2.1.0", "runs": [{"results": null}, {"results": [` + results + `],
		"artifacts": [{"location": {"uri": "a%20b.txt", "uriBaseId": "SRC"}}],
		"originalUriBaseIds": {"ROOT": {"uri": "file:///C:/ci/"}, "SRC": {"uri": "src/", "uriBaseId": "ROOT"},
			"LIB": {"uri": "lib/"}, "LOOP": {"uri": "x/", "uriBaseId": "LOOP"}}}]}` + "\n"
}

func TestSARIF(t *testing.T) {
	at := func(artifact, region string) string {
		return `{"physicalLocation": {"artifactLocation": {` + artifact + `}, "region": {` + region + `}}}`
	}
	const file = `"uri": "src/a%20b.txt"`
	for locations, want := range map[string]filter.Reason{
		at(file, `"startLine": 5`):                                      "",
		at(file, `"startLine": 25`):                                     "noise",
		at(file, `"startLine": 1, "endLine": 5`):                        "",
		at(file, `"startLine": 1, "endLine": 5, "endColumn": 1`):        "",
		at(file, `"charOffset": 70`):                                    "",
		at(file, `"startLine": 25`) + "," + at(file, `"startLine": 5`):  "",
		at(`"uri": "file:///ci/src/a%20b.txt"`, `"startLine": 25`):      "noise",
		at(`"index": 0`, `"startLine": 25`):                             "noise",
		at(`"index": 7`, `"startLine": 25`):                             "",
		at(file+`, "uriBaseId": "%SRCROOT%"`, `"startLine": 25`):        "noise",
		at(`"uri": "a%20b.txt", "uriBaseId": "LIB"`, `"startLine": 5`):  "unknown-file",
		at(`"uri": "a%20b.txt", "uriBaseId": "LOOP"`, `"startLine": 5`): "unknown-file",
		at(`"uri": 1`, ``):                                              "invalid",
		`{"logicalLocations": []}`:                                      "",
		``:                                                              "",
	} {
		log := sarifLog(`{"locations": [` + locations + `]}`)
		report := findings(t, log, filter.FormatSARIF)
		assert.Equal(t, want, reasonOf(report), locations)
		if want != "" {
			log = sarifLog("")
		}
		assert.Equal(t, log, string(report.Output))
	}
}

func TestReportOfTheWrongShape(t *testing.T) {
	for text, want := range map[string]string{
		`{"runs": {}}`:         `not valid sarif: "runs" is not an array`,
		`{"runs": [1]}`:        "not valid sarif: a run",
		`{"diagnostics": "x"}`: `not valid rdjson: "diagnostics" is not an array`,
		`[]`:                   "no linter's report",
	} {
		input, err := filter.Read(strings.NewReader(text), "")
		require.NoError(t, err)
		_, err = filter.Findings(&siftdiff.Diff{}, input, filter.Options{})
		assert.ErrorContains(t, err, want)
	}
}
