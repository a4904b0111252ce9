package browser_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
)

const function = "def moved(x):\n    y = load(x, 1)\n    return store(y, x)\n"

func sample() []siftdiff.Pair {
	return []siftdiff.Pair{
		{NewPath: "src/a.py", Old: []byte("a=1\nb = 2\nc = 3\ne = 5\n"), New: []byte("a = 1\nb = 2\nc = 4\ne = 6\n")},
		{NewPath: "src/from.py", Old: []byte(function + "z = 0\n"), New: []byte("z = 0\n")},
		{NewPath: "text/long.txt", Status: siftdiff.StatusAdded, New: []byte(strings.Repeat("filler\n", 200))},
		{NewPath: "to.py", Old: []byte("q = 0\n"), New: []byte("q = 0\n" + function)},
	}
}

func manyFiles(changes int) (pairs []siftdiff.Pair) {
	for i := range 1000 {
		body := strings.Repeat("call(x, y)\nkeep(z)\nkeep(w)\n", changes)
		pairs = append(pairs, siftdiff.Pair{NewPath: fmt.Sprintf("d%d/f%d.txt", i/30, i), Old: []byte(body), New: []byte(strings.ReplaceAll(body, "y", fmt.Sprint(i)))})
	}
	return pairs
}

func TestPage(t *testing.T) {
	b, page := inChromium(t), pageOf(t, sample()...)
	b.run("noise unfolds", func() {
		b.open(page, "")
		b.holds(`!line("a=1").checkVisibility() && one(".fold summary").innerText === "2 lines: formatting"`)
		b.click(".fold summary")
		b.holds(`line("a=1").checkVisibility()`)
		b.keys("uu")
		b.holds(`!line("a=1").checkVisibility()`)
		b.click("#unfold")
		b.holds(`line("a=1").checkVisibility()`)
	})
	b.run("git shows noise as a change", func() {
		const alike = `getComputedStyle(line("a=1")).backgroundColor === getComputedStyle(line("c = 3")).backgroundColor`
		b.open(page, "")
		b.holds(`!(` + alike + `) && one(".file summary").innerText.includes("+2 -2")`)
		b.click("#git")
		b.holds(`line("a=1").checkVisibility() && ` + alike + ` && one(".file summary").innerText.includes("+3 -3")`)
		b.keys("g")
		b.holds(`!line("a=1").checkVisibility()`)
	})
	b.run("split and unified", func() {
		const split = `box("c = 3").top === box("c = 4").top && box("c = 3").right <= box("c = 4").left`
		b.open(page, "")
		b.holds(split)
		b.click("#unified")
		b.holds(`box("c = 3").top < box("e = 5").top && box("e = 5").top < box("c = 4").top && box("c = 3").left === box("c = 4").left`)
		b.holds(`one(".file").innerText.split("b = 2").length === 2`)
		b.keys("s")
		b.holds(split)
	})
	b.run("a linked line stays highlighted in either layout", func() {
		b.open(page, "")
		b.clickOn(`line("c = 4").firstElementChild`)
		for range 2 {
			b.keys("s")
			b.holds(`one(":target") === line("c = 4")`)
		}
	})
	b.run("links", func() {
		b.open(page, "")
		b.holds(`[...document.links].every((a) => every(a.hash).length === 1)`)
		b.click(".fold.significant summary")
		b.click(".move.old")
		b.holds(`onScreen(one(":target")) && one(":target").matches(".file:last-child .new.moved")`)
		b.click("nav a")
		b.holds(`onScreen(line("c = 4"))`)
		b.click(".symbol")
		b.holds(`one(":target") === line("c = 4")`)
	})
	b.run("a link opens a fold", func() {
		b.open(page, eval[string](b, `line("a = 1").querySelector("a").hash`))
		b.holds(`onScreen(line("a = 1"))`)
	})
	b.run("a move opens by click and by key", func() {
		const moved = `line("    y = load(x, 1)").checkVisibility()`
		b.open(page, "")
		b.holds(`!` + moved + ` && one("#summary").innerText.includes("Folded, 6 significant lines: moved")`)
		b.keys("jjo")
		b.holds(moved)
		b.keys("o")
		b.holds(`!` + moved)
		b.click(".fold.significant summary")
		b.holds(moved)
	})
	b.run("a repeat shows its first place", func() {
		b.open(pageOf(b.t, siftdiff.Pair{
			NewPath: "a.py", Old: []byte("a = load(1)\nb = load(2)\nc = load(3)\nd = load(4)\n"), New: []byte("a = get(1)\nb = get(2)\nc = get(3)\nd = get(4)\n"),
		}), "")
		b.holds(`line("a = get(1)").checkVisibility() && !line("d = get(4)").checkVisibility() && box("a = get(1)").top === box("a = load(1)").top`)
		b.keys("g")
		b.holds(`line("d = get(4)").checkVisibility() && !one(".repeat").checkVisibility()`)
	})
	b.run("keys", func() {
		const at = `onScreen(one(".current")) && one(".current").textContent.includes(%q)`
		b.open(page, "")
		for _, step := range [][2]string{{"j", "c = 4"}, {"j", "def moved"}, {"k", "c = 4"}, {"nn", "text/long.txt"}, {"n", "to.py"}, {"pp", "src/from.py"}} {
			b.keys(step[0])
			b.holds(at, step[1])
		}
		b.keys("/long")
		b.holds(`every(".file, nav a").filter((e) => e.checkVisibility()).length === 2 && !document.body.className`)
	})
	b.run("content stays text, even without the policy", func() {
		const markup = `"'></code></b></summary></script><img src=x onerror=window.ran=1><script>window.ran=1</script><!--`
		hostile := pageOf(b.t,
			siftdiff.Pair{
				OldPath: markup, NewPath: markup + "/" + markup + ".json", Status: siftdiff.StatusRenamed, Old: []byte("a\n"), New: []byte(markup + "\n\u202eb\n"),
				Annotations: siftdiff.Annotations{Notes: []siftdiff.Note{{Message: markup}}},
			},
			siftdiff.Pair{NewPath: "symbol.json", Old: fmt.Appendf(nil, "{%q: 1}", markup), New: fmt.Appendf(nil, "{%q: 2}", markup)},
			siftdiff.Pair{NewPath: markup + "1.py", Old: []byte(function)}, siftdiff.Pair{NewPath: markup + "2.py", New: []byte(function)},
		)
		require.Contains(b.t, hostile, "Content-Security-Policy")
		b.open(strings.Replace(hostile, "Content-Security-Policy", "X", 1), "")
		b.holds(`!window.ran && document.images.length === 0 && document.scripts.length === 1 && every(".file").length === 4`)
		b.holds(`line(%q).checkVisibility() && line("<U+202E>b").checkVisibility()`, markup)
	})
	b.run("a thousand files are built as needed", func() {
		b.open(pageOf(b.t, manyFiles(2)...), "")
		b.click(`nav details:last-child a:last-child`)
		b.holds(`onScreen(one(":target")) && one(":target b").textContent === "d9/f299.txt"`)
		b.keys("s")
		b.holds(`Math.abs(one(":target").getBoundingClientRect().top) < innerHeight`)
		b.holds(`every("noscript").length > 400`)
		b.visit(b.url + eval[string](b, `"#" + one(".file:last-child").id + "R4"`))
		b.holds(`one(":target") === every(".change .new").at(-1) && onScreen(one(":target"))`)
		b.keys("k")
		b.holds(`onScreen(one(".current")) && /call\(x, 99\d/.test(one(".current").textContent)`)
		b.do(`every("noscript")[100].parentElement.scrollIntoView()`)
		b.holds(`every(".lines").filter(onScreen).every((e) => e.querySelector("p"))`)
	})
}

// BenchmarkThousandFiles reports how long the page takes to open, and to answer a key.
func BenchmarkThousandFiles(b *testing.B) {
	tab, page := inChromium(b), pageOf(b, manyFiles(10)...)
	timed := func(unit string, step func()) {
		start := time.Now()
		step()
		eval[int](tab, "scrollY | 0") // waits for the page to settle
		b.ReportMetric(float64(time.Since(start).Milliseconds()), unit)
	}
	for b.Loop() {
		timed("ms/open", func() { tab.open(page, "") })
		for _, key := range []string{"j", "s", "g"} {
			timed("ms/"+key, func() { tab.keys(key) })
		}
	}
}
