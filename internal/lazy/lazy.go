// Package lazy keeps the cost of regular expressions out of the program's start.
package lazy

import (
	"regexp"
	"sync"
)

// Pattern compiles a regular expression when it is first needed.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
