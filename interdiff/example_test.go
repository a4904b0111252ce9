package interdiff_test

import (
	"context"
	"fmt"
	"log"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/interdiff"
)

func ExampleFile() {
	// Upstream changed a. The author rebased, and amended their own change to c.
	base1, head1 := "a = 1\nb = 2\nc = 3\n", "a = 1\nb = 2\nc = 4\n"
	base2, head2 := "a = 9\nb = 2\nc = 3\n", "a = 9\nb = 2\nc = 5\n"
	pair := interdiff.File("a.py", []byte(base1), []byte(head1), []byte(base2), []byte(head2))
	file, err := siftdiff.Compare(context.Background(), pair, siftdiff.Options{Context: siftdiff.NoContext})
	if err != nil {
		log.Fatal(err)
	}
	for _, row := range file.Hunks[0].Lines {
		fmt.Println(row.Type, row.Text)
	}
	// Output:
	// - c = 4
	// + c = 5
}
