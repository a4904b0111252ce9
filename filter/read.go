package filter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/siftdiff/siftdiff/internal/jsoninput"
)

const maxInputMiB = 256

// A Format is a way to write suggestions or findings.
type Format string

// The formats.
const (
	FormatSuggestions Format = "suggestions"
	FormatRDJSON      Format = "rdjson"
	FormatRDJSONL     Format = "rdjsonl"
	FormatSARIF       Format = "sarif"
)

// An Input is a model's answer or a linter's report.
type Input struct {
	Format Format
	// Suggestions is set for [FormatSuggestions]; pass it to [Apply]. For the
	// other formats, pass the Input to [Findings].
	Suggestions []Suggestion
	// Notices say what was repaired, cut off or not understood. Show them to the user.
	Notices []string
	// Incomplete reports that a part was cut off or not understood, so that comments may be missing.
	Incomplete bool

	values []json.RawMessage
}

// Read reads at most 256 MiB in the given format or, if that is empty, in the
// one that the content shows. Suggestions come as a JSON array, JSON Lines or
// {"suggestions": [...]}, with or without a Markdown code fence around them.
// A malformed suggestion or line is no error: it is dropped later.
func Read(r io.Reader, format Format) (*Input, error) {
	if !slices.Contains([]Format{"", FormatSuggestions, FormatRDJSON, FormatRDJSONL, FormatSARIF}, format) {
		return nil, fmt.Errorf("unknown format %q: choose suggestions, rdjson, rdjsonl or sarif", format)
	}
	data, err := jsoninput.ReadAll(r, maxInputMiB)
	if err != nil {
		return nil, err
	}
	input := &Input{Format: format}
	if input.values, err = splitValues(unfence(data)); err != nil {
		return nil, err
	}
	if format == "" {
		input.Format = detect(input.values)
	}
	if format == FormatSARIF || format == FormatRDJSON {
		if found := detect(input.values); found != format && len(input.values) > 0 && string(input.values[0]) != "{}" {
			return nil, fmt.Errorf("the input is not %s: it looks like %s", format, found)
		}
	}
	if input.Format == FormatSuggestions {
		for _, value := range input.values {
			for _, item := range unwrap(value) {
				input.Suggestions = append(input.Suggestions, parseSuggestion(item))
			}
		}
		input.values = nil
	}
	return input, nil
}

// unfence returns the inside of the text's code fences, if it has any. The rest
// becomes blank lines, so that errors have true line numbers.
func unfence(data []byte) []byte {
	const fence = "```"
	if !bytes.HasPrefix(data, []byte(fence)) && !bytes.Contains(data, []byte("\n"+fence)) {
		return data
	}
	var inside []byte
	open := false
	for line := range bytes.Lines(data) {
		isFence := bytes.HasPrefix(line, []byte(fence))
		if open = open != isFence; isFence || !open {
			line = []byte("\n")
		}
		inside = append(inside, line...)
	}
	// Fences with no JSON in them, or JSON outside them, must not read as "no suggestions".
	if bytes.Count(inside, []byte(`{"`)) != bytes.Count(data, []byte(`{"`)) || len(bytes.TrimSpace(inside)) == 0 {
		return data
	}
	return inside
}

// splitValues returns the JSON values of a stream or, if that is broken, the lines of JSON Lines.
func splitValues(data []byte) ([]json.RawMessage, error) {
	var values []json.RawMessage
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var value json.RawMessage
		parsed := int(decoder.InputOffset())
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			if lines := jsonLines(data); lines != nil {
				return lines, nil
			}
			return nil, explainFrom(data, parsed)
		}
		values = append(values, value)
	}
}

// jsonLines returns the lines that are not blank, or nil if data is no JSON Lines but a broken document.
func jsonLines(data []byte) []json.RawMessage {
	var lines []json.RawMessage
	anyObject := false
	for line := range bytes.Lines(data) {
		if line = bytes.TrimSpace(line); len(line) == 0 {
			continue
		}
		last := line[len(line)-1]
		opensArray := line[0] == '[' && !json.Valid(line) // [{"a": 1},
		opensDocument := last == '{' || last == '[' || opensArray
		if opensDocument && !anyObject {
			return nil
		}
		anyObject = anyObject || (isObject(line) && json.Valid(line))
		lines = append(lines, line)
	}
	if !anyObject {
		return nil
	}
	return lines
}

// explainFrom describes the syntax error in the value that follows offset.
func explainFrom(data []byte, offset int) error {
	blanked := bytes.Clone(data)
	for i, b := range blanked[:offset] {
		if b != '\n' {
			blanked[i] = ' '
		}
	}
	return jsoninput.Explain(blanked, json.Unmarshal(blanked, new(json.RawMessage)))
}

// detect goes by the first object that has a format's own field.
func detect(values []json.RawMessage) Format {
	for _, value := range values {
		var has struct{ Path, RelevantFile, Runs, Diagnostics, Location, Source, Message, Suggestions json.RawMessage }
		if decodeObject(value, &has) != "" {
			continue
		}
		switch {
		case has.Path != nil || has.RelevantFile != nil:
			return FormatSuggestions
		case has.Runs != nil:
			return FormatSARIF
		case has.Diagnostics != nil:
			return FormatRDJSON
		case isObject(has.Location):
			return FormatRDJSONL
		case isObject(has.Source) && has.Message == nil && has.Suggestions == nil:
			return FormatRDJSON // Of a linter that found nothing.
		}
	}
	return FormatSuggestions
}

func isObject(value json.RawMessage) bool { return bytes.HasPrefix(value, []byte("{")) }

// unwrap returns the suggestions in an array, or in the object around it that
// structured-output APIs insist on. Any other value is one suggestion.
func unwrap(value json.RawMessage) []json.RawMessage {
	var items []json.RawMessage
	if value[0] == '[' && json.Unmarshal(value, &items) == nil {
		return items
	}
	var wrapper struct {
		Path, RelevantFile           json.RawMessage
		Suggestions, CodeSuggestions []json.RawMessage
	}
	if json.Unmarshal(value, &wrapper) == nil && wrapper.Path == nil && wrapper.RelevantFile == nil &&
		(wrapper.Suggestions != nil || wrapper.CodeSuggestions != nil) {
		return append(wrapper.Suggestions, wrapper.CodeSuggestions...)
	}
	return []json.RawMessage{value}
}
