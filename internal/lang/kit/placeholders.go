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

var placeholder = Pattern(strings.Join([]string{
	`\$[\w{(\[]`,                      // $PORT, ${PORT}, $(PORT), $[[ port ]]
	`__[A-Za-z][\w.-]*__`,             // __PORT__
	`%[A-Za-z_][\w.:()-]{2,}%`,        // %PORT%, %env(PORT)%, but not %C3%A9
	`%[({]|(?:^|[^\w%])%[sd]\b`,       // %(port)s, %{port}, %s
	`@[\w.-]+@`,                       // @PORT@
	`\{\{|[#@]\{|\{[\w.]*\}`,          // {{ port }}, #{port}, {port}
	`\(\(.+\)\)|\[\[.+\]\]|<<.+>>`,    // ((port)), [[ .port ]], << parameters.port >>
	`^<[\w:#/. -]+>$|<[A-Z][A-Z_-]+>`, // <port>, a-<PORT>
	`^_[A-Z]\w*$|##\w+##`,             // _PORT_, ##PORT##
	`PLACEHOLDER|REPLACE|CHANGE_?ME`,  // PORT_PLACEHOLDER
}, "|"))

// HasPlaceholder reports whether a text looks as if a tool such as envsubst or sed fills it in
// before the file is read. What is filled in may need the quotes around it, or be broken by them.
func HasPlaceholder(text string) bool {
	mayHaveOne := strings.ContainsAny(text, "$%@#{([<") || strings.HasPrefix(text, "_") || HoldsAny(text, "__", "PLACE", "CHANGE")
	return mayHaveOne && placeholder().MatchString(text)
}
