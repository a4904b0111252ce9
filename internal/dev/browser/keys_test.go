package browser_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
)

// stopsIn lists the significant changes that show in an element.
const stopsIn = `[...%s.querySelectorAll(".fold.significant, .change:has(> p:not(.noise))")].filter((stop) => stop.checkVisibility())`

// jAfterEachTreeLink checks that j leads to the first change of the file that was clicked.
func (b *tab) jAfterEachTreeLink() {
	for _, id := range eval[[]string](b, `every(".file[open]:has(.counts.ast-only)").map((file) => file.id)`) {
		b.click(fmt.Sprintf(`nav a[href="#%s"]`, id))
		b.keys("j")
		b.holds(stopsIn+`[0].contains(one(".current")) && onScreen(one(".current"))`, `one("#`+id+`")`)
	}
}

// stepAfterPaging checks that j leads to the first change that starts below the file's header, and k to the one before.
func (b *tab) stepAfterPaging(places int) {
	for i := range places {
		for offset, key := range []string{"j", "k"} {
			b.scrollTo(float64(i) / float64(places+1))
			b.keys("j")
			b.pageDown()
			b.pageDown()
			if i%2 == 1 {
				// Rows without code stand where the eye is.
				b.do(`scrollBy(0, (every(".fold:not([open])").map(topOf).find((top) => top > 0) ?? 160) - 160)`)
			}
			isAhead := `(stop) => topOf(stop) >= Math.max(one("header").offsetHeight, stop.closest(".file").firstElementChild.getBoundingClientRect().bottom) - 1`
			b.do(fmt.Sprintf(`document.body.dataset.ahead = (`+stopsIn+`.find(%s)?.querySelector("p").id)`, "document", isAhead))
			b.keys(key)
			b.holds(`((stops) => stops[stops.findIndex((stop) => stop.querySelector("p").id === document.body.dataset.ahead) - %d])(`+stopsIn+
				`).contains(one(".current")) && onScreen(one(".current"))`, offset, "document")
		}
	}
}

func TestStepping(t *testing.T) {
	page := pageOf(t, formatterRun()...)
	closed := pageOf(t, edited("a.py", "a = 1\n", "a = 2\n"), edited("yarn.lock", "b 1\n", "b 2\n"), edited("z.py", "z = 1\n", "z = 2\n"))
	inBothBrowsers(t, func(b *tab) {
		b.run("from a tree link", func() {
			// The last two files are built late.
			filler := edited("filler", "", strings.Repeat("x\n", 3001))
			b.open(pageOf(b.t, slices.Concat(manyFiles(2)[:2], formatterRun()[:1], []siftdiff.Pair{filler}, manyFiles(2)[2:4])...), "")
			b.jAfterEachTreeLink()
		})
		b.run("after paging", func() {
			b.open(page, "")
			b.stepAfterPaging(4)
		})
		b.run("to files after paging", func() {
			b.open(page, "")
			for key, want := range map[string]string{"n": "src/f06.py", "p": "src/f05.py"} {
				b.clickOn(`treeLink("src/f05.py")`)
				b.pageDown()
				b.keys(key)
				assert.Equal(b.t, want, eval[string](b, `one(".current b").textContent`))
			}
		})
		for _, keys := range []string{"jj", "nn", "jjjk"} {
			b.run("onto a closed file by "+keys, func() {
				b.open(closed, "")
				b.click("#split") // Enter must not press it again.
				b.keys(keys)
				b.holds(`one(".current") === file("yarn.lock") && !file("yarn.lock").open`)
				b.keys(enter)
				b.holds(`line("b 2").checkVisibility()`)
				b.keys("j")
				b.holds(`one(".current").contains(line("b 2"))`)
			})
		}
	})
}
