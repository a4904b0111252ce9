package filter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/siftdiff/siftdiff/filter/internal/loose"
)

// An answer is the suggestions in a JSON value, however they are wrapped.
type answer struct {
	suggestions []Suggestion
	// hasList reports a list of suggestions, so that finding none means that there are none.
	hasList bool
	// texts are strings that may hold the answer, as in an API's reply.
	texts []string
}

// A setting is what a value's surroundings say about it.
type setting struct {
	path   string // of a group, as in {"file": "a.py", "comments": […]}
	isItem bool   // it stands where a suggestion is due
	open   int    // as in [loose.Value], counted from this value
	depth  int
}

// within is the setting of a value's child.
func (s setting) within(isLast bool) setting {
	child := setting{path: s.path, depth: s.depth + 1}
	if isLast {
		child.open = max(s.open-1, 0)
	}
	return child
}

const maxWrappers = 10

// listNames are words in the names of lists of suggestions, such as "key_issues_to_review".
var listNames = []string{"suggestions", "comments", "findings", "issues", "problems", "bugs", "reviews", "annotations", "remarks"}

func isListName(key string) bool {
	return slices.Contains([]string{"review", "results", "items", "feedback"}, key) ||
		slices.ContainsFunc(listNames, func(name string) bool { return strings.Contains(key, name) })
}

func answerIn(value json.RawMessage, open int) (a answer) {
	a.collect(value, setting{isItem: true, open: open})
	return a
}

func (a *answer) collect(value json.RawMessage, at setting) {
	switch {
	case isArray(value) && at.depth < maxWrappers:
		elements := elementsOf(value)
		a.hasList = a.hasList || (at.isItem && at.open == 0)
		for i, element := range elements {
			child := at.within(i == len(elements)-1)
			child.isItem = at.isItem
			a.collect(element, child)
		}
	case isObject(value) && at.depth < maxWrappers && (at.depth > 0 || json.Valid(value)):
		parts := splitAtRepeats(objectOf(value))
		for i, members := range parts {
			part := at
			if len(parts) > 1 {
				value = members.encode()
			}
			if i < len(parts)-1 {
				part.open = 0
			}
			a.collectObject(value, members, part)
		}
	default:
		if text, isText := stringOf(value); isText && strings.ContainsAny(text, "[{\n") {
			a.texts = append(a.texts, text)
		}
		if at.isItem {
			a.suggestions = append(a.suggestions, parseSuggestion(value))
		}
	}
}

// splitAtRepeats parts suggestions that ran together, as in YAML without "-". Each starts with the same key.
func splitAtRepeats(members object) (parts []object) {
	start := 0
	for i := 1; i < len(members); i++ {
		if members[i].name == members[0].name {
			parts, start = append(parts, members[start:i]), i
		}
	}
	return append(parts, members[start:])
}

func (a *answer) collectObject(raw json.RawMessage, members object, at setting) {
	s := suggestionOf(members)
	s.Raw, s.Path = passThrough(raw), cmp.Or(s.Path, at.path)
	if at.path = s.Path; s.Path == "" || !s.hasPlace() {
		inner := answer{}
		inner.collectMembers(members, at)
		a.texts = append(a.texts, inner.texts...)
		// {"path": "a.py", "body": "…", "suggestions": []} is no group, but a suggestion without lines.
		isGroup := len(inner.suggestions) > 0 || (inner.hasList && (s.Path == "" || !members.has("body")))
		if isGroup && (!s.hasPlace() || inner.namesFile()) {
			a.suggestions, a.hasList = append(a.suggestions, inner.suggestions...), a.hasList || inner.hasList
			return
		}
		if !at.isItem && (s.Body == "" || (s.Path == "" && !s.hasPlace())) {
			return
		}
	}
	if s.Body == "" {
		s.Body, s.bodyName = longestProse(members)
	}
	if at.open > 0 {
		s.isInexact = true
		if s.Body == "" || s.problemWithQuote() != "" {
			s.malformed = cutOff
		}
	}
	s.isOurs = members.has("path", "start", "quote", "body")
	a.suggestions = append(a.suggestions, s)
}

const cutOff = "the JSON is truncated"

func (a *answer) collectMembers(members object, at setting) {
	for i, m := range members {
		child := at.within(i == len(members)-1)
		child.isItem = isArray(m.value) && isListName(m.key)
		if isFileName := strings.ContainsAny(m.name, "./") && !strings.Contains(m.name, ". "); isFileName { // {"a.py": […]}
			child.path, child.isItem = m.name, isArray(m.value)
		}
		if child.path != "" && slices.Contains(adviceNames, strings.TrimSuffix(m.key, "s")) && !strings.Contains(string(m.value), "{") {
			child.isItem = child.isItem && len(elementsOf(m.value)) == 0 // "suggestions": ["Use a lock."]
		}
		a.collect(m.value, child)
	}
}

// longestProse finds the text of a comment under a name that we do not know.
func longestProse(members object) (text, name string) {
	const minWords = 3
	for _, m := range members {
		isOtherField := strings.Contains(m.key, "code") || slices.Contains(slices.Concat(pathNames, quoteNames, lineNames, startNames, endNames, placeNames), m.key)
		if value, _ := stringOf(m.value); !isOtherField && len(value) > len(text) && len(strings.Fields(value)) >= minWords {
			text, name = value, m.name
		}
	}
	return text, name
}

func (a *answer) namesFile() bool {
	return slices.ContainsFunc(a.suggestions, func(s Suggestion) bool { return s.Path != "" })
}

func (a *answer) isEmptyList() bool { return a.hasList && len(a.suggestions) == 0 }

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
			if inner.readAnswer(text, wrappers+1) == nil {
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
	strayField = lazily(`(?im)(?:["']|^[ -]*)(?:path|file|file_?path|file_?name|relevant_?file)["']?\s*:\s*\S.*`)
	fenceLine  = lazily("(?:```|~~~)\\w*")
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
		}
	}
}
