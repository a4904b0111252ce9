// Package browser_test drives the HTML view in headless Chromium. It is a module of its own,
// so that users of the library do not inherit chromedp.
package browser_test

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

// A tab has a page open, and records what the page must not do.
type tab struct {
	t   testing.TB
	ctx context.Context
	url string

	mu        sync.Mutex
	incidents []string
}

func newTab(t testing.TB) *tab {
	path, err := exec.LookPath("chromium")
	if err != nil && os.Getenv("SIFTDIFF_REQUIRE_CHROMIUM") == "" {
		t.Skip("chromium is not on PATH")
	}
	require.NoError(t, err)
	ctx, cancel := context.WithTimeout(context.Background(), 3*time.Minute)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewExecAllocator(ctx, append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.WindowSize(1400, 900),
		chromedp.DisableGPU, chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	b := &tab{t: t, ctx: ctx}
	require.NoError(t, chromedp.Listen(ctx, func(event any) {
		b.mu.Lock()
		defer b.mu.Unlock()
		switch event := event.(type) {
		case *network.EventRequestWillBeSent:
			b.incidents = append(b.incidents, "request "+event.Request.URL)
		case *runtime.EventExceptionThrown:
			b.incidents = append(b.incidents, fmt.Sprint("exception ", event.ExceptionDetails))
		}
	}))
	return b
}

func pageOf(t testing.TB, pairs ...siftdiff.Pair) string {
	diff, err := siftdiff.CompareAll(t.Context(), pairs, render.HTML.Prepare(siftdiff.Options{}))
	require.NoError(t, err)
	var page strings.Builder
	require.NoError(t, render.Write(&page, render.HTML, diff, render.Options{}))
	return page.String()
}

func (b *tab) open(page, fragment string) {
	path := filepath.Join(b.t.TempDir(), "diff.html")
	require.NoError(b.t, os.WriteFile(path, []byte(page), 0o600))
	b.mu.Lock()
	b.url, b.incidents = "file://"+path, nil
	b.mu.Unlock()
	b.do(chromedp.Navigate(b.url + fragment))
}

func (b *tab) do(step chromedp.Action[chromedp.Void]) { require.NoError(b.t, chromedp.Do(b.ctx, step)) }

func (b *tab) click(selector string) { b.do(chromedp.Click(chromedp.CSS(selector))) }

func (b *tab) keys(keys string) { b.do(chromedp.KeyEvent(keys)) }

// eval lets two frames pass first, so that the page has settled.
func eval[T any](b *tab, expression string) T {
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](`(async () => {
		for (let i = 0; i < 2; i++) await new Promise(requestAnimationFrame);
		const line = (text) => [...document.querySelectorAll("main p")].find((p) => p.querySelector("code").textContent === text);
		const box = (text) => line(text).getBoundingClientRect();
		const onScreen = (e) => e.checkVisibility() && e.getBoundingClientRect().top >= 0 && e.getBoundingClientRect().top < innerHeight;
		return `+expression+`})()`, chromedp.EvalAwaitPromise))
	require.NoError(b.t, err, expression)
	return value
}

func (b *tab) holds(condition string) {
	b.t.Helper()
	assert.True(b.t, eval[bool](b, condition), condition)
}

func (b *tab) loadedOnlyItself() {
	b.mu.Lock()
	defer b.mu.Unlock()
	assert.Equal(b.t, []string{"request " + b.url}, b.incidents)
}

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
	b, page := newTab(t), pageOf(t, sample()...)
	run := func(name string, test func()) {
		t.Run(name, func(t *testing.T) {
			b.t = t
			test()
			b.loadedOnlyItself()
		})
	}
	run("noise unfolds", func() {
		b.open(page, "")
		b.holds(`!line("a=1").checkVisibility() && document.querySelector(".fold summary").innerText === "2 lines: formatting"`)
		b.click(".fold summary")
		b.holds(`line("a=1").checkVisibility()`)
		b.keys("uu")
		b.holds(`!line("a=1").checkVisibility()`)
		b.click("#unfold")
		b.holds(`line("a=1").checkVisibility()`)
	})
	run("git shows noise as a change", func() {
		const alike = `getComputedStyle(line("a=1")).backgroundColor === getComputedStyle(line("c = 3")).backgroundColor`
		b.open(page, "")
		b.holds(`!(` + alike + `) && document.querySelector(".file summary").innerText.includes("+2 -2")`)
		b.click("#git")
		b.holds(`line("a=1").checkVisibility() && ` + alike + ` && document.querySelector(".file summary").innerText.includes("+3 -3")`)
		b.keys("g")
		b.holds(`!line("a=1").checkVisibility()`)
	})
	run("split and unified", func() {
		const split = `box("c = 3").top === box("c = 4").top && box("c = 3").right <= box("c = 4").left`
		b.open(page, "")
		b.holds(split)
		b.click("#unified")
		b.holds(`box("c = 3").top < box("e = 5").top && box("e = 5").top < box("c = 4").top && box("c = 3").left === box("c = 4").left`)
		b.holds(`document.querySelector(".file").innerText.split("b = 2").length === 2`)
		b.keys("s")
		b.holds(split)
	})
	run("themes", func() {
		const background = `getComputedStyle(document.body).backgroundColor`
		b.open(page, "")
		first := eval[string](b, background)
		b.click("#theme")
		assert.NotEqual(b.t, first, eval[string](b, background))
		b.keys("t")
		assert.Equal(b.t, first, eval[string](b, background))
	})
	run("links", func() {
		b.open(page, "")
		b.holds(`[...document.links].every((a) => document.querySelectorAll(a.hash).length === 1)`)
		b.click(".fold.significant summary")
		b.click(".move.old")
		b.holds(`onScreen(document.querySelector(":target")) && document.querySelector(":target").matches(".file:last-child .new.moved")`)
		b.click("nav a")
		b.holds(`onScreen(line("c = 4"))`)
		b.click(".symbol")
		b.holds(`document.querySelector(":target") === line("c = 4")`)
	})
	run("a link opens a fold", func() {
		b.open(page, eval[string](b, `line("a = 1").querySelector("a").hash`))
		b.holds(`onScreen(line("a = 1"))`)
	})
	run("a move opens by click and by key", func() {
		const moved = `line("    y = load(x, 1)").checkVisibility()`
		b.open(page, "")
		b.holds(`!` + moved + ` && document.querySelector("#summary").innerText.includes("Folded, 6 significant lines: moved")`)
		b.keys("jjo")
		b.holds(moved)
		b.keys("o")
		b.holds(`!` + moved)
		b.click(".fold.significant summary")
		b.holds(moved)
	})
	run("a repeat shows its first place", func() {
		b.open(pageOf(b.t, siftdiff.Pair{
			NewPath: "a.py", Old: []byte("a = load(1)\nb = load(2)\nc = load(3)\nd = load(4)\n"), New: []byte("a = get(1)\nb = get(2)\nc = get(3)\nd = get(4)\n"),
		}), "")
		b.holds(`line("a = get(1)").checkVisibility() && !line("d = get(4)").checkVisibility() && box("a = get(1)").top === box("a = load(1)").top`)
		b.keys("g")
		b.holds(`line("d = get(4)").checkVisibility() && !document.querySelector(".repeat").checkVisibility()`)
	})
	run("keys", func() {
		const at = `onScreen(document.querySelector(".current")) && document.querySelector(".current").textContent.includes(%q)`
		b.open(page, "")
		for _, step := range [][2]string{{"j", "c = 4"}, {"j", "def moved"}, {"k", "c = 4"}, {"nn", "text/long.txt"}, {"n", "to.py"}, {"pp", "src/from.py"}} {
			b.keys(step[0])
			b.holds(fmt.Sprintf(at, step[1]))
		}
		b.keys("/long")
		b.holds(`[...document.querySelectorAll(".file, nav a")].filter((e) => e.checkVisibility()).length === 2 && !document.body.className`)
	})
	run("content stays text, even without the policy", func() {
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
		b.holds(`!window.ran && document.images.length === 0 && document.scripts.length === 1 && document.querySelectorAll(".file").length === 4`)
		b.holds(fmt.Sprintf(`line(%q).checkVisibility() && line("<U+202E>b").checkVisibility()`, markup))
	})
	run("a thousand files are built as needed", func() {
		b.open(pageOf(b.t, manyFiles(2)...), "")
		b.click(`nav details:last-child a:last-child`)
		b.holds(`onScreen(document.querySelector(":target")) && document.querySelector(":target b").textContent === "d9/f299.txt"`)
		b.keys("s")
		b.holds(`Math.abs(document.querySelector(":target").getBoundingClientRect().top) < innerHeight`)
		b.holds(`document.querySelectorAll("noscript").length > 400`)
		b.do(chromedp.Navigate(b.url + eval[string](b, `"#" + document.querySelector(".file:last-child").id + "R4"`)))
		b.holds(`document.querySelector(":target") === [...document.querySelectorAll(".change .new")].at(-1) && onScreen(document.querySelector(":target"))`)
		b.keys("k")
		b.holds(`onScreen(document.querySelector(".current")) && /call\(x, 99\d/.test(document.querySelector(".current").textContent)`)
		eval[string](b, `String(document.querySelectorAll("noscript")[100].parentElement.scrollIntoView())`)
		b.holds(`[...document.querySelectorAll(".lines")].filter(onScreen).every((e) => e.querySelector("p"))`)
	})
}

// BenchmarkThousandFiles reports how long the page takes to open, and to answer a key.
func BenchmarkThousandFiles(b *testing.B) {
	tab, page := newTab(b), pageOf(b, manyFiles(10)...)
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
