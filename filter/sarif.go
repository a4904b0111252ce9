package filter

import (
	"cmp"
	"encoding/json"
	"errors"
	"net/url"
	"strconv"
	"strings"
)

type sarifRun struct {
	OriginalURIBaseIDs map[string]sarifArtifact
	Artifacts          []struct{ Location sarifArtifact }
}

type sarifArtifact struct {
	URI, URIBaseID string
	Index          *int
}

type sarifResult struct {
	RuleID, Message json.RawMessage
	Locations       []struct {
		PhysicalLocation struct {
			ArtifactLocation sarifArtifact
			Region           struct{ StartLine, EndLine lineNumber }
		}
	}
}

func rewriteSARIF(log json.RawMessage, keep func(finding) bool) (json.RawMessage, error) {
	return editArray(log, "runs", func(raw json.RawMessage) (json.RawMessage, error) {
		var run sarifRun
		if json.Unmarshal(raw, &run) != nil {
			return nil, errors.New(`a run, or its "artifacts" or "originalUriBaseIds", has the wrong type`)
		}
		return editArray(raw, "results", sifter(run.finding, keep))
	})
}

func (run *sarifRun) finding(raw json.RawMessage) finding {
	var result sarifResult
	if malformed := decodeObject(raw, &result); malformed != "" {
		return malformedFinding(raw, malformed)
	}
	f := finding{raw: raw, message: sarifMessage(result.Message)}
	f.rule, _ = stringOf(result.RuleID)
	for _, location := range result.Locations {
		// By the standard, "endColumn": 1 leaves the last line out, but Trivy means it to be in.
		region := location.PhysicalLocation.Region
		path, relative := run.path(location.PhysicalLocation.ArtifactLocation)
		at := placeOf(path, int(region.StartLine), int(region.EndLine))
		at.relative = relative
		f.places = append(f.places, at)
	}
	return f
}

// sarifMessage gives a message that only names its template by that name and its arguments.
func sarifMessage(raw json.RawMessage) string {
	var message struct {
		Text, Markdown, ID string
		Arguments          []string
	}
	_ = json.Unmarshal(raw, &message) // What has the wrong type stays empty.
	text := cmp.Or(message.Text, message.Markdown)
	if text == "" {
		return strings.TrimSpace(message.ID + " " + strings.Join(message.Arguments, ", "))
	}
	for i, argument := range message.Arguments {
		text = strings.Replace(text, "{"+strconv.Itoa(i)+"}", argument, 1)
	}
	return text
}

// sarifFailures lists the errors of the tools themselves. ESLint reports a file that it cannot parse only here.
func sarifFailures(logs []json.RawMessage) (failures []string) {
	type notification struct {
		Level   string
		Message json.RawMessage
	}
	for _, raw := range logs {
		var log struct {
			Runs []struct {
				Invocations []struct {
					ExecutionSuccessful                                        *bool
					ToolExecutionNotifications, ToolConfigurationNotifications []notification
				}
			}
		}
		if _ = json.Unmarshal(raw, &log); log.Runs == nil { // What has the wrong type stays empty.
			failures = append(failures, "the log has no runs")
		}
		for _, run := range log.Runs {
			for _, invocation := range run.Invocations {
				before := len(failures)
				for _, n := range append(invocation.ToolExecutionNotifications, invocation.ToolConfigurationNotifications...) {
					if n.Level == "error" {
						failures = append(failures, sarifMessage(n.Message))
					}
				}
				if succeeded := invocation.ExecutionSuccessful; succeeded != nil && !*succeeded && len(failures) == before {
					failures = append(failures, `"executionSuccessful" is false`)
				}
			}
		}
	}
	return failures
}

// maxBaseChain ends a cycle among the bases.
const maxBaseChain = 16

// path is empty for an artifact without a URI. relative is the path without its absolute base, if it has one.
func (run *sarifRun) path(artifact sarifArtifact) (name, relative string) {
	if i := artifact.Index; artifact.URI == "" && i != nil && *i >= 0 && *i < len(run.Artifacts) {
		artifact = run.Artifacts[*i].Location
	}
	if artifact.URI == "" {
		return "", ""
	}
	name = uriPath(artifact.URI)
	for i := 0; i < maxBaseChain && artifact.URIBaseID != "" && !isAbsolute(cleanPath(name)); i++ {
		if artifact = run.OriginalURIBaseIDs[artifact.URIBaseID]; artifact.URI != "" {
			name, relative = strings.TrimSuffix(uriPath(artifact.URI), "/")+"/"+name, name
		}
	}
	return name, relative
}

// uriPath is lenient, since many tools write a plain path for a URI.
func uriPath(uri string) string {
	name := strings.TrimPrefix(strings.TrimPrefix(uri, "file://"), "file:")
	if strings.HasPrefix(uri, "file://localhost/") {
		name = strings.TrimPrefix(name, "localhost")
	}
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	if strings.Index(name, ":/") == len("/C") {
		return strings.TrimPrefix(name, "/")
	}
	return name
}
