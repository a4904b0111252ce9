package filter

import (
	"bytes"
	"encoding/json"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
)

var (
	checkstyleStart = lazy.Pattern(`(?m)^\s*(?:<\?xml[^>]*>\s*)?(?:<!--(?s:.*?)-->\s*)*<checkstyle[\s/>]`)
	jsonStart       = lazy.Pattern(`(?m)^[ \t]*[{[]\s*["{]`)
	reportField     = lazy.Pattern(`"(?:runs|diagnostics)"\s*:\s*\[|"filePath"\s*:\s*"[^"]*"\s*,\s*"messages"`)
)

// readReport reads the data if it is a linter's report, and otherwise only sets [FormatSuggestions].
// A report is never repaired, but a tool may have printed lines around it.
func (in *Input) readReport(data []byte) error {
	wanted := in.Format
	values, syntaxErr := splitValues(data)
	var around string
	if syntaxErr != nil {
		text := string(data)
		if startsWithFinding(text) {
			return in.readText(text)
		}
		if strings.Contains(text, "<checkstyle") {
			if start := checkstyleStart().FindStringIndex(text); start != nil {
				return in.readCheckstyle(text, start[0])
			}
		}
		if lines := jsonLines(data); detect(lines) == FormatRDJSONL {
			values = lines
		} else if values, around = amidText(data); values == nil && reportField().Match(data) && !strings.Contains(text, `"body"`) {
			return syntaxErr
		}
	}
	if len(values) > 0 {
		if linter, flag := foreignLinter(values[0]); linter != "" {
			return fmt.Errorf("this is %s's own JSON, which is not read: run it with %s", linter, flag)
		}
	}
	in.Format = detect(values)
	// With a "location" or a "message" of any shape, the user's word decides.
	if wanted == FormatRDJSONL && len(values) > 0 && in.Format == FormatSuggestions && objectOf(objectOf(values[0]).get("location")).has("path") {
		in.Format = wanted
	}
	if in.Format == FormatSuggestions {
		return nil
	}
	in.values = values
	in.noteOtherLines(strings.Split(around, "\n"))
	in.noteFindings()
	return nil
}

// jsonLines returns the lines that are neither blank nor fences, or nil if data is no JSON Lines but a broken document.
func jsonLines(data []byte) []json.RawMessage {
	var lines []json.RawMessage
	anyObject := false
	for line := range bytes.Lines(data) {
		if line = bytes.TrimSpace(line); len(line) == 0 || bytes.HasPrefix(line, []byte("```")) {
			continue
		}
		last := line[len(line)-1]
		opensArray := bytes.HasPrefix(line, []byte("[{")) && !json.Valid(line) // [{"a": 1},
		opensDocument := last == '{' || last == '[' || opensArray
		if opensDocument && !anyObject {
			return nil
		}
		anyObject = anyObject || (isObject(line) && json.Valid(line))
		lines = append(lines, line)
	}
	return lines
}

// amidText returns the valid JSON that starts first on a line, and the text around it.
func amidText(data []byte) (values []json.RawMessage, around string) {
	start := jsonStart().FindIndex(data)
	if start == nil {
		return nil, ""
	}
	rest := data[start[0]:]
	values, _ = splitValues(rest)
	if i := slices.IndexFunc(values, func(value json.RawMessage) bool { return !isObject(value) && !isArray(value) }); i >= 0 {
		values = values[:i] // "2 issues:" starts with a number.
	}
	if len(values) == 0 {
		return nil, ""
	}
	for _, value := range values {
		rest = bytes.TrimLeft(rest, " \t\r\n")[len(value):]
	}
	return values, string(data[:start[0]]) + string(rest)
}

// foreignLinter knows the reports that would pass for a model's answer or for rdjsonl, and lose findings that way.
func foreignLinter(value json.RawMessage) (name, flag string) {
	o := objectOf(value)
	if isArray(value) {
		o = firstOf(value)
	} else if o.has("metadata") && o.has("results") {
		o = firstOf(o.get("results"))
	}
	switch {
	case o.has("filepath") && o.has("messages") && (o.has("errorcount") || !o.has("body")):
		return "ESLint", "--format @microsoft/eslint-formatter-sarif"
	case o.has("filename") && objectOf(o.get("location")).has("row"):
		return "ruff", "--output-format sarif"
	case o.has("issues") && objectOf(o.get("report")).has("linters", "error", "warnings"):
		return "golangci-lint", "--output.sarif.path stdout"
	}
	return "", ""
}

// diagnosticFields are all those of a finding in rdjson.
var diagnosticFields = []string{"message", "location", "severity", "source", "code", "suggestions", "originaloutput", "relatedlocations"}

// detect goes by the first object that has a format's own field.
func detect(values []json.RawMessage) Format {
	format := FormatSuggestions
	for _, value := range values {
		o := objectOf(value)
		location := objectOf(o.get("location"))
		isOnlyDiagnostic := !slices.ContainsFunc(o, func(m member) bool { return !slices.Contains(diagnosticFields, m.key) })
		switch {
		case o.has(pathNames...), location.has("line", "lines", "linenumber", "linerange"), location.has(startNames...):
			return FormatSuggestions
		case o.has("runs"):
			return FormatSARIF
		case o.has("diagnostics") && !firstOf(o.get("diagnostics")).has(pathNames...):
			return FormatRDJSON
		case isObject(o.get("location")) && (isOnlyDiagnostic || (location.has("path") && !o.has("body", "comment"))):
			return FormatRDJSONL
		case o.has("suggestions") && !firstOf(o.get("suggestions")).has("range"):
			return FormatSuggestions
		case o.has("message") && isOnlyDiagnostic && !isObject(o.get("message")) && !o.has("location"):
			format = FormatRDJSONL // A finding need not have a location.
		case isObject(o.get("source")) && isOnlyDiagnostic:
			return FormatRDJSON // Of a linter that found nothing.
		}
	}
	return format
}

func firstOf(array json.RawMessage) object {
	var first json.RawMessage
	if !isArray(array) || json.NewDecoder(bytes.NewReader(array[1:])).Decode(&first) != nil {
		return nil
	}
	return objectOf(first)
}
