package prompt_test

import (
	"context"
	"fmt"
	"log"
	"strings"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/prompt"
)

func ExampleFit() {
	diff, err := siftdiff.CompareAll(context.Background(), []siftdiff.Pair{
		{NewPath: "data.txt", Status: siftdiff.StatusAdded, New: []byte(strings.Repeat("many words ", 500))},
		{NewPath: "pay.py", Old: []byte("limit = 10\n"), New: []byte("limit = 20\n")},
	}, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fitted, err := prompt.Fit(diff, prompt.Options{MaxTokens: 200})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("shown:", fitted.Paths)
	for _, omission := range fitted.Omitted {
		fmt.Println("left out:", omission.Path)
	}
	// Output:
	// shown: [pay.py]
	// left out: data.txt
}
