package audit

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestDartFormDropsOnlyWhatIsSpare(t *testing.T) {
	for _, same := range [][2]string{
		{"(a * b) + (c)", "a * b + c"}, {"f(a,)", "f((a))"}, {"{ a;; }", "{ a; }"}, {"(a, b,)", "(a, b)"}, {"x = (a..b())", "x = a..b()"},
		{`'a$b' "c"`, `"a${b}c"`}, {`r'\$'`, `'\\\$'`}, {"import 'b'; import 'a';", "import 'a'; import 'b';"},
	} {
		assert.Equal(t, dartForm(same[0]), dartForm(same[1]), same)
	}
	for _, other := range [][2]string{
		{"(a + b) * c", "a + b * c"}, {"a - (b - c)", "a - b - c"}, {"(a,)", "(a)"}, {"(a?.b).c", "a?.b.c"}, {"a ? b : (c..d)", "a ? b : c..d"},
		{"(await a).b", "await a.b"}, {"!(a && b)", "!a && b"}, {`r'\n'`, `'\n'`}, {"'${a.b}'", "'$a.b'"}, {"a < b, c > d", "a<b, c> d"},
	} {
		assert.NotEqual(t, dartForm(other[0]), dartForm(other[1]), other)
	}
}
