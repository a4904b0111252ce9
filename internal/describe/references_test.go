package describe_test

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/internal/describe"
	"github.com/siftdiff/siftdiff/model"
)

func TestCauseSaysWhereADeclarationWent(t *testing.T) {
	for want, to := range map[string]model.SymbolLink{
		"renamed to g": {Path: "a.py", Name: "g"}, "moved to b.py": {Path: "b.py", Name: "f"},
		"now g in b.py": {Path: "b.py", Name: "g"}, "its file was renamed": {Path: "a.py", Name: "f"},
	} {
		assert.Equal(t, want, describe.Cause(&model.Reference{Symbol: "f", Path: "a.py", Why: model.ReferenceRenamed, To: &to}))
	}
}

func TestAClippedUseKeepsTheName(t *testing.T) {
	for before := range 200 {
		for _, after := range []int{0, 30, 200} {
			text := "forget(" + strings.Repeat("é", before) + " get(x) " + strings.Repeat("é", after)
			clipped := describe.AroundName(text, "Cache.get")
			assert.Contains(t, clipped, " get(x) ")
			assert.Contains(t, text, strings.Trim(clipped, "…"))
			assert.True(t, utf8.ValidString(clipped) && len(clipped) <= describe.MaxCodeBytes+7, clipped)
		}
	}
}
