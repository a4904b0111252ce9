package directive

import (
	"regexp"
	"strings"
)

// Patterns match the comments that a user's own tools read.
type Patterns []*regexp.Regexp

// MustCompile takes expressions that are known to be valid.
func MustCompile(expressions []string) (patterns Patterns) {
	for _, expression := range expressions {
		patterns = append(patterns, regexp.MustCompile(expression))
	}
	return patterns
}

// Match tries the whole comment, and each of its lines with and without the comment's marks.
func (p Patterns) Match(comment string) bool {
	for _, pattern := range p {
		if pattern.MatchString(comment) {
			return true
		}
		for text := range strings.Lines(comment) {
			if line := Split(text); pattern.MatchString(line.Text) || pattern.MatchString(line.Body) {
				return true
			}
		}
	}
	return false
}
