// Package loose finds the JSON and YAML in what a model wrote, and repairs it.
package loose

import (
	"encoding/json"
	"errors"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
)

// A Value is a piece of a text, as valid JSON.
type Value struct {
	JSON json.RawMessage
	// Start and End are its offsets in the text.
	Start, End int
	IsYAML     bool
	// Flaw says what was wrong with it, if anything. JSON is nil if that could not be repaired.
	Flaw string
	// Open counts the arrays and objects around the place at which it was cut off.
	// The value that was being written there is left out.
	Open int
}

// A Search says what to look for.
type Search struct {
	// IsField reports a key that makes YAML worth reading. Much prose is valid YAML.
	IsField func(key string) bool
	// Take is given each value in order, and reports whether it was wanted.
	Take func(Value) bool
}

// maxText bounds the time of a search. No model writes so much.
const maxText = 8 << 20

var (
	errTooTangled = errors.New("the text has too much broken JSON or YAML to search it")
	errTooLong    = errors.New("text that is not valid JSON is searched only up to 8 MiB")
)

var (
	jsonOpener = lazy.Pattern(`^(?:\{\s*(?:["'“]|//|/\*|\w+\s*:)|\[\s*(?:[{\]]|//|/\*))`)
	// A chat template may hold the opening tag, so that only the closing one is printed.
	reasoningOpener = lazy.Pattern(`(?i)^<(` + reasoningTags + `)>`)
	reasoningCloser = lazy.Pattern(`(?im)^(?:[^\s"].*?)??</(?:` + reasoningTags + `)>[ \t\r]*$|^</think>|` + otherClosers)
)

const (
	reasoningTags = `think|thinking|thought|thoughts|reasoning|reflection|analysis|scratchpad`
	// These end the reasoning of Magistral, of gpt-oss, and of any model that "ollama run" prints.
	otherClosers = `\[/THINK\]|<\|channel\|>final|^\.\.\.done thinking\.`
)

// WithoutReasoning blanks what a model thought before it answered, which may hold drafts. Line numbers stay.
func WithoutReasoning(text string) (string, error) {
	end := 0
	for {
		rest := strings.TrimLeft(text[end:], " \t\r\n")
		tag := reasoningOpener().FindStringSubmatch(rest)
		if tag == nil {
			break
		}
		_, after, isClosed := strings.Cut(rest, "</"+tag[1]+">")
		if !isClosed {
			return "", errors.New("the answer was cut off within the model's reasoning")
		}
		end = len(text) - len(after)
	}
	if end == 0 && len(text) <= maxText {
		// A tag within or after the answer ends no reasoning: no further answer follows it.
		closer := reasoningCloser().FindStringIndex(text)
		if closer != nil && !startsWithData(text) && strings.ContainsAny(text[closer[1]:], "[:") {
			end = closer[1]
		}
	}
	return strings.Repeat("\n", strings.Count(text[:end], "\n")) + text[end:], nil
}

func startsWithData(text string) bool {
	text = strings.TrimSpace(text)
	return strings.HasPrefix(text, "```") || jsonOpener().MatchString(text)
}

// In goes through the text from left to right, so that a sample within a comment is not taken for another.
// It returns the text outside the wanted values.
func (s Search) In(text string) (rest string, err error) {
	if len(text) > maxText {
		return "", errTooLong
	}
	var others strings.Builder
	budget := 2*len(text) + 256<<10 // in bytes, for text that is read again from a later start
	yamlFrom := 0
	for at := 0; at < len(text); {
		var value Value
		if startsLine := at == 0 || text[at-1] == '\n'; startsLine && at >= yamlFrom {
			if value = s.yamlAt(text, at); value.IsYAML {
				budget -= value.End - at
			} else {
				yamlFrom = value.End
			}
		}
		if value.JSON != nil && s.Take(value) {
			at = value.End
			continue
		}
		next := at + 1
		if (text[at] == '{' || text[at] == '[') && jsonOpener().MatchString(text[at:]) {
			value = jsonAt(text, at)
			budget -= value.End - at
			if s.Take(value) {
				at = value.End
				continue
			}
			if value.Flaw == "" {
				next = value.End
			}
		}
		if budget < 0 {
			return "", errTooTangled
		}
		others.WriteString(text[at:next])
		at = next
	}
	return others.String(), nil
}

// Quote returns a string as JSON, with "<" and "&" as they are.
func Quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // A string always encodes.
	return strings.TrimSuffix(out.String(), "\n")
}
