package source_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/source"
)

func ExamplePatch() {
	ctx := context.Background()
	set, err := source.Patch(ctx, strings.NewReader("@@ -7 +7,2 @@\n a\n+b"), source.PatchOptions{Path: "a.go"})
	if err != nil {
		log.Fatal(err)
	}
	defer set.Close()
	for file, err := range siftdiff.Stream(ctx, set.Pairs, siftdiff.Options{}) {
		fmt.Println(file.Path(), file.Ranges, file.Fallback, err)
	}
	// Output: a.go [{8 8}] only the patch is at hand <nil>
}
