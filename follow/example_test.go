package follow_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/follow"
)

func ExampleThrough() {
	push := []siftdiff.Pair{{NewPath: "a.py", Old: []byte("pay(10)\n"), New: []byte("check()\npay( 10 )\n")}}
	results, err := follow.Through(context.Background(), push, []follow.Comment{{Path: "a.py", Start: 1}}, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(results[0].Status, results[0].Start, results[0].Reformatted)
	// Output: moved 2 true
}
