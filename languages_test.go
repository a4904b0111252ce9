package siftdiff_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
)

func TestSymbolNames(t *testing.T) {
	for _, c := range []struct{ path, source, want string }{
		{"a.json", `{"scripts": {"test": "OLD"}}`, "field scripts.test"},
		{"a.json", `{"a": {"b": {"c": "OLD"}}}`, "section a.b"},
		{"a.yaml", "jobs:\n  'test':\n    steps:\n      - run: OLD\n", "section jobs.test.steps"},
		{"a.toml", "[tool.x]\nname = 'OLD'\n", "field tool.x.name"},
		{"Dockerfile", "FROM a\nFROM b AS build\nRUN OLD\n", "stage build"},
		{"a.tf", "resource \"a\" \"b\" {\n  c = OLD\n}\n", "field resource.a.b.c"},
		{"a.proto", "message M { OLD a = 1; }", "field M.a"},
		{"a.proto", "service S { rpc F(OLD) returns (B); }", "method S.F"},
		{"a.sql", "CREATE TABLE IF NOT EXISTS s.t (OLD int);", "table s.t"},
		{"a.kt", "class A {\n  fun <T> B.f() = OLD\n}\n", "method A.f"},
		{"a.kt", "object A {\n  const val B = OLD\n}\n", "constant A.B"},
		{"a.kt", "class A {\n  val b: Int\n    get() = OLD\n}\n", "field A.b"},
		{"a.kt", "interface A : OLD\n", "interface A"},
		{"a.swift", "extension A {\n  func f() { OLD() }\n}\n", "method A.f"},
		{"a.swift", "struct A {\n  init() { OLD() }\n}\n", "constructor A.init"},
		{"a.swift", "class A {\n  let b = OLD\n}\n", "field A.b"},
		{"a.scala", "object A {\n  def f = OLD\n}\n", "method A.f"},
		{"a.scala", "trait A:\n  val b = OLD\n", "field A.b"},
		{"a.ex", "defmodule A.B do\n  def f(x) when x > 1, do: OLD\nend\n", "function A.B.f"},
		{"a.exs", "test \"adds up\" do\n  OLD\nend\n", "test adds up"},
	} {
		var got []string
		for _, symbol := range compare(t, c.path, c.source, strings.Replace(c.source, "OLD", "NEW", 1), siftdiff.Options{}).Symbols {
			got = append(got, symbol.Kind+" "+symbol.Name)
		}
		assert.Equal(t, []string{c.want}, got, c.source)
	}
}

func TestDeepNestingFallsBack(t *testing.T) {
	for _, c := range []struct{ path, start, opener, closer string }{
		{"a.json", "", "[", "]"},
		{"a.yaml", "", "- ", ""},
		{"a.yaml", "", "[", "]"},
		{"a.toml", "a = ", "[", "]"},
		{"a.tf", "a = ", `["${`, `}"]`},
		{"a.proto", "option a = ", "{", "}"},
		{"a.sql", "SELECT a FROM t WHERE ", "(", ")"}, // A result column would be one token.
	} {
		nested := func(core string) string {
			return c.start + strings.Repeat(c.opener, 3000) + core + strings.Repeat(c.closer, 3000) + "\n"
		}
		file := compare(t, c.path, nested("1"), nested("2"), siftdiff.Options{})
		assert.True(t, file.Significant, c.path)
		assert.NotEmpty(t, file.Fallback, c.path)
	}
}

// Kotlin's scanner would abort the process.
func TestNestedKotlinTemplatesFallBack(t *testing.T) {
	nested := func(core string) string {
		return "val a = " + strings.Repeat(`"${`, 1100) + core + strings.Repeat(`}"`, 1100) + "\n"
	}
	file := compare(t, "a.kt", nested("1"), nested("2"), siftdiff.Options{})
	assert.Contains(t, file.Fallback, "too many string templates")
	assert.Equal(t, []siftdiff.Range{{Start: 1, End: 1}}, file.Ranges)
}

func TestAddedDataFileHasNoFallback(t *testing.T) {
	assert.Empty(t, compare(t, "a.json", "", "{}\n", siftdiff.Options{}).Fallback)
}

func BenchmarkLockFile(b *testing.B) {
	var lock strings.Builder
	lock.WriteString("{\n  \"packages\": {\n")
	for i := range 20000 {
		fmt.Fprintf(&lock, "    \"node_modules/p%d\": {\n      \"version\": \"1.0.%d\",\n      \"dev\": true\n    },\n", i, i)
	}
	before := lock.String() + "    \"\": {}\n  }\n}\n"
	opts := siftdiff.Options{Limits: siftdiff.Limits{MaxParseTokens: 1_000_000}}
	for name, after := range map[string]string{
		"one-change": strings.Replace(before, "1.0.777", "2.0.0", 1),
		"reindented": strings.ReplaceAll(before, "  ", "\t"),
	} {
		b.Run(name, func(b *testing.B) {
			b.SetBytes(int64(len(before)))
			for b.Loop() {
				assert.Empty(b, compare(b, "package-lock.json", before, after, opts).Fallback)
			}
		})
	}
}
