package kit

import (
	"regexp"
	"strings"
	"sync"
)

// Pattern compiles a regular expression when it is first needed.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// placeholders pairs each shape with a mark that it must hold, which is much quicker to look for.
var placeholders = []struct {
	mark  string
	shape func() *regexp.Regexp
}{
	{"$", Pattern(`\$[\w{(\[]`)},                             // $PORT, ${PORT}, $(PORT), $[[ port ]]
	{"__", Pattern(`__[A-Za-z][\w.-]*__`)},                   // __PORT__
	{"_", Pattern(`^_[A-Z]\w*$`)},                            // _PORT_
	{"%", Pattern(`%[A-Za-z_][\w.:()-]{2,}%`)},               // %PORT%, %env(PORT)%, but not %C3%A9
	{"%", Pattern(`%[({]|(?:^|[^\w%])%[sd]\b`)},              // %(port)s, %{port}, %s
	{"@", Pattern(`@[\w.-]+@`)},                              // @PORT@
	{"{", Pattern(`\{\{|[#@]\{|\{[\w.]*\}`)},                 // {{ port }}, #{port}, {port}
	{"((", Pattern(`\(\(.+\)\)`)},                            // ((port))
	{"[[", Pattern(`\[\[.+\]\]`)},                            // [[ .port ]]
	{"<", Pattern(`^<[\w:#/. -]+>$|<[A-Z][A-Z_-]+>|<<.+>>`)}, // <port>, a-<PORT>, << parameters.port >>
	{"##", Pattern(`##\w+##`)},                               // ##PORT##
	{"PLACE", Pattern(`PLACEHOLDER|REPLACE`)},                // PORT_PLACEHOLDER
	{"CHANGE", Pattern(`CHANGE_?ME`)},
}

// HasPlaceholder reports whether a text looks as if a tool such as envsubst or sed fills it in
// before the file is read. What is filled in may need the quotes around it, or be broken by them.
func HasPlaceholder(text string) bool {
	hasAnyMark := strings.ContainsAny(text, "$_%@{([<#") || HoldsAny(text, "PLACE", "CHANGE")
	if !hasAnyMark {
		return false
	}
	for _, placeholder := range placeholders {
		if strings.Contains(text, placeholder.mark) && placeholder.shape().MatchString(text) {
			return true
		}
	}
	return false
}
