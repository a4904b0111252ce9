package bot_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/bot"
	"github.com/siftdiff/siftdiff/render"
)

func ExampleReview() {
	ctx := context.Background()
	diff, err := siftdiff.CompareAll(ctx, []siftdiff.Pair{
		{NewPath: "pay.py", Old: []byte("fee=1\nlimit = 10\n"), New: []byte("fee = 1\nlimit = 99\n")},
		{NewPath: "logo.png", Old: []byte("\x00old"), New: []byte("\x00new")},
	}, render.Prompt.Prepare(siftdiff.Options{}))
	if err != nil {
		log.Fatal(err)
	}
	// bot.Command("llm", os.Stderr) would ask a program.
	model := func(context.Context, string) (string, error) {
		return `[{"path": "pay.py", "start": 1, "body": "Name the unit."}, {"path": "pay.py", "start": 2, "body": "Why so high?"}]`, nil
	}
	result, err := bot.Review(ctx, diff, model, bot.Options{})
	if err != nil {
		log.Fatal(err)
	}
	for _, remark := range result.Remarks() { // for host.PostRequest
		fmt.Printf("%s:%d: %s\n", remark.Path, remark.Start, remark.Body)
	}
	fmt.Println("not reviewed:", result.Unreviewed)
	// Output:
	// pay.py:2: Why so high?
	// not reviewed: [logo.png: it is binary]
}
