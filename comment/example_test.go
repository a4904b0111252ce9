package comment_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/comment"
)

func ExamplePlacer_Place() {
	pair := siftdiff.Pair{NewPath: "a.py", Old: []byte("check()\npay()\n"), New: []byte("pay()\n")}
	diff, err := siftdiff.CompareAll(context.Background(), []siftdiff.Pair{pair}, siftdiff.Options{})
	if err != nil {
		log.Fatal(err)
	}
	placer, err := comment.NewPlacer(diff, comment.Bitbucket)
	if err != nil {
		log.Fatal(err)
	}
	placement := placer.Place(comment.Remark{Path: "a.py", Old: true, Start: 1, Body: "The check is gone."})
	fmt.Println(placement.Endpoint, string(placement.Request))
	// Output: pullrequests/{number}/comments {"content":{"raw":"The check is gone."},"inline":{"path":"a.py","from":1}}
}
