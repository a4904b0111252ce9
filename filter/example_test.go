package filter_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/filter"
)

func ExampleApply() {
	pair := siftdiff.Pair{NewPath: "a.py", Old: []byte("a=1\nb = 2\nc = 3\n"), New: []byte("a = 1\nb = 2\nc = 4\n")}
	diff, err := siftdiff.CompareAll(context.Background(), []siftdiff.Pair{pair}, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := filter.Apply(diff, []filter.Suggestion{
		{Path: "a.py", Start: 1, Body: "Nice spacing."},
		{Path: "a.py", Start: 3, Body: "Why 4?"},
	}, filter.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, kept := range result.Kept {
		fmt.Println("kept:", kept.Suggestion.Body)
	}
	for _, dropped := range result.Dropped {
		fmt.Printf("dropped as %s: %s\n", dropped.Reason, dropped.Suggestion.Body)
	}
	// Output:
	// kept: Why 4?
	// dropped as noise: Nice spacing.
}
