package siftdiff_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
)

func TestSymbolsOfKotlinSwiftScalaAndElixir(t *testing.T) {
	for _, c := range []struct{ path, source, want string }{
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

// Kotlin's scanner would abort the process.
func TestNestedKotlinTemplatesFallBack(t *testing.T) {
	nested := func(core string) string {
		return "val a = " + strings.Repeat(`"${`, 1100) + core + strings.Repeat(`}"`, 1100) + "\n"
	}
	file := compare(t, "a.kt", nested("1"), nested("2"), siftdiff.Options{})
	assert.Contains(t, file.Fallback, "too many string templates")
	assert.Equal(t, []siftdiff.Range{{Start: 1, End: 1}}, file.Ranges)
}
