package filter

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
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
var listNames = []string{"suggestions", "comments", "findings", "issues", "problems", "bugs", "reviews", "remarks"}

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
			for i := range inner.suggestions { // {"body": "…", "locations": […]}
				inner.suggestions[i].Body = cmp.Or(inner.suggestions[i].Body, s.Body)
			}
			a.suggestions, a.hasList = append(a.suggestions, inner.suggestions...), a.hasList || inner.hasList
			return
		}
		// An entry of "files_reviewed" has a path and a summary.
		isComment := s.Body != "" && (s.hasPlace() || (s.Path != "" && members.has(bodyNames...)))
		if !at.isItem && !isComment {
			return
		}
	}
	if s.Body == "" {
		s.Body, s.bodyName = longestProse(members)
		s.mayHideBody = slices.ContainsFunc(members, func(m member) bool { return !isKnownField(m.key) })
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
		a.hasList = a.hasList || (m.name == "suggestions" && string(m.value) == "null")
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
		isOtherField := strings.Contains(m.key, "code") || isKnownField(m.key)
		if value, _ := stringOf(m.value); !isOtherField && len(value) > len(text) && len(strings.Fields(value)) >= minWords {
			text, name = value, m.name
		}
	}
	return text, name
}

func isKnownField(key string) bool {
	known := [][]string{ownNames, pathNames, quoteNames, lineNames, startNames, endNames, placeNames}
	return slices.ContainsFunc(known, func(names []string) bool { return slices.Contains(names, key) })
}

func (a *answer) namesFile() bool {
	return slices.ContainsFunc(a.suggestions, func(s Suggestion) bool { return s.Path != "" })
}

func (a *answer) isEmptyList() bool { return a.hasList && len(a.suggestions) == 0 }
