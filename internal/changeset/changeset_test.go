package changeset

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff/internal/engine"
	"github.com/siftdiff/siftdiff/model"
)

func renamedFile(t *testing.T, label model.Label) engine.Result {
	pair := model.Pair{NewPath: "a.txt", Old: []byte("fetch()\n"), New: []byte("load()\n"), Label: label}
	return engine.Compare(t.Context(), pair, engine.Options{})
}

func TestEachWindowHasRepeatsOfItsOwn(t *testing.T) {
	var results []engine.Result
	for range 9 {
		results = append(results, renamedFile(t, ""))
	}
	results[3].Weight = windowBytes
	diff := model.NewDiff(nil)
	for file := range Complete(t.Context(), slices.Values(results)) {
		diff.Count(&file)
	}
	assert.Equal(t, []model.Repeat{{ID: 1, Old: "fetch", New: "load", Count: 4}, {ID: 2, Old: "fetch", New: "load", Count: 5}}, diff.Repeats)
}

func TestFirstFileWaitsOnlyIfAPassCanUseIt(t *testing.T) {
	for label, want := range map[model.Label]int{model.LabelLock: 1, "": 3} {
		compared := 0
		results := func(yield func(engine.Result) bool) {
			for compared < 3 {
				if compared++; !yield(renamedFile(t, label)) {
					return
				}
			}
		}
		for range Complete(t.Context(), results) {
			break
		}
		assert.Equal(t, want, compared, label)
	}
}
