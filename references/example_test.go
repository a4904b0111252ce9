package references_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/references"
	"github.com/siftdiff/siftdiff/source"
)

func ExampleFind() {
	ctx := context.Background()
	set, err := source.Files(ctx, "testdata/example/old", "testdata/example/new", source.Options{})
	if err != nil {
		log.Fatal(err)
	}
	diff, err := siftdiff.CompareAll(ctx, set.Pairs, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := references.Find(ctx, diff, set.Tree); err != nil {
		log.Fatal(err)
	}
	if err := set.Close(); err != nil {
		log.Fatal(err)
	}
	for _, reference := range diff.References {
		for _, use := range reference.Uses {
			fmt.Printf("%s (%s) %s:%d: %s\n", reference.Symbol, reference.Why, use.Path, use.Line, use.Text)
		}
	}
	// Output: charge (signature) shop.py:3: charge("guest", 100)
}
