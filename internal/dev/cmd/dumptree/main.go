// Command dumptree shows how a file is parsed and normalised, for people who write language rules.
//
//	go run ./internal/dev/cmd/dumptree FILE...
package main

import (
	"context"
	"fmt"
	"os"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/internal/lang"
	"github.com/siftdiff/siftdiff/internal/syntax"
	"github.com/siftdiff/siftdiff/linediff"
)

func main() {
	for _, path := range os.Args[1:] {
		if err := dump(path); err != nil {
			fmt.Fprintf(os.Stderr, "dumptree: %s: %v\n", path, err)
			os.Exit(2)
		}
	}
}

func dump(path string) error {
	content, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	name := lang.Detect(path, string(content))
	language := lang.Named(name)
	if language == nil {
		return fmt.Errorf("no rules for language %q", name)
	}
	opts := syntax.Options{Path: path, MaxDepth: siftdiff.Limits{}.WithDefaults().MaxDepth}
	text, err := language.Dump(context.Background(), language.Prepare(linediff.Split(string(content))), opts)
	fmt.Print(text)
	return err
}
