package siftdiff_test

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

// Each «NAMES» in a source is a number, and lists the symbols that a change to it is reported for.
func TestChangeIsReportedForItsOwnSymbol(t *testing.T) {
	mark := regexp.MustCompile(`«(.*?)»`)
	for path, source := range map[string]string{
		"a.go": "package p\nconst (\n\tOne = «One»\n\t_ = «»\n\tTwo = «Two»\n)\nvar (\n\ta = «a»\n\tb, c = «b», «c»\n\td, e = f(«d e»)\n)\n" +
			"type (\n\tA [«A»]int\n\tB struct {\n\t\tx, y [«B.x B.y»]int\n\t\tz [«B.z»]int\n\t}\n)\n",
		"a.ts": "export const a = «a»,\n  b = «b»;\n@dec(«K»)\nclass K {\n  @on(«K.m»)\n  m() {}\n  y = «K.y»;\n}\n",
		"a.py": "A = «A»; B = «B»\n@dec(«K»)\nclass K:\n    @p(«K.m»)\n    def m(self): pass\n    y = «K.y»\n",
		"A.java": "class A {\n  @X(«A.a») Object a = new T() { int f() { return «A.a.f»; } },\n    b = new T() { int g() { return «A.b.g»; } },\n    c = «A.c»;\n" +
			"  enum E { P(«A.E.P»), Q(«A.E.Q») }\n}\n",
		"a.cs":    "class A {\n  int a = «A.a»,\n    b = «A.b»;\n  enum E { P = «A.E.P», Q = «A.E.Q» }\n}\n",
		"a.rs":    "#[a(«S»)]\nstruct S {\n    #[c(«S.x»)]\n    x: u8,\n    y: [u8; «S.y»],\n}\n",
		"a.cpp":   "int a = «a»,\n  *b = f(«b», 0);\nstd::map<int, int> m = g(«m»);\nstruct s { int x[«s.x»], y[«s.y»]; };\n",
		"a.php":   "<?php\nclass A {\n  const X = «A.X»,\n    Y = «A.Y»;\n}\n",
		"a.swift": "let a = «a»,\n    b = «b»\nenum E: Int {\n    case p = «E.p»,\n         q = «E.q»\n}\n",
	} {
		before := mark.ReplaceAllString(source, "1")
		for _, at := range mark.FindAllStringSubmatchIndex(source, -1) {
			file := compare(t, path, before, mark.ReplaceAllString(source[:at[0]]+"2"+source[at[1]:], "1"), siftdiff.Options{})
			if file.FallbackReason == siftdiff.FallbackNotBuilt {
				break
			}
			var names []string
			for _, symbol := range file.Symbols {
				names = append(names, symbol.Name)
				assert.GreaterOrEqual(t, symbol.NewEnd, file.Ranges[0].End, "%s: the end of %s", path, symbol.Name)
			}
			assert.Equal(t, source[at[2]:at[3]], strings.Join(names, " "), path)
		}
	}
}

func TestSymbolLinks(t *testing.T) {
	named := func(name string) string { return strings.ReplaceAll(movable, "Total", name) }
	edited := func(source string) string { return strings.Replace(source, "+= item", "+= item * 2", 1) }
	const unrelated = "func Total(path string) error {\n\tfile, err := os.Open(path)\n\tdefer file.Close()\n\treturn err\n}\n"
	between := filler(0, 5)
	for name, c := range map[string]struct {
		oldA, newA, newB string
		want             []string
	}{
		"renamed in place":   {named("Total"), named("Sum"), "", []string{"a.go:Total>a.go:Sum"}},
		"short, in place":    {"func add(a, b int) int { return a + b }\n", "func plus(a, b int) int { return a + b }\n", "", []string{"a.go:add>a.go:plus"}},
		"renamed and moved":  {named("Total") + between, between + edited(named("Sum")), "", []string{"a.go:Total>a.go:Sum"}},
		"to another file":    {named("Total"), "", edited(named("Total")), []string{"a.go:Total>b.go:Total"}},
		"became a method":    {named("Total"), "", strings.Replace(movable, "func ", "func (c Cart) ", 1), []string{"a.go:Total>b.go:Cart.Total"}},
		"the name decides":   {named("Total"), "", named("Sum") + edited(named("Total")), []string{"a.go:Total>b.go:Total"}},
		"two equal copies":   {named("Total"), "", named("Sum") + named("Add"), nil},
		"only the same name": {named("Total"), "", unrelated, nil},
		"trivial":            {"func a() error {\n\t// This is yet to be written, some day.\n\treturn nil\n}\n", "", "func b() error {\n\t// This is yet to be written, some day.\n\treturn nil\n}\n", nil},
	} {
		diff, err := siftdiff.CompareAll(t.Context(), []siftdiff.Pair{
			{NewPath: "a.go", Old: []byte("package p\n" + c.oldA), New: []byte("package p\n" + c.newA)},
			{NewPath: "b.go", Status: siftdiff.StatusAdded, New: []byte("package p\n" + c.newB)},
		}, siftdiff.Options{})
		require.NoError(t, err)
		var byTo, byFrom []string
		for _, file := range diff.Files {
			for _, symbol := range file.Symbols {
				if to := symbol.To; to != nil && symbol.Change == siftdiff.SymbolRemoved {
					byTo = append(byTo, fmt.Sprintf("%s:%s>%s:%s", file.OldPath, symbol.Name, to.Path, to.Name))
				}
				if from := symbol.From; from != nil && symbol.Change == siftdiff.SymbolAdded {
					byFrom = append(byFrom, fmt.Sprintf("%s:%s>%s:%s", from.Path, from.Name, file.NewPath, symbol.Name))
				}
			}
		}
		assert.Equal(t, [][]string{c.want, c.want}, [][]string{byTo, byFrom}, name)
	}
}
