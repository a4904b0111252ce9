package browser_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

// formatterRun has long and short folds, empty cells and wrapped lines between its edits. Its last files are built late.
func formatterRun() (pairs []siftdiff.Pair) {
	random := rand.New(rand.NewPCG(5, 6))
	for f := range 16 {
		var before, after string
		for part := range 12 {
			name := fmt.Sprintf("v%d_%d_%%[1]d", f, part)
			noise, context := 1+random.IntN(40), numbered(name+" = keep()\n", 100, 107)
			before += numbered(name+"=call( %[1]d )\n", 1, noise) + context
			after += numbered(name+" = call(%[1]d)\n", 1, noise) + context
			switch news := numbered(name+" = '"+strings.Repeat("long ", random.IntN(30))+"'\n", 200, 200+random.IntN(6)); part % 3 {
			case 0:
				after += news
			case 1:
				before += news
			}
			before, after = before+context, after+context
		}
		pairs = append(pairs, edited(fmt.Sprintf("src/f%02d.py", f), before, after))
	}
	return pairs
}

// scrollTo goes to a share of the page's height.
func (b *tab) scrollTo(share float64) {
	b.do(fmt.Sprintf(`scrollTo(0, %f * (document.documentElement.scrollHeight - innerHeight))`, share))
}

// keepsPlace checks that, of the lines that could be read and are still shown, the top one has not moved.
func (b *tab) keepsPlace(what string, change func()) {
	b.t.Helper()
	b.do(`document.body.dataset.before = JSON.stringify(readableTops())`)
	change()
	lines := eval[[]struct{ Top, Shift float64 }](b, `Object.entries(JSON.parse(document.body.dataset.before))
		.map(([id, top]) => [document.getElementById(id), top]).filter(([line]) => line.checkVisibility())
		.map(([line, top]) => ({ top, shift: topOf(line) - top }))`)
	// A row that a file's header cuts in half may count as the top one, or not.
	const row, belowHeader = 20, 78
	for _, line := range lines {
		if math.Abs(line.Shift) <= row+1 {
			return
		}
		if line.Top >= belowHeader {
			isAtAnEnd := eval[bool](b, `scrollY === 0 || scrollY + innerHeight >= document.documentElement.scrollHeight - 1`)
			assert.True(b.t, isAtAnEnd, "%s moved the code by %.0f px", what, line.Shift)
			return
		}
	}
}

// showsAgain checks that the lines of an earlier readableTops are back in their places.
func (b *tab) showsAgain(tops map[string]float64) {
	b.t.Helper()
	require.NotEmpty(b.t, tops)
	now := eval[map[string]float64](b, "readableTops()")
	kept := 0
	for id, top := range tops {
		if again, ok := now[id]; ok && math.Abs(again-top) < 2 {
			kept++
		}
	}
	const atTheEdges = 4 // cells that a pixel can cover or uncover
	assert.GreaterOrEqual(b.t, kept, max(len(tops)-atTheEdges, 1), "lines in their places, of %d", len(tops))
}

func (b *tab) switchViewsAtManyPlaces(places int) {
	for i := range places {
		share := (float64(i) + 0.5) / float64(places+1)
		for _, key := range []string{"g", "u", "s"} {
			// The second press starts from a place that the reader chose in the other view.
			for _, scroll := range []func(){func() { b.scrollTo(share) }, func() { b.do("scrollBy(0, 130)") }} {
				scroll()
				b.keepsPlace(fmt.Sprintf("%s at %.2f", key, share), func() { b.keys(key) })
			}
		}
	}
}

func TestKeepingThePlace(t *testing.T) {
	page := pageOf(t, formatterRun()...)
	require.Contains(t, page, "<noscript>")
	inBothBrowsers(t, func(b *tab) {
		b.run("switching views", func() {
			b.open(page, "")
			b.switchViewsAtManyPlaces(5)
		})
		b.run("a screen of noise folds to one row, and comes back", func() {
			b.open(pageOf(b.t, edited("a.py", numbered("a%d=1\n", 1, 300), numbered("a%d = 1\n", 1, 300)), formatterRun()[0]), "")
			b.keys("g")
			b.do(`line("a150=1").scrollIntoView()`)
			tops := eval[map[string]float64](b, "readableTops()")
			b.keys("g")
			b.holds(`uncovered(one(".fold > summary"))`)
			b.keys("g")
			b.showsAgain(tops)
		})
		b.run("a fold under the header of a file that a link led to", func() {
			b.open(page, "")
			b.clickOn(`treeLink("src/f02.py")`)
			b.keepsPlace("g", func() { b.keys("g") })
		})
		b.run("opened folds stay open", func() {
			b.open(page, "")
			b.clickOn(`every(".fold > summary")[1]`)
			b.keys("ggss")
			b.holds(`every(".fold[open]").length === 1 && every(".fold")[1].open`)
		})
		b.run("back, forward and reload", func() {
			b.open(page, "")
			b.clickOn(`treeLink("src/f02.py")`)
			b.do("scrollBy(0, 700)")
			first := eval[map[string]float64](b, "readableTops()")
			b.clickOn(`treeLink("src/f14.py")`)
			b.do("scrollBy(0, 500)")
			second := eval[map[string]float64](b, "readableTops()")
			b.clickOn(`treeLink("src/f05.py")`)
			b.travel(-1)
			b.showsAgain(second)
			b.travel(-1)
			b.showsAgain(first)
			b.travel(-1)
			b.holds(`scrollY === 0`)
			b.travel(2)
			b.showsAgain(second)
			b.reload()
			b.showsAgain(second)
		})
		b.run("a link works twice", func() {
			b.open(page, "")
			for range 2 {
				b.clickOn(`treeLink("src/f13.py")`)
				b.holds(`Math.abs(topOf(file("src/f13.py")) - one("header").offsetHeight) < 2`)
				b.pageDown()
			}
		})
		b.run("closing a file from its sticky header", func() {
			b.open(page, "")
			b.clickOn(`treeLink("src/f03.py")`)
			b.do("scrollBy(0, 1000)")
			b.clickOn(`file("src/f03.py").firstElementChild`)
			b.holds(`!file("src/f03.py").open && uncovered(file("src/f03.py")) && onScreen(file("src/f04.py"))`)
		})
		b.run("the tree marks the file being read", func() {
			const marked = `every("nav [aria-current]").length === 1 && treeLink(%[1]q).matches("[aria-current]") && uncovered(treeLink(%[1]q))`
			b.open(pageOf(b.t, manyFiles(2)[:90]...), "")
			b.do(`file("d2/f80.txt").scrollIntoView()`)
			b.holds(marked, "d2/f80.txt")
			b.keys("nn")
			b.holds(marked, eval[string](b, `one(".current b").textContent`))
			b.clickOn(`treeLink("d2/f89.txt")`) // too short to reach the top
			b.holds(marked, "d2/f89.txt")
		})
	})
}
