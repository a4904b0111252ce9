package filter_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

const (
	droppedError  = "\n    <error line=\"25\" message=\"old\" source=\"r\"></error>"
	checkstyleLog = `<?xml version="1.0" encoding="ISO-8859-1"?>
<checkstyle version="5.0">
  <file name="src/a b.txt">` + droppedError + `
    <error line="5" column="1" message="no &lt;b&gt; in __all__ or ` + "`a*b`" + `" source="rule"/>
  </file>
</checkstyle>
`
	keptPassage = "src/a b.txt:5:2: new (unused)\nx := 1\n^\n"
	textLog     = "# example.com/m\nsrc/a b.txt:25: old\n\tmore about it\n" + keptPassage + "2 issues:\n* unused: 2\n"
)

func read(t require.TestingT, text string, format filter.Format) *filter.Input {
	input, err := filter.Read(strings.NewReader(text), format)
	require.NoError(t, err, text)
	return input
}

func TestCheckstyle(t *testing.T) {
	for _, text := range []string{checkstyleLog, checkstyleLog + "2 issues:\n* unused: 2\n"} {
		assert.Equal(t, strings.Replace(checkstyleLog, droppedError, "", 1), string(findings(t, text, filter.FormatCheckstyle).Output))
		assert.Empty(t, read(t, text, filter.FormatCheckstyle).Notices)
	}
	result, err := filter.Judge(withNoise(t), read(t, checkstyleLog, ""), filter.Options{})
	require.NoError(t, err)
	require.Len(t, result.Kept, 1)
	assert.Equal(t, "no \\<b> in \\_\\_all\\_\\_ or `a*b` (`rule`)", result.Kept[0].Remark().Body)
}

func TestText(t *testing.T) {
	assert.Equal(t, keptPassage, string(findings(t, textLog, filter.FormatText).Output))
	assert.Empty(t, read(t, textLog, "").Notices)
	assert.Equal(t, keptPassage, string(findings(t, strings.ReplaceAll(textLog, "\n", "\r"), filter.FormatText).Output))
	for _, line := range []string{
		"./src/a b.txt:5: m", `C:\ci\src\a b.txt:5:1: m`, "src/a b.txt:5:1 m", "src/a b.txt:5:m", "src/a b.txt(5,1): m",
		"src/a b.txt:3:1:5:2: m", "src/a b.txt:3-5: m", "\x1b[1msrc/a b.txt\x1b[0m:5: m", "vet: src/a b.txt:5:1: m", `src/a b.txt:5: {"path": "a", "line": 1}`,
	} {
		assert.Equal(t, line+"\n", string(findings(t, line, filter.FormatText).Output))
	}
	for _, clean := range []string{"All checks passed!", "0 issues.", "Success: no issues found in 2 source files"} {
		assert.Zero(t, findings(t, clean, filter.FormatText).Kept)
	}
}

func TestAFindingWithoutALocationIsRDJSONL(t *testing.T) {
	for _, line := range []string{`{"message": "m"}`, `{"message": "m", "severity": "ERROR", "source": {"name": "vet"}}`} {
		assert.Equal(t, line+"\n", string(findings(t, line, filter.FormatRDJSONL).Output))
	}
}

func TestAnUnreadReportIsNotClean(t *testing.T) {
	for text, want := range map[string]string{
		`[{"filePath": "/a.js", "messages": [{"line": 5, "message": "m"}], "errorCount": 1}]`: "ESLint's own JSON",
		`{"results": [{"filePath": "/a.js", "messages": []}], "metadata": {}}`:                "ESLint's own JSON",
		`[{"filename": "/a.py", "location": {"row": 5}, "message": "m"}]`:                     "ruff's own JSON",
		`{"filename": "/a.py", "location": {"row": 5}, "message": "m"}`:                       "ruff's own JSON",
		`{"Issues": [{"Text": "m"}], "Report": {"Linters": []}}` + "\n1 issues:":              "golangci-lint's own JSON",
		"/a.js\n  5:1  error  m  no-undef\n\n✖ 1 problem":                                     "",
		"F821 Undefined name\n --> a.py:5:1\n  |\nFound 1 error.":                             "",
		`<testsuites><testcase name="a.js"/></testsuites>`:                                    "",
		"2026-01-01T10:20:30: out of memory":                                                  "",
		"sh: 1: eslint: not found":                                                            "",
		"Score:7 of 10":                                                                       "",
		"The bug is at a.py:5 and is this: none":                                              "",
		"Found 3 errors.":                                                                     "",
		checkstyleLog[:150]:                                                                   "",
		sarifLog(`{"locations": []}`)[:90]:                                                    "",
	} {
		for _, format := range filter.Formats() {
			if format == filter.FormatSuggestions {
				format = ""
			}
			_, err := filter.Read(strings.NewReader(text), format)
			require.Error(t, err, "%s as %q", text, format)
			if format != filter.FormatText {
				assert.ErrorContains(t, err, want)
			}
		}
	}
	const failed = `{"runs": [{"results": [], "invocations": [{"executionSuccessful": false%s}]}]}`
	for text, want := range map[string]string{
		fmt.Sprintf(failed, ""): "executionSuccessful",
		fmt.Sprintf(failed, `, "toolConfigurationNotifications": [{"level": "error", "message": {"text": "Parsing error"}}]`): "Parsing error",
		`{"runs": null}`:                        "no runs",
		sarifLog("") + "panic: out of memory":   "out of memory",
		textLog + "level=error msg=timeout":     "timeout",
		diagnosticOn(25) + "\n" + `{"message`:   "finding 2 was not understood",
		`<checkstyle><exception/></checkstyle>`: "exception",
	} {
		input := read(t, text, "")
		assert.True(t, input.Incomplete, text)
		assert.Contains(t, strings.Join(input.Notices, "\n"), want)
	}
}

func TestRootsAsToolsWriteThem(t *testing.T) {
	dir, link := t.TempDir(), filepath.Join(t.TempDir(), "link")
	require.NoError(t, os.Symlink(dir, link))
	for _, c := range []struct {
		root, base, uri string
		kept            int
	}{
		{link, "", "file://" + dir + "/src/a%20b.txt", 1},
		{dir, "", "file://" + link + "/src/a%20b.txt", 1},
		{"/ci", "file:///src/", "src/a%20b.txt", 1},
		{"/ci", "", "file://localhost/ci/src/a%20b.txt", 1},
		{`C:\ci`, "", "file:///c%3A/ci/src/a%20b.txt", 1},
		{"/ci", "", "file:///elsewhere/src/a%20b.txt", 0},
	} {
		log := fmt.Sprintf(`{"runs": [{"originalUriBaseIds": {"B": {"uri": %q}}, "results": [{"locations": [{"physicalLocation":
			{"artifactLocation": {"uri": %q, "uriBaseId": "B"}, "region": {"startLine": 5}}}]}]}]}`, c.base, c.uri)
		report, err := filter.Findings(withNoise(t), read(t, log, ""), filter.Options{Root: c.root})
		require.NoError(t, err)
		assert.Equal(t, c.kept, report.Kept, c)
		assert.Len(t, report.Notices, 1-c.kept, c)
	}
}

func newFindings(t require.TestingT, diff *siftdiff.Diff, before, after string) string {
	report, err := filter.Findings(diff, read(t, after, filter.FormatText), filter.Options{Baseline: read(t, before, "")})
	require.NoError(t, err)
	return strings.TrimSpace(string(report.Output))
}

func TestBaseline(t *testing.T) {
	renamed := edit("old.txt", "a\n", "new\na\n")
	renamed.OldPath, renamed.NewPath, renamed.Status = "old.txt", "new.txt", siftdiff.StatusRenamed
	// Line 1 goes, 4 is edited, 6 moves to the end, and a line is added before it.
	diff := compare(t, edit("d/f.txt", "import\na\nb\nc\nd\nmoved\ne\nf\ng\n", "a\nb\nC\nd\ne\nf\ng\nadded\nmoved\n"), renamed)
	for name, c := range map[string]struct{ before, after, want string }{
		"caused by a deletion":  {"", "d/f.txt:1: m", "d/f.txt:1: m"},
		"in an unchanged file":  {"u.txt:1: m", "u.txt:1: m\nu.txt:2: m", "u.txt:2: m"},
		"shifted":               {"d/f.txt:3: m", "d/f.txt:1: m\nd/f.txt:2: m", "d/f.txt:1: m"},
		"on an edited line":     {"d/f.txt:4: m", "d/f.txt:3: m\nd/f.txt:3: n", "d/f.txt:3: n"},
		"once more":             {"d/f.txt:4: m", "d/f.txt:3: m\nd/f.txt:3: m", "d/f.txt:3: m"},
		"moved":                 {"d/f.txt:6: m", "d/f.txt:8: m\nd/f.txt:9: m", "d/f.txt:8: m"},
		"fixed and made anew":   {"d/f.txt:1: m", "d/f.txt:8: m", "d/f.txt:8: m"},
		"naming a line":         {"d/f.txt:3: as on line 2", "d/f.txt:2: as on line 1", ""},
		"about another name":    {"d/f.txt:3: x1", "d/f.txt:2: x2", "d/f.txt:2: x2"},
		"renamed":               {"old.txt:1: m", "new.txt:2: m", ""},
		"another checkout":      {"/base/d/f.txt:3: m\n/base/d/u.txt:1: m", "/ci/w/d/f.txt:2: m\n/ci/w/d/u.txt:1: m", ""},
		"only unchanged files":  {"/base/d/u.txt:1: m", "/ci/w/d/u.txt:1: m", ""},
		"a changed file's name": {"/r/new.txt:1: n\n/r/x/d/f.txt:3: m", "/r/new.txt:1: n\n/r/x/d/f.txt:3: m", "/r/new.txt:1: n"},
		"in a subdirectory":     {"f.txt:3: m", "f.txt:2: m", ""},
	} {
		assert.Equal(t, c.want, newFindings(t, diff, c.before, c.after), name)
	}
	_, err := filter.Findings(diff, read(t, textLog, ""), filter.Options{Baseline: read(t, both, "")})
	assert.ErrorContains(t, err, "no linter's report")
}

// Every old line has a finding with the same message, and so has every new line.
func TestBaselineFollowsEveryLine(t *testing.T) {
	for seed := range 200 {
		var old, current, before, after, want []string
		last := ""
		for i, fate := range rapid.SliceOfN(rapid.SampledFrom(strings.Split("       +-", "")), 1, 40).Example(seed) {
			if isEdit := last+fate == "+-" || last+fate == "-+"; isEdit {
				continue
			}
			if last = fate; fate != "+" {
				old = append(old, fmt.Sprintln(i))
				before = append(before, fmt.Sprintf("f.txt:%d: m", len(old)))
			}
			if fate != "-" {
				current = append(current, fmt.Sprintln(i))
				after = append(after, fmt.Sprintf("f.txt:%d: m", len(current)))
			}
			if fate == "+" {
				want = append(want, after[len(after)-1])
			}
		}
		diff := compare(t, edit("f.txt", strings.Join(old, ""), strings.Join(current, "")))
		require.Equal(t, strings.Join(want, "\n"), newFindings(t, diff, strings.Join(before, "\n"), strings.Join(after, "\n")), seed)
	}
}
