// Command consumer uses siftdiff as a library: it prints the JSON diff of two directories.
package main

import (
	"context"
	"log"
	"os"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
	"github.com/siftdiff/siftdiff/source"
)

func main() {
	ctx := context.Background()
	set, err := source.Files(ctx, os.Args[1], os.Args[2], source.Options{})
	if err != nil {
		log.Fatal(err)
	}
	defer set.Close()
	diff, err := siftdiff.CompareAll(ctx, set.Pairs, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := render.Write(os.Stdout, render.JSON, diff, render.Options{}); err != nil {
		log.Fatal(err)
	}
}
