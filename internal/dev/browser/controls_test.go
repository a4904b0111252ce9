package browser_test

import (
	"io"
	"net/http"
	"net/http/httptest"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/siftdiff/siftdiff"
)

func TestControls(t *testing.T) {
	const (
		shownFiles = `every(".file, nav a").filter((e) => e.checkVisibility()).length === 2 * %d`
		noMatch    = `document.body.innerText.includes("No file matches")`
		background = `getComputedStyle(document.body).backgroundColor`
	)
	page := pageOf(t, sample()...)
	inBothBrowsers(t, func(b *tab) {
		b.run("Escape ends the filter", func() {
			b.open(page, "")
			for _, keys := range []string{"/long", "/long" + enter} {
				b.keys(keys)
				b.holds(shownFiles+" && !"+noMatch, 1)
				b.keys(escape)
				b.holds(shownFiles+` && one("#filter").value === "" && document.activeElement !== one("#filter")`, 4)
			}
		})
		b.run("a filter without matches says so, and loses no place", func() {
			b.open(page, "")
			b.do("scrollTo(0, 2000)")
			tops := eval[map[string]float64](b, "readableTops()")
			b.keys("/nothing")
			b.holds(`one("#filter").value === "nothing"`)
			b.holds(shownFiles+" && "+noMatch, 0)
			b.keys(escape)
			b.holds(shownFiles+" && !"+noMatch, 4)
			b.showsAgain(tops)
		})
		b.run("a symbol leads to its decorator", func() {
			b.open(pageOf(b.t, edited("a.py",
				"@cache(1)\ndef first():\n    return 0\n\ndef later():\n    return 1\n",
				"@cache(2)\ndef first():\n    return 0\n\ndef later():\n    return 3\n")), "")
			b.click(".symbol")
			b.holds(`one(":target") === line("@cache(2)") && onScreen(one(":target"))`)
		})
		b.run("the theme outlasts a reload", func() {
			b.open(page, "")
			first := eval[string](b, background)
			b.click("#theme")
			second := eval[string](b, background)
			assert.NotEqual(b.t, first, second)
			b.reload()
			assert.Equal(b.t, second, eval[string](b, background))
			b.keys("t")
			b.reload()
			assert.Equal(b.t, first, eval[string](b, background))
		})
		b.run("the page works where storage is refused", func() {
			server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
				w.Header().Set("Content-Security-Policy", "sandbox allow-scripts")
				_, _ = io.WriteString(w, page)
			}))
			defer server.Close()
			b.visit(server.URL + "/")
			b.holds(`(() => { try { return !localStorage } catch { return true } })()`)
			first := eval[string](b, background)
			b.keys("t")
			assert.NotEqual(b.t, first, eval[string](b, background))
			b.clickOn(`treeLink("to.py")`)
			b.holds(`onScreen(file("to.py"))`)
		})
		b.run("a very long change keeps its rows apart", func() {
			b.open(pageOf(b.t, siftdiff.Pair{NewPath: "long", Old: []byte("a\n"), New: []byte(numbered("%d\n", 1, 10100))}), "")
			b.holds(`box("10100").top >= box("10099").bottom - 1`)
		})
	})
}

func TestNarrowWindow(t *testing.T) {
	b, page := inChromium(t), pageOf(t, sample()...)
	b.must(b.driver.(*chromium).resize(400, 800))
	b.run("the toolbar wraps", func() {
		b.open(page, "")
		b.holds(`every("header button").every((button) => uncovered(button) && button.getBoundingClientRect().right <= innerWidth)`)
		b.holds(`document.documentElement.scrollWidth <= innerWidth`)
		b.clickOn(`treeLink("text/long.txt")`)
		b.pageDown()
		b.holds(`uncovered(file("text/long.txt").querySelector("b"))`)
	})
	b.run("a link to an old line of context is highlighted", func() {
		b.open(page, "")
		b.open(page, eval[string](b, `"#" + line("q = 0", ".old").id`))
		b.holds(`uncovered(line("q = 0", ".new")) && getComputedStyle(line("q = 0", ".new")).outlineStyle === "solid"`)
	})
}
