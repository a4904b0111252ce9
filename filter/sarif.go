package filter

import (
	"encoding/json"
	"errors"
	"net/url"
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
	Locations []struct {
		PhysicalLocation struct {
			ArtifactLocation sarifArtifact
			Region           struct{ StartLine, EndLine, EndColumn lineNumber }
		}
	}
}

func (f *findingSieve) sarif(log json.RawMessage) (json.RawMessage, error) {
	return editArray(log, "runs", func(raw json.RawMessage) (json.RawMessage, error) {
		var run sarifRun
		if json.Unmarshal(raw, &run) != nil {
			return nil, errors.New(`a run, or its "artifacts" or "originalUriBaseIds", has the wrong type`)
		}
		return editArray(raw, "results", func(finding json.RawMessage) (json.RawMessage, error) {
			return f.sift(finding, run.places(finding)...), nil
		})
	})
}

func (run *sarifRun) places(finding json.RawMessage) []Suggestion {
	var result sarifResult
	if malformed := decodeObject(finding, &result); malformed != "" {
		return []Suggestion{{malformed: malformed}}
	}
	var places []Suggestion
	for _, location := range result.Locations {
		artifact, region := location.PhysicalLocation.ArtifactLocation, location.PhysicalLocation.Region
		places = append(places, placeOf(run.path(artifact), region.StartLine, region.EndLine, region.EndColumn))
	}
	return places
}

// maxBaseChain ends a cycle among the bases.
const maxBaseChain = 16

// path is empty for an artifact without a URI.
func (run *sarifRun) path(artifact sarifArtifact) string {
	if i := artifact.Index; artifact.URI == "" && i != nil && *i >= 0 && *i < len(run.Artifacts) {
		artifact = run.Artifacts[*i].Location
	}
	if artifact.URI == "" {
		return ""
	}
	name := uriPath(artifact.URI)
	for i := 0; i < maxBaseChain && artifact.URIBaseID != "" && !isAbsolute(cleanPath(name)); i++ {
		if artifact = run.OriginalURIBaseIDs[artifact.URIBaseID]; artifact.URI != "" {
			name = strings.TrimSuffix(uriPath(artifact.URI), "/") + "/" + name
		}
	}
	return name
}

// uriPath is lenient, since many tools write a plain path for a URI.
func uriPath(uri string) string {
	name := strings.TrimPrefix(strings.TrimPrefix(uri, "file://"), "file:")
	if unescaped, err := url.PathUnescape(name); err == nil {
		name = unescaped
	}
	if strings.Index(name, ":/") == len("/C") {
		return strings.TrimPrefix(name, "/")
	}
	return name
}
