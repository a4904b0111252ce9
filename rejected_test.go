package siftdiff_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
)

// Text that a parser rejects may be valid, so the fallback must not call it an error.
func TestRejectedTextCouldNotBeParsed(t *testing.T) {
	for _, path := range []string{"a.rs", "a.kt", "a.json", "a.yml", "a.css", "Dockerfile"} {
		t.Run(path, func(t *testing.T) {
			file := compare(t, path, "] a\n", "] b\n", siftdiff.Options{})
			if file.FallbackReason == siftdiff.FallbackNotBuilt {
				t.Skip(file.Fallback)
			}
			assert.Equal(t, siftdiff.FallbackParseError, file.FallbackReason)
			assert.Contains(t, file.Fallback, "could not parse")
		})
	}
}
