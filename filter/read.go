package filter

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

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
	FormatCheckstyle  Format = "checkstyle"
	FormatText        Format = "text" // "file:line: message"
)

// Formats lists every format.
func Formats() []Format {
	return []Format{FormatSuggestions, FormatRDJSON, FormatRDJSONL, FormatSARIF, FormatCheckstyle, FormatText}
}

// An Input is a model's answer or a linter's report.
type Input struct {
	Format Format
	// Suggestions is set for [FormatSuggestions]; pass it to [Apply]. For the
	// other formats, pass the Input to [Findings]. [Judge] takes either.
	Suggestions []Suggestion
	// Notices say what was repaired, cut off or not understood. Show them to the user.
	Notices []string
	// Incomplete reports that a part was cut off or not understood, so that comments may be missing.
	Incomplete bool

	values []json.RawMessage // of a report in JSON
	text   string            // of any other report
}

// Read reads at most 256 MiB in the given format or, if that is empty, in the
// one that the content shows. Suggestions may be JSON or YAML, broken or cut
// off, under other names, and among prose. A malformed suggestion or line is no
// error: it is dropped later. It is an error if nothing at all is understood.
func Read(r io.Reader, format Format) (*Input, error) {
	if format != "" && !slices.Contains(Formats(), format) {
		return nil, fmt.Errorf("unknown format %q: choose suggestions, rdjson, rdjsonl, sarif, checkstyle or text", format)
	}
	data, err := jsoninput.ReadAll(r, maxInputMiB)
	if err != nil {
		return nil, err
	}
	if !bytes.Contains(data, []byte("\n")) {
		data = bytes.ReplaceAll(data, []byte("\r"), []byte("\n"))
	}
	in := &Input{Format: format}
	if len(bytes.TrimSpace(data)) == 0 {
		if format == "" || format == FormatSuggestions {
			in.Format = FormatSuggestions
			in.notice("the input is empty")
		}
		return in, nil
	}
	if err := in.read(data); err != nil {
		return nil, err
	}
	in.noteSuggestions()
	return in, nil
}

func (in *Input) read(data []byte) error {
	wanted, text := in.Format, string(data)
	if wanted == FormatText {
		return in.readText(text)
	}
	if wanted != FormatSuggestions {
		if err := in.readReport(data); err != nil {
			return err
		}
		if isEmptyRDJSON := wanted == FormatRDJSON && strings.TrimSpace(text) == "{}"; isEmptyRDJSON {
			in.Format, in.values = wanted, []json.RawMessage{json.RawMessage("{}")}
		}
		if wanted != "" && in.Format != wanted {
			return notAsWanted(data, wanted, in.Format)
		}
		if in.Format != FormatSuggestions {
			return nil
		}
	}
	err := in.readAnswer(text, 0)
	if !errors.Is(err, errNoAnswer) {
		return err
	}
	plain := Input{}
	if plain.readText(text) != nil {
		return err
	}
	if *in = plain; wanted == FormatSuggestions {
		in.Suggestions, err = in.findingsAsSuggestions()
		in.Format, in.text = wanted, ""
		return err
	}
	return nil
}

func notAsWanted(data []byte, wanted, found Format) error {
	if _, err := splitValues(data); err != nil && found == FormatSuggestions && wanted != FormatCheckstyle {
		return fmt.Errorf("the input is not %s: %w", wanted, err)
	}
	return fmt.Errorf("the input is not %s: it looks like %s", wanted, found)
}

// maxNotices keeps a wholly broken input from flooding a log.
const maxNotices = 20

func (in *Input) notice(format string, args ...any) {
	switch {
	case len(in.Notices) < maxNotices:
		in.Notices = append(in.Notices, fmt.Sprintf(format, args...))
	case len(in.Notices) == maxNotices:
		in.Notices = append(in.Notices, "further notices are left out")
	}
}

// lose is a notice of something that may have been a comment.
func (in *Input) lose(format string, args ...any) {
	in.Incomplete = true
	in.notice(format, args...)
}

func (in *Input) noticeAt(text string, offset int, format string, args ...any) {
	if len(in.Notices) <= maxNotices {
		in.notice("line %d: %s", strings.Count(text[:offset], "\n")+1, fmt.Sprintf(format, args...))
	}
}

func (in *Input) loseAt(text string, offset int, format string, args ...any) {
	in.Incomplete = true
	in.noticeAt(text, offset, format, args...)
}

// splitValues returns the values of a stream of JSON. With an error, it returns those before it.
func splitValues(data []byte) ([]json.RawMessage, error) {
	var values []json.RawMessage
	for decoder := json.NewDecoder(bytes.NewReader(data)); ; {
		var value json.RawMessage
		parsed := int(decoder.InputOffset())
		if err := decoder.Decode(&value); errors.Is(err, io.EOF) {
			return values, nil
		} else if err != nil {
			return values, explainFrom(data, parsed)
		}
		values = append(values, value)
	}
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
