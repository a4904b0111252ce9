package catalog_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"pgregory.net/rapid"

	"github.com/siftdiff/siftdiff/internal/role/catalog"
)

// Each format has a file with a hole, what first fills the hole, and what then does.
var formats = []struct {
	ext, file, before string
	strings, others   []string
}{
	{
		"json", "{\n  \"n\": 1,\n  @@\n}\n", `"a": "x"`,
		[]string{`"a": "y"`, `"a": "x", "b": "<b>{{n}}</b> < 3"`, `"b": "${name}"`, `"g": {"b": "y"}`, `"l": ["y"]`, `"a": "<a href=\"https://a.example\">y</a>"`},
		[]string{
			`"a": 2`, `"a": {"b": "x"}`, `"a": "x", "b": true`, `"a": "x`, `"__proto__": {"admin": "yes"}`, `"\u005f_proto__": {"admin": "yes"}`,
			`"a": "<script>f()</script>"`, `"a": "\u003cimg src=x onerror=f()"`, `"a": "&lt;SCRIPT>"`, `"a": "[y](java\tscript:f)"`,
			`"a": "\" onfocus=\"f"`, `"a": "{{ a.constructor('f')() }}"`, `"<svg onload=f>": "x"`, `"a": "<a href=\"{url}\">"`,
		},
	},
	{"json", `{"a": "@@ <a href='{url}'>"}`, "x", []string{"y"}, []string{"<a href='{other}'>"}},
	{"arb", `{"a": "{n}", "@a": {@@}}`, `"description": "x"`, []string{`"description": "y"`}, []string{`"placeholders": {"n": {"type": "int"}}`}},
	{
		"php", "<?php\n// Login\nreturn [\n  'j' => 'a' . 'b',\n  @@\n];\n", `'a' => 'x',`,
		[]string{``, `'a' => 'it\'s $5 $x',`, `'a' => "y \$x 5 $",`, "'a' => 'two\nlines', // note", `'g' => array('b' => 'y'),`},
		[]string{
			`'a' => f('x'),`, `'a' => 'x' . 'y',`, `'a' => "$x",`, `'a' => "{$x}",`, `'a' => "${f("x")}",`, "'a' => `ls`,", `'a' => include 'x',`,
			`'a' => 'x\\', f(), '',`, `$k => 'x',`, `"$k" => 'x',`, "// ?> <?php f(); \n", "// a\rf(),", "'a' => <<<E\nx\nE,", `]; f(); return [`, `'a' => ['x'][f()],`,
		},
	},
	{"php", "<?php\n$a = ['c' => '@@'];\nsystem($a['c']);\n", "ls", nil, []string{"rm"}},
	{
		"ts", "import base from './en'\nconst de: Messages = {\n  ...base,\n  f: (n) => `${n} x`,\n  @@\n} as const\nexport default de\n", `a: 'x',`,
		[]string{`a: "y",`, "a: `y $`, 'b-c': 'z'"},
		[]string{"a: `${x}`,", "a: `${f(`x`)}`,", `a: 'x' + y,`, `a: x,`, `[f()]: 'x',`, `get a() { return 'x' },`, `...other,`, `a: /'/, b: f(), c: /'/,`, "a: tag`x`,"},
	},
	{"js", "import a from '@@'\nexport default {}\n", "./a", nil, []string{"./b"}},
	{"js", "export default {\n  a: fetch({url: '@@'}),\n}\n", "/a", nil, []string{"/b"}},
	{"js", "export default { a: 'x' }\n@@", "", []string{"// note"}, []string{"f()", "; location = a"}},
	{
		"yml", "---\nde:\n  n: 1\n  @@\n  z: end\n", "a: x",
		[]string{"a: y # note", `a: "y: \"z\""`, "a: 'it''s'", "a: |\n    two\n\n    !lines", "g:\n    b: '%{n} y'", "l:\n  - y", "a: two\n    lines"},
		[]string{
			"a: !ruby/object:A {}", "a: &x y", "a: *x", "<<: *x", "a:\n    !tag y", "a: true", "a: :symbol", "a:\n    b: x", "a: <%= f %>",
			"a: \"open\n  b: x", "a: 'x' !y", "!tag a: x", "l:\n  - !tag y", "a: <script>", "a: x\n---\nb: y", "a: x\u0085  b: !tag y",
		},
	},
	{
		"po", "msgid \"\"\nmsgstr \"\"\n\"Plural-Forms: nplurals=2; plural=n != 1;\\n\"\n@@\n", "\nmsgid \"a\"\nmsgstr \"x\"",
		[]string{"\"PO-Revision-Date: now\\n\"\n#: a.c:1\nmsgid \"a\"\nmsgid_plural \"b\"\nmsgstr[0] \"\"\n\"y\""},
		[]string{`"Plural-Forms: nplurals=2; plural=f();\n"`, `"Plural-Forms: nplurals=1; plural=0;\n"`, "msgid \"a\"\nmsgstr \"<scr\"\n\"ipt>\"", "f()"},
	},
	{"properties", "# note\n@@\n", "a=x", []string{"a = y \\\n  z\nb: w"}, []string{"a=<scr\\\n  ipt>", "include = other.properties", "a=${f()}"}},
	{"strings", "/* note */\n@@\n", `"a" = "x";`, []string{`"a" = "y %@"; "b" = "z";`}, []string{`"a" = ("x");`, `"a" = "<iframe>";`}},
	{
		"xml", "<?xml version=\"1.0\"?>\n<resources>\n@@\n</resources>\n", `<string name="a">x</string>`,
		[]string{``, `<string name="a"><b>y</b> &amp; <xliff:g id="n">%d</xliff:g></string>`, `<plurals name="p"><item quantity="one">y</item></plurals>`},
		[]string{
			`<bool name="a">true</bool>`, `<item name="a" type="bool">true</item>`, `<string name="a">@string/b</string>`, `<string name="a">&x;</string>`,
			`<!DOCTYPE a [<!ENTITY x SYSTEM "f">]>`, `<string name="a"><![CDATA[<script>]]></string>`, `<string name="a">&lt;img onerror=f></string>`,
			`<xi:include href="f"/>`, `<string name="a" translatable="false">x</string>`, `<string name="a">x`,
		},
	},
	{
		"xml", "<resources>\n<string name=\"z\"/>\n<string name=\"y\">x</string>\n@@\n<bool name=\"b\">true</bool>\n</resources>\n", `<string name="a">x</string>`,
		[]string{``, `<string name="a">y</string><string name="b">&lt;b></string>`},
		[]string{
			`<string name="a"> @string/b</string>`, `<string name="a">&x;</string>`, `<string name="a">javascript:f()</string>`,
			`<string name="a" translatable="false">x</string>`, `<string name="a">x`, `<string name="a">x</string><bool name="c">true</bool>`,
		},
	},
	{
		"resx", "<root><resheader name=\"v\"><value>2</value></resheader>@@</root>", `<data name="a"><value>x</value></data>`,
		[]string{`<data name="a" xml:space="preserve"><value>y</value><comment>z</comment></data>`},
		[]string{`<data name="a" mimetype="application/x-object"><value>x</value></data>`},
	},
	{"xlf", `<xliff><file><body><trans-unit id="1"><source>a</source>@@</trans-unit></body></file></xliff>`, "", []string{`<target state="final">y <x id="N"/></target>`}, []string{"<?f?>"}},
}

func TestOnlyStringsDiffer(t *testing.T) {
	for _, f := range formats {
		fill := func(hole string) string { return strings.Replace(f.file, "@@", hole, 1) }
		fromWindows := func(hole string) string { return "\ufeff" + strings.ReplaceAll(fill(hole), "\n", "\r\n") }
		for _, after := range f.strings {
			assert.True(t, catalog.OnlyStringsDiffer(f.ext, fill(f.before), fill(after)), "%s: %s", f.ext, after)
			assert.True(t, catalog.OnlyStringsDiffer(f.ext, fromWindows(f.before), fromWindows(after)), "%s with CRLF: %s", f.ext, after)
		}
		for _, after := range f.others {
			assert.False(t, catalog.OnlyStringsDiffer(f.ext, fill(f.before), fill(after)), "%s: %s", f.ext, after)
		}
	}
}

func TestOnlyStrings(t *testing.T) {
	assert.True(t, catalog.OnlyStrings("php", "<?php return ['a' => 'x'];"))
	assert.False(t, catalog.OnlyStrings("php", "<?php f(); return ['a' => 'x'];"))
	assert.False(t, catalog.OnlyStrings("js", "import './a'\nexport default {}"))
	assert.False(t, catalog.OnlyStrings("json", `{"a": "<script>"}`))
	assert.False(t, catalog.OnlyStrings("json", strings.Repeat("[", 1e6)))
	assert.False(t, catalog.OnlyStrings("toml", `a = "x"`), "a format without a reader")
}

func TestDamagedFilesAreReadWithoutPanic(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		f := rapid.SampledFrom(formats).Draw(t, "format")
		text := strings.Replace(f.file, "@@", rapid.SampledFrom(f.others).Draw(t, "hole"), 1)
		for range 20 {
			from := rapid.IntRange(0, len(text)).Draw(t, "from")
			damaged := text[:from] + text[rapid.IntRange(from, len(text)).Draw(t, "to"):]
			if catalog.OnlyStrings(f.ext, damaged) {
				assert.True(t, catalog.OnlyStringsDiffer(f.ext, damaged, damaged))
			}
		}
	})
}
