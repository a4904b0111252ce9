package render_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

func TestASymbolLinksToItsOwnChange(t *testing.T) {
	link := regexp.MustCompile(`<a href="#f[0-9a-f]+([LR]\d+)?" class="symbol"[^>]*>(\S+)`)
	// Each 1 becomes a 2, and a line with "gone" is removed.
	for path, c := range map[string]struct{ code, want string }{
		"decorator.py": {"@cache(1)\ndef f():\n    pass\ndef g():\n    return 1\n", "f R1, g R5"},
		"and body.py":  {"@cache(1)\n@other\ndef f():\n    return 1\n", "f R1"},
		"removed.py":   {"@gone\ndef f():\n    pass\ndef g():\n    return 1\n", "f L1, g R4"},
		"shorter.py":   {"def f():\n    a()\n    b()\n    gone()\ndef g(a=1):\n    pass\n", "f L4, g R4"},
		"nested.py":    {"class A:\n    def f(self):\n        return 1\n    print(1)\n", "A R4, A.f R3"},
		"a.ts":         {"class A {\n  @Get(1)\n  f() {}\n  g() { return 1 }\n}\n", "A.f R2, A.g R4"},
		"A.java":       {"class A {\n  @Timeout(1)\n  void f() {}\n  int g() { return 1; }\n}\n", "A.f R2, A.g R4"},
		"a.rs":         {"#[timeout(1)]\nfn f() {}\nfn g() -> u8 { 1 }\n", "f R1, g R3"},
	} {
		after := regexp.MustCompile(`.*gone.*\n`).ReplaceAllString(strings.ReplaceAll(c.code, "1", "2"), "")
		page := rendered(t, render.HTML, compared(t, siftdiff.Pair{NewPath: path, Old: []byte(c.code), New: []byte(after)}), render.Options{})
		var got []string
		for _, match := range link.FindAllStringSubmatch(page, -1) {
			got = append(got, match[2]+" "+match[1])
		}
		assert.Equal(t, c.want, strings.Join(got, ", "), path)
	}
}
