package render_test

import (
	"log"
	"os"
	"strings"

	"github.com/siftdiff/siftdiff/model"
	"github.com/siftdiff/siftdiff/render"
)

// This is what siftdiff show does. It needs no C compiler.
func ExampleFormat_CheckStored() {
	const stored = `{"version": 1, "files": [{"old_path": "a.py", "new_path": "a.py", "status": "modified", "significant": true,
		"ranges": [{"start": 1, "end": 1}], "hunks": [{"header": "@@ -1 +1 @@", "old_start": 1, "old_lines": 1, "new_start": 1, "new_lines": 1, "lines": [
			{"type": "-", "old_no": 1, "text": "limit = 10", "significant": true},
			{"type": "+", "new_no": 1, "text": "limit = 99", "significant": true}]}]}]}`
	diff, err := model.ReadDiff(strings.NewReader(stored))
	if err != nil {
		log.Fatal(err)
	}
	if err := render.Patch.CheckStored(diff); err != nil {
		log.Fatal(err)
	}
	if err := render.Write(os.Stdout, render.Patch, diff, render.Options{}); err != nil {
		log.Fatal(err)
	}
	// Output:
	// diff --git a/a.py b/a.py
	// --- a/a.py
	// +++ b/a.py
	// @@ -1 +1 @@
	// -limit = 10
	// +limit = 99
}
