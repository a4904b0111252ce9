package render_test

import (
	"context"
	"log"
	"os"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

func ExampleWrite() {
	pair := siftdiff.Pair{NewPath: "a.py", Old: []byte("a=1\nb = 2\nc = 3\n"), New: []byte("a = 1\nb = 2\nc = 4\n")}
	diff, err := siftdiff.CompareAll(context.Background(), []siftdiff.Pair{pair}, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	if err := render.Write(os.Stdout, render.Numbered, diff, render.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// ## file: 'a.py'
	//
	// @@ -1,3 +1,3 @@
	// __new hunk__
	// 1  a = 1
	// 2  b = 2
	// 3 +c = 4
	// __old hunk__
	//  a=1
	//  b = 2
	// -c = 3
}
