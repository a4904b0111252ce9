package filter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/filter/internal/loose"
	"github.com/siftdiff/siftdiff/internal/lazy"
)

// errNoAnswer is for text in which nothing at all was understood.
var errNoAnswer = errors.New("found neither suggestions nor a report in rdjson, rdjsonl, SARIF, checkstyle or \"file:line: message\" form")

// readValues takes the suggestions from valid JSON.
func (in *Input) readValues(values []json.RawMessage, wrappers int) error {
	var all answer
	for _, value := range values {
		all.collect(value, setting{isItem: true})
	}
	if !all.namesFile() && wrappers < maxEnvelopes {
		found := false
		for _, text := range all.texts {
			inner := Input{}
			switch {
			case inner.readAnswer(text, wrappers+1) != nil:
			case all.isEmptyList() && len(inner.Suggestions) > 0: // It is more likely to be reasoning.
				in.notice("the list of suggestions is empty, and those in a string beside it were not read")
			default:
				in.Suggestions, in.Notices = append(in.Suggestions, inner.Suggestions...), append(in.Notices, inner.Notices...)
				in.Incomplete, found = in.Incomplete || inner.Incomplete, true
			}
		}
		if found {
			return nil
		}
	}
	if !all.namesFile() && !all.isEmptyList() && !slices.ContainsFunc(all.suggestions, func(s Suggestion) bool { return s.isOurs }) {
		return errNoAnswer
	}
	in.Suggestions = all.suggestions
	return nil
}

// maxEnvelopes is how often an answer may have been encoded as a string.
const maxEnvelopes = 2

// readAnswer takes the suggestions from any text.
func (in *Input) readAnswer(text string, wrappers int) error {
	values, syntaxErr := splitValues([]byte(text))
	if syntaxErr == nil {
		return in.readValues(values, wrappers)
	}
	text, err := loose.WithoutReasoning(text)
	if err != nil {
		return err
	}
	search := answerSearch{Input: in, text: text, seen: map[suggestionKey]bool{}}
	rest, err := loose.Search{IsField: isFieldName, Take: search.take}.In(text)
	switch {
	case err != nil:
		return fmt.Errorf("%w; %w", err, errNoAnswer)
	case search.wasCut && !slices.ContainsFunc(in.Suggestions, func(s Suggestion) bool { return s.malformed != cutOff }):
		return errors.New("the answer was cut off before its first suggestion was complete")
	case !search.found:
		if search.firstBroken > 0 {
			syntaxErr = explainFrom([]byte(text), search.firstBroken)
		} else if stray := strayField().FindString(rest); stray != "" && !strings.Contains(text, "{") {
			syntaxErr = fmt.Errorf("the YAML at %.60q has no suggestion with lines or a text, or is indented with tabs", strings.TrimSpace(stray))
		}
		return fmt.Errorf("%w; %w", syntaxErr, errNoAnswer)
	}
	if stray := strayField().FindString(rest); stray != "" {
		in.lose("a part that looks like a suggestion was not understood: %.60q", strings.TrimSpace(stray))
	} else if len(in.Suggestions) == 0 && strings.TrimSpace(fenceLine().ReplaceAllString(rest, "")) != "" {
		in.notice("the list of suggestions is empty, and the text around it was not read")
	}
	return nil
}

var (
	strayField = lazy.Pattern(`(?im)(?:["']|^[ -]*)(?:path|file|file_?path|file_?name|relevant_?file)["']?\s*:\s*\S.*`)
	fenceLine  = lazy.Pattern("(?:```|~~~)\\w*")
)

func isFieldName(name string) bool {
	key := keyOf(name)
	return slices.Contains(pathNames, key) || slices.Contains(lineNames, key) || slices.Contains(startNames, key) || key == "location" || isListName(key)
}

// An answerSearch takes the values that are answers from among prose.
type answerSearch struct {
	*Input
	text          string
	found, wasCut bool
	// firstBroken is the offset of the first broken JSON.
	firstBroken int
	seen        map[suggestionKey]bool
}

type suggestionKey struct {
	path, quote, body string
	side              Side
	start, end        int
}

func (s *answerSearch) take(value loose.Value) bool {
	if value.Flaw != "" && !value.IsYAML {
		s.firstBroken = cmp.Or(s.firstBroken, value.Start)
	}
	if value.JSON == nil {
		if strayField().MatchString(s.text[value.Start:value.End]) {
			s.loseAt(s.text, value.Start, "the JSON could not be repaired as a whole: %s", value.Flaw)
		}
		return false
	}
	a := answerIn(value.JSON, value.Open)
	// A sample of configuration may have a "path" too, and a sample of code an empty list.
	isComment := func(s Suggestion) bool {
		return s.Path != "" && (s.hasPlace() || s.Body != "" || s.malformed != "" || !value.IsYAML && s.isOurs)
	}
	if !slices.ContainsFunc(a.suggestions, isComment) && (!a.isEmptyList() || !s.standsAlone(value)) {
		if value.Open > 0 && !value.IsYAML && s.found && value.End == len(s.text) {
			s.loseAt(s.text, value.Start, "the JSON is truncated, so suggestions may be missing")
		}
		return false
	}
	s.found, s.wasCut = true, s.wasCut || value.Open > 0
	language := "JSON"
	if value.IsYAML {
		language = "YAML"
	}
	switch {
	case value.Open > 0:
		s.loseAt(s.text, value.End, "the %s is cut off, so suggestions may be missing", language)
	case value.Flaw != "":
		s.noticeAt(s.text, value.Start, "repaired the %s that starts here: %s", language, value.Flaw)
	}
	s.add(a.suggestions, isArray(value.JSON) || a.hasList)
	return true
}

// standsAlone tells the answer "[]" from the one in "x = [] is shared".
func (s *answerSearch) standsAlone(value loose.Value) bool {
	if !isArray(value.JSON) {
		return true
	}
	const decoration = " \t\r`"
	before := strings.TrimRight(strings.TrimSuffix(strings.TrimRight(s.text[:value.Start], decoration), "json"), decoration)
	after := strings.TrimLeft(s.text[value.End:], decoration)
	startsLine := before == "" || strings.ContainsAny(before[len(before)-1:], "\n:>")
	return startsLine && (after == "" || after[0] == '\n' || after[0] == '<')
}

// add leaves out what a list repeats of an earlier one: a model may give a draft, and then the answer.
func (s *answerSearch) add(suggestions []Suggestion, isList bool) {
	keyOf := func(s Suggestion) suggestionKey {
		return suggestionKey{s.Path, s.Quote, s.Body, s.Side, s.Start, s.End}
	}
	for _, suggestion := range suggestions {
		if isList && suggestion.Body != "" && s.seen[keyOf(suggestion)] {
			s.notice("left out a repeat of the suggestion on %q", suggestion.Path)
		} else {
			s.Suggestions = append(s.Suggestions, suggestion)
		}
	}
	for _, suggestion := range suggestions {
		s.seen[keyOf(suggestion)] = true
	}
}

// noteSuggestions reports those that were read only in part.
func (in *Input) noteSuggestions() {
	for i, s := range in.Suggestions {
		if problem := s.problemWithQuote(); problem == cutOff {
			in.lose("suggestion %d is incomplete, and is dropped", i+1)
		} else if problem != "" {
			in.lose("suggestion %d was not understood: %s", i+1, problem)
		} else if s.bodyName != "" {
			in.notice("suggestion %d has no known field for its text: took %.40q", i+1, s.bodyName)
		} else if s.Body == "" && s.mayHideBody {
			in.notice("suggestion %d has no known field for its text", i+1)
		}
	}
}
