package astdiff_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff/astdiff"
)

func ExampleMatch() {
	ctx := context.Background()
	before, err := astdiff.Parse(ctx, "a.py", "pay(user,10)\n")
	if err != nil {
		log.Fatal(err)
	}
	after, err := astdiff.Parse(ctx, "a.py", "pay(\n    user,\n    20,\n    now,\n)\n")
	if err != nil {
		log.Fatal(err)
	}
	changes, err := astdiff.Match(ctx, before, after, astdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for i := range astdiff.Len(after) {
		node, partner := astdiff.Describe(after, i), int(changes.New[i])
		if partner == astdiff.Novel {
			fmt.Printf("line %d: %q is new\n", node.Line, node.Text)
		} else if !astdiff.Equal(before, partner, after, i) {
			fmt.Printf("line %d: %s %s was %s\n", node.Line, node.Kind, node.Text, astdiff.Describe(before, partner).Text)
		}
	}
	// Output:
	// line 3: integer 20 was 10
	// line 3: "," is new
	// line 4: "now" is new
}
