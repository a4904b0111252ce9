package kit

import (
	"regexp"
	"strings"

	"github.com/siftdiff/siftdiff/internal/lazy"
)

// placeholders pairs each shape with a mark that it must hold, which is much quicker to look for.
var placeholders = []struct {
	mark  string
	shape func() *regexp.Regexp
}{
	{"$", lazy.Pattern(`\$[\w{(\[]`)},                             // $PORT, ${PORT}, $(PORT), $[[ port ]]
	{"__", lazy.Pattern(`__[A-Za-z][\w.-]*__`)},                   // __PORT__
	{"_", lazy.Pattern(`^_[A-Z]\w*$`)},                            // _PORT_
	{"%", lazy.Pattern(`%[A-Za-z_][\w.:()-]{2,}%`)},               // %PORT%, %env(PORT)%, but not %C3%A9
	{"%", lazy.Pattern(`%[({]|(?:^|[^\w%])%[sd]\b`)},              // %(port)s, %{port}, %s
	{"@", lazy.Pattern(`@[\w.-]+@`)},                              // @PORT@
	{"{", lazy.Pattern(`\{\{|[#@]\{|\{[\w.]*\}`)},                 // {{ port }}, #{port}, {port}
	{"((", lazy.Pattern(`\(\(.+\)\)`)},                            // ((port))
	{"[[", lazy.Pattern(`\[\[.+\]\]`)},                            // [[ .port ]]
	{"<", lazy.Pattern(`^<[\w:#/. -]+>$|<[A-Z][A-Z_-]+>|<<.+>>`)}, // <port>, a-<PORT>, << parameters.port >>
	{"##", lazy.Pattern(`##\w+##`)},                               // ##PORT##
	{"PLACE", lazy.Pattern(`PLACEHOLDER|REPLACE`)},                // PORT_PLACEHOLDER
	{"CHANGE", lazy.Pattern(`CHANGE_?ME`)},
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
