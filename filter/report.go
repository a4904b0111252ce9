package filter

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
)

// A finding is one entry of a linter's report, in any format.
type finding struct {
	raw           json.RawMessage
	rule, message string
	places        []place
}

// A place is where a finding is. Without a path it is nowhere, and at line 0 it is the whole file.
type place struct {
	Suggestion
	// relative is the path before the report's own base was put in front of it, if one was.
	relative string
}

// placeOf forgives a bad end: linters are careless about those, and it must not lose the finding.
func placeOf(path string, start, end int) place {
	return place{Suggestion: Suggestion{Path: path, Start: start, End: max(start, end)}}
}

func malformedFinding(raw json.RawMessage, problem string) finding {
	return finding{raw: raw, places: []place{{Suggestion: Suggestion{malformed: problem}}}}
}

// first is the finding's main place.
func (f finding) first() place {
	if len(f.places) == 0 {
		return place{}
	}
	return f.places[0]
}

// markupInMessage is what Markdown would swallow, as in "Unexpected <div>" and "__all__". A code span is matched to be spared.
var markupInMessage = lazy.Pattern("`[^`\n]*`|[<*]|__")

// at gives the finding as a comment on one of its places.
func (f finding) at(p place) Suggestion {
	s := p.Suggestion
	s.Raw, s.isInexact = passThrough(f.raw), true
	s.Body = markupInMessage().ReplaceAllStringFunc(f.message, func(markup string) string {
		if markup[0] == '`' {
			return markup
		}
		return strings.Repeat(`\`+markup[:1], len(markup))
	})
	if f.rule != "" && !strings.Contains(f.message, f.rule) {
		s.Body = strings.TrimSpace(s.Body + " (`" + strings.ReplaceAll(f.rule, "`", "") + "`)")
	}
	return s
}

// rewrite returns the report with only the findings that are kept. It asks about each in order.
func (in *Input) rewrite(keep func(finding) bool) (out []byte, err error) {
	isLines := in.Format == FormatRDJSONL || in.Format == FormatText
	if !isLines && len(in.values) == 0 && in.text == "" {
		return nil, fmt.Errorf("the input holds no linter's report (read as %s)", in.Format)
	}
	switch in.Format {
	case FormatText:
		out = rewriteText(in.text, keep)
	case FormatCheckstyle:
		out, err = rewriteCheckstyle(in.text, keep)
	default:
		out, err = in.rewriteJSON(keep)
	}
	if err != nil {
		return nil, fmt.Errorf("not valid %s: %w", in.Format, err)
	}
	return out, nil
}

func (in *Input) rewriteJSON(keep func(finding) bool) (out []byte, err error) {
	diagnostics := sifter(diagnosticOf, keep)
	for _, value := range in.values {
		switch in.Format {
		case FormatRDJSONL:
			value, err = diagnostics(value)
		case FormatRDJSON:
			value, err = editArray(value, "diagnostics", diagnostics)
		case FormatSARIF:
			value, err = rewriteSARIF(value, keep)
		default:
			err = errors.New("unknown format")
		}
		if err != nil {
			return nil, err
		}
		if value != nil {
			out = append(append(out, value...), '\n')
		}
	}
	return out, nil
}

func sifter(read func(json.RawMessage) finding, keep func(finding) bool) editor {
	return func(raw json.RawMessage) (json.RawMessage, error) {
		if keep(read(raw)) {
			return raw, nil
		}
		return nil, nil
	}
}

func (in *Input) findings() (all []finding, err error) {
	_, err = in.rewrite(func(f finding) bool {
		all = append(all, f)
		return false
	})
	return all, err
}

func (in *Input) findingsAsSuggestions() (suggestions []Suggestion, err error) {
	all, err := in.findings()
	for _, f := range all {
		s := f.at(f.first())
		s.Body = f.message // A model writes Markdown.
		suggestions = append(suggestions, s)
	}
	return suggestions, err
}

// noteFindings reports those that cannot be read, and a linter's own word that it failed.
func (in *Input) noteFindings() {
	all, _ := in.findings() // Filtering fails for the same reason.
	for i, f := range all {
		if problem := f.first().malformed; problem != "" {
			in.lose("finding %d was not understood: %s", i+1, problem)
		}
	}
	if in.Format == FormatSARIF {
		for _, failure := range slices.Compact(sarifFailures(in.values)) {
			in.lose("the linter failed, so findings may be missing: %.200s", failure)
		}
	}
}

type diagnostic struct {
	Message, Code json.RawMessage
	Location      struct {
		Path  string
		Range struct {
			Start, End struct{ Line, Column lineNumber }
		}
	}
}

func diagnosticOf(raw json.RawMessage) finding {
	var d diagnostic
	if malformed := decodeObject(raw, &d); malformed != "" {
		return malformedFinding(raw, malformed)
	}
	lines := d.Location.Range
	if lines.End.Column == 1 { // The end is excluded.
		lines.End.Line--
	}
	f := finding{raw: raw, places: []place{placeOf(d.Location.Path, int(lines.Start.Line), int(lines.End.Line))}}
	f.message, _ = stringOf(d.Message)
	f.rule, _ = stringOf(objectOf(d.Code).get("value"))
	return f
}
