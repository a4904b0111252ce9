package model_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/siftdiff/siftdiff/model"
)

func ExampleReadDiff() {
	const stored = `{"version": 1, "files": [{"new_path": "pay.py", "significant": true, "ranges": [{"start": 3, "end": 4}]}]}`
	diff, err := model.ReadDiff(strings.NewReader(stored))
	if err != nil {
		log.Fatal(err)
	}
	for _, file := range diff.Files {
		fmt.Println(file.Path(), file.Significant, file.Ranges)
	}
	// Output: pay.py true [{3 4}]
}
