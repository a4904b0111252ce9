package siftdiff_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff"
)

func ExampleCompare() {
	pair := siftdiff.Pair{NewPath: "a.py", Old: []byte("a=1\nb = 2\nc = 3\n"), New: []byte("a = 1\nb = 2\nc = 4\n")}
	file, err := siftdiff.Compare(context.Background(), pair, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(file.Language, file.Ranges)
	// Output: python [{3 3}]
}
