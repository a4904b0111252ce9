package browser_test

import (
	"os"
	"path/filepath"
	"testing"
)

// TestRealPages reads pages of real changes, which SIFTDIFF_PAGES lists as in PATH.
func TestRealPages(t *testing.T) {
	paths := filepath.SplitList(os.Getenv("SIFTDIFF_PAGES"))
	if len(paths) == 0 {
		t.Skip("SIFTDIFF_PAGES names no page")
	}
	inBothBrowsers(t, func(b *tab) {
		for _, path := range paths {
			page, err := os.ReadFile(path)
			b.must(err)
			b.run("switching views in "+filepath.Base(path), func() {
				b.open(string(page), "")
				b.switchViewsAtManyPlaces(24)
			})
			b.run("tree links in "+filepath.Base(path), func() {
				b.open(string(page), "")
				b.jAfterEachTreeLink()
			})
		}
	})
}
