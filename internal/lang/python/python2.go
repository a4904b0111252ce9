package python

import (
	"strings"

	"github.com/siftdiff/siftdiff/internal/lang/kit"
	"github.com/siftdiff/siftdiff/internal/lazy"
	"github.com/siftdiff/siftdiff/internal/syntax"
)

var signOfPython2 = lazy.Pattern(strings.Join([]string{
	`^#!.*python2`,
	`(?:^|[:;])[ \t]*(?:print|exec)[ \t]+(?:["'\w%]|>>)`, // print "a"
	`^[ \t]*except [\w.]+ *, *\w+ *:`,                    // except E, e:
	`^[ \t]*raise [\w.]+ *,`,                             // raise E, "a"
	`^from __future__ import .*(?:print_function|division|absolute_import|with_statement)`,
	`^(?:import|from) (?:six|urllib2|urlparse|ConfigParser|cPickle|c?StringIO|__builtin__)\b`,
	`[^\w.](?:xrange|unicode|unichr|raw_input)\(|[(, ]basestring\)|\.(?:iteritems|has_key)\(`,
	`[ (]ur["']`, // ur"a"
}, "|"))

// mayBePython2 reports whether the file shows that Python 2 runs it. There u"a" is not "a", print(a,) prints a
// tuple, and some optional tokens are errors.
func mayBePython2(n syntax.Raw) bool {
	return kit.FileShows(n, "python 2", func(file string) bool {
		for line := range strings.Lines(file) {
			mayHaveSign := kit.HoldsAny(line, "#!", "print ", "exec ", "except ", "raise ", "import ", "xrange", "unic", "raw_", "basestring", ".iter", ".has_", `ur"`, "ur'")
			if mayHaveSign && signOfPython2().MatchString(line) {
				return true
			}
		}
		return false
	})
}

// python2ReadsComma finds the trailing commas of print(a,), f(*a,) and def f(**a,).
func python2ReadsComma(comma syntax.Raw) bool {
	list := comma.Parent()
	isPrinted := list.Is("argument_list") && kit.Lists("print exec", list.Prev().Text())
	hasSplat := list.Is("argument_list", "parameters", "lambda_parameters") &&
		list.ChildOfKind("list_splat", "dictionary_splat", "list_splat_pattern", "dictionary_splat_pattern").Exists()
	return (isPrinted || hasSplat) && mayBePython2(comma)
}
