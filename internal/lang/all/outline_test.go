package all

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/outline"
)

// A line that starts with "→" has a seam above it.
func TestSeams(t *testing.T) {
	for name, c := range map[string]struct {
		language string
		source   string
	}{
		"go statements":       {"go", "package p\n→// f does.\nfunc f() {\n\ta(1,\n\t\t2)\n→\tb := c +\n\t\td\n→\te()\n}\n"},
		"go raw string":       {"go", "var a = `\nb()\nc()\n`\n→var d = '`'\n→var e = 1 /*\nf()\n*/\n→var g = 2\n"},
		"body without braces": {"javascript", "a()\n→if (b())\n  c()\n→for await (d of e)\n  f()\n→g()\n"},
		"go elements":         {"go", "var a = []T{\n\t{1},\n→\t{2},\n}\n"},
		"java":                {"java", "class A {\n  String s = \"\"\"\n  a;\n  b;\n  \"\"\";\n→  @B\n  void f() {\n    if (x) {\n    }\n    else {\n    }\n  }\n}\n"},
		"java escaped opener": {"java", "class A {\n  int a; // \\uu000A /*\n  int b;\n  int c; // */\n}\n"},
		"rust":                {"rust", "fn f<'a>(c: &'a str) { '\"'; }\n→const R: &str = r#\"\";\nfn a() {}\n\"#;\n→/* /* */\nfn b() {}\n*/\nfn c() {}\n→use x;\nuse y;\n"},
		"python":              {"python", "@a\ndef f():\n    '''\n    b()\n    c()\n    '''\n→    if d: \\\n  e()\n    else:\n        g(\nh)\n→        i\n→@j\nclass K: pass\n"},
		"python nested quote": {"python", "a\n→b = f\"{c[\"d\"]}\"\ne\nf\n"},
		"regexp":              {"typescript", "a = /[/`]/\n→b = c / d\n→e = (f) / g\n→h\n"},
		"unclear regexp":      {"typescript", "a\n→if (b) /`/.test(`\nc\nd\n`)\n"},
		"two divisions":       {"typescript", "a\n→f((b + c) / 2, (d + e) / 2)\n→g\n"},
		"regexp below a type": {"typescript", "a\n→let b: (C)\n/`/.test(`\nd\ne\n`)\n"},
		"jsx type arguments":  {"tsx", "a = <B<'>' | C<() => D>> e={f}>\n  it's\n</B>\n→g\n"},
		"type parameters":     {"tsx", "a = <\n  T extends B\n>(c) => c\n→d\n"},
		"template":            {"typescript", "a = `\nb\n${c({\n  d,\n→  e: `}`,\n})}\nf\n`\n→g\n"},
		"operator word":       {"typescript", "a = await\nb\nas\nC\n→d\n"},
		"jsx text":            {"tsx", "a = <p x='`'>\n  it's\n  b\n  {c}<br/>\n</p>\n→d = e < f\n→g = <T,>(h) => h\n→i\n"},
		"unrecognised jsx":    {"tsx", "if (a) <p></p>\nb\nc\n"},
		"json":                {"json", "{\n\"a\": \"{\",\n→\"b\": [\n1,\n→2\n]\n}\n"},
		"toml":                {"toml", "a = 'b\\'\n→# [c]\n[d]\ne = '''\n[f]\n'''\ng = [\n[1],\n→[2],\n]\n→[[h]]\ni = \"\"\"j\"\"\"\"\n[k]\n"},
		"c# members":          {"csharp", "using A;\nusing B;\nusing C;\n→class D : E,\n  F\n{\n→  [G]\n  int H { get; }\n    = 1;\n→  #region I\n  void J() {\n→    if (k) {\n    }\n    else\n      l(m,\n→        n);\n→  }\n→}\n"},
		"c# strings":          {"csharp", "a = @\"\\\"\" ;\nb;\n\";\n→c = $\"{d[\"}\"]:'} {{\";\n→e = $$\"\"\"\n{f;\n{{g(\"\"\"\nh;\n\"\"\")}}\n\"\"\";\n→@if = '\"';\n→i;\n"},
		"c# conditional":      {"csharp", "a;\n#if B\nc;\nd;\n#else\ne;\n#endif\n→f;\n#if G\nif (h) {\n#endif\ni;\nj;\n"},
		"kotlin":              {"kotlin", "package a\n→import b.*\nimport c\n→@D(1)\n@get:E\nprivate\nval f: G<H>\n  get() = \"${i(\"}\")}\"\n→enum class J {\n  K;\n→  fun l() = m to\n    n\n→}\n→val o = \"\"\"\np\n\"\"\"\n"},
		"php":                 {"php", "<?php\n$a = \"{$b[\"c\"]}\n;\";\n→# d;\n#[E]\nfunction f() {\n→  $g = <<<H\n  i;\n  HH;\n  H;\n→  if ($j) {\n  }\n  ELSE {\n  }\n→}\n"},
		"php output":          {"php", "<?php\na();\nb(); // ?>\nc();\nd();\n"},
		"swift":               {"swift", "a()\n→@B\nvar c = #\"\\(\"# {\n  didSet {}\n}\n#if D\ne()\n#endif\n→f = g / h\n→return\ni\n→j = /\"/\nk\nl // \"\n"},
		"ruby blocks":         {"ruby", "class A\n→  def b = 1\n→  def end\n→    c if d\n→    while e do\n→      f.end(if: :do)\n→    end\n→  end\n→end\n→g\n"},
		"ruby literals":       {"ruby", "a = %w[b [\nc\n]]\n→d = \"#{e(?\")}\nf\"\n→g /'/, $', h / 2\n→i(<<~J, <<'K')\nl\n  J\nm\nK\n→n\n"},
		"ruby division":       {"ruby", "a = 1\n→b = a /2\nc\nd # /\ne\n"},
		"elixir":              {"elixir", "def a do\n→  b = ?\"\n→  c(fn\n    d -> ~r/#{e}\"/\n  end, do: :end)\n  ~S\"\"\"\n  #{\n  \"\"\"\n→end\n→f\n"},
		"scala":               {"scala", "object A {\n→  @b\n  def c = s\"${d(\"}\")}\"\n→  e match {\n→    case F\n    if g => '\"'\n  }\n→  val h = <i>\n  j\n  </i>\n}\n"},
		"hcl":                 {"hcl", "a \"b\" {\n→  c = \"${d(\"}\")}$${\"\n→  e = <<-F\n  g = 1\n  F\n→  h = {\n    for i in j : i => i\n    if k\n  }\n→}\n"},
		"stray bracket":       {"go", "a()\n→b(]\nc()\nd()\n"},
	} {
		source := strings.ReplaceAll(c.source, "→", "")
		var marked strings.Builder
		at := 0
		outline.Seams(lang.Named(c.language).Outline, source, func(offset int, seam outline.Seam) {
			if seam.PinsOrder {
				return
			}
			marked.WriteString(source[at:offset] + "→")
			at = offset
		})
		assert.Equal(t, c.source, marked.String()+source[at:], name)
	}
}

func FuzzSeams(f *testing.F) {
	f.Add("tsx", "a = <p x={`${/b/}`}>c</p>\nd /* e */\n")
	f.Add("python", "if a:\n  f'{b}'\n  '''c'''\nd\n")
	f.Add("rust", "fn f<'a>() { r#\"a\"#;\n/* /* */ */ b; }\n")
	f.Add("csharp", "#if A\nb = $@\"{c:d}\";\n#endif\ne = $$\"\"\"{{f}}\"\"\";\n")
	f.Add("kotlin", "@a:B(c)\nenum class D {\n  E;\n  val f = \"${g}\"\n}\n")
	f.Add("php", "<?php\n$a = \"{$b}\";\n$c = <<<D\n${e}\nD;\nf();\n")
	f.Add("swift", "#if A\nb = #/c/#\n#endif\nd = \"\\(e)\" /f/\n")
	f.Add("ruby", "def a(b) = %w[c]\nif d /e/ then f(<<~G, ?h, :i=, $j)\n#{k}\nG\nend\n\"#{l}\"\n")
	f.Add("elixir", "a do\n  ~r/#{b}/\n  fn -> ?c end\n  :d\nend\n")
	f.Add("scala", "@a(b)\ndef c = s\"${d}\" < 'e'\nf\n")
	f.Add("hcl", "a {\n  b = \"${c}\\n\"\n  d = <<E\n${f}\nE\n}\n")
	f.Fuzz(func(t *testing.T, language, source string) {
		rules := lang.Named(language)
		if rules == nil {
			return
		}
		previous := 0
		outline.Seams(rules.Outline, source, func(offset int, seam outline.Seam) {
			if offset <= previous || source[offset-1] != '\n' || seam == (outline.Seam{}) {
				t.Fatalf("seam at %d, after one at %d, is not the start of a later line", offset, previous)
			}
			previous = offset
		})
	})
}
