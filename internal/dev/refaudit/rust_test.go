package refaudit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRustErrorBelongsToItsOwnImplementation(t *testing.T) {
	const text = "impl T for A { fn get(a: u8) {} } impl T for B { fn getRenamed(b: u8) { fn get() {} } } impl T for C { fn get(c: u8) {} }"
	nameIn := func(part string) int {
		start := strings.Index(text, part)
		return rustNameIn(text, rustSpan{Start: start, End: start + len(part)}, "get", true)
	}
	assert.Equal(t, strings.Index(text, "get(a"), nameIn("fn get(a: u8) {}"))
	assert.Equal(t, strings.Index(text, "get(c"), nameIn("c: u8"))
	assert.Equal(t, -1, nameIn("fn getRenamed(b: u8) { fn get() {} }"))
	assert.Equal(t, -1, nameIn("b: u8"))
}
