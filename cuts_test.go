package siftdiff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
)

// In each text "…" stands for many statements, so that what lies between two of them is cut out,
// and "«a|b»" for the change. An excerpt must give the verdict and the symbols of a whole parse.
func TestCutsKeepWhatTheFileSays(t *testing.T) {
	const call, command = "work(%d);\n", "work %d\n"
	for name, c := range map[string]struct {
		path, filler, text string
		significant        bool
	}{
		"macro that quotes":     {"a.c", call, "…#define SHOW(x) #x\n…SHOW(«a+b|a + b»);\n…", true},
		"macro that does not":   {"a.c", call, "…#define SHOW(x) x\n…SHOW(«a+b|a + b»);\n…", false},
		"quoted further down":   {"a.c", call, "…#define V «1+2|1 + 2»\n…#define S(x) #x\n#define X(x) S(x)\nX(V);\n…", true},
		"macro of two values":   {"a.c", call, "…#define pair 1, 2\n…int a = «(pair)|pair»;\n…", true},
		"decltype":              {"a.cc", call, "…decltype(auto) f() {\n…return «(a)|a»;\n}\n", true},
		"decltype elsewhere":    {"a.cc", call, "…#define AUTO decltype(auto)\n…AUTO f() { return «(a)|a»; }\n…", true},
		"#else without #if":     {"a.c", call, "#ifndef A\nvoid f() {\n…#if B\n…«a|b»();\n#else\nc();\n#endif\n}\n#endif\n", true},
		"alias":                 {"a.sh", command, "…source lib.sh\n…a«; |\n»b\n…", true},
		"no alias":              {"a.sh", command, "…a«; |\n»b\n…", false},
		"here-document":         {"a.sh", command, "…cat <<END\n…a« |  »b\nEND\n…", true},
		"payload":               {"a.sh", command, "…exit\n…a« |  »b\n…", true},
		"ruby heredoc":          {"a.rb", command, "…f(<<A, <<B)\n…A\n…a« |  »b\n…B\n…", true},
		"ruby argument":         {"a.rb", "  %d,\n", "def f\n  g«(| »0,\n…  h do end,\n…  1«)|»\nend\n", true},
		"captured argument":     {"a.cs", call, "…void F([CallerArgumentExpression(\"a\")] string b) {}\n…F(«a+b|a + b»);\n…", true},
		"moved import":          {"a.kt", "import a.b%d\n", "package a\n\n«import c\n|»…«|import c\n»\nval d = 1\n", false},
		"moved using":           {"a.cs", "using A.B%d;\n", "«using C;\n|»…«|using C;\n»\nclass D {}\n", false},
		"moved and sorted use":  {"a.rs", "use a::b%d;\n", "«use c::{d, e};\n|»…«|use c::{e, d};\n»\nfn f() {}\n", false},
		"moved and wrapped use": {"a.rs", "use a::b%d;\n", "«use c::{d, e};\n|»…«|use c::{\n    d, e,\n};\n»\nfn f() {}\n", false},
		"replaced import":       {"a.kt", "import a.b%d\n", "package a\n\n«import c\n|»…«|import e\n»\nval d = 1\n", true},
		"where clause":          {"a.rs", call, "fn e() {}\nimpl A {\nfn f()\nwhere T: B,\n{\n…}\nfn g()\nwhere T: B,\n{\n…«a|b»();\n}\n}\n", true},
		"supertypes":            {"a.kt", "    B%d,\n", "class A :\n…    C {}\nclass D :\n…    «E|F» {}\n", true},
		"output after comment":  {"a.php", call, "<?php\n…// ?>\n…a(«1,2|1, 2»);\n…", true},
	} {
		var filler strings.Builder
		for i := range 70 {
			fmt.Fprintf(&filler, c.filler, i)
		}
		before, after := sidesOf(strings.ReplaceAll(c.text, "…", filler.String()))
		excerpt := compare(t, c.path, before, after, siftdiff.Options{})
		whole := compareWhole(t, siftdiff.Pair{NewPath: c.path, Old: []byte(before), New: []byte(after)})
		assert.Equal(t, c.significant, excerpt.Significant, name)
		assert.Equal(t, whole.Ranges, excerpt.Ranges, name)
		assert.Equal(t, whole.Symbols, excerpt.Symbols, name)
	}
}

// sidesOf takes the first and the second half of each "«a|b»".
func sidesOf(text string) (before, after string) {
	common, rest, hasChange := strings.Cut(text, "«")
	if !hasChange {
		return text, text
	}
	change, rest, _ := strings.Cut(rest, "»")
	removed, added, _ := strings.Cut(change, "|")
	before, after = sidesOf(rest)
	return common + removed + before, common + added + after
}
