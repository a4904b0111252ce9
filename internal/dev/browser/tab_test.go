// Package browser_test drives the HTML view in headless Chromium and Firefox. It is a module
// of its own, so that users of the library do not inherit chromedp.
package browser_test

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/siftdiff/siftdiff"
	"github.com/siftdiff/siftdiff/render"
)

// A driver works a browser with real input events.
type driver interface {
	navigate(url string) error
	reload() error
	// await returns the value of a promise of a string.
	await(promise string) (string, error)
	press(keys string) error
	pressWithControl(key rune) error
	// drag holds the left button along a path. A single point is a click.
	drag(path ...point) error
}

type point struct{ X, Y int }

// Keys without a character, by their codes in WebDriver.
const (
	enter    = "\ue007"
	escape   = "\ue00c"
	pageDown = "\ue00f"
)

const windowWidth, windowHeight = 1400, 900

// patience bounds a wait that only a fault makes long.
const patience = 2 * time.Minute

//go:embed probes.js
var probes string

// program finds a browser or a driver, and skips the test without it.
func program(t testing.TB, name string) string {
	path, err := exec.LookPath(name)
	if err != nil && os.Getenv("SIFTDIFF_REQUIRE_BROWSERS") == "" {
		t.Skip(name + " is not on PATH")
	}
	require.NoError(t, err)
	return path
}

// A tab is a browser that fails the test on any error.
type tab struct {
	t      testing.TB
	driver driver
	url    string
}

func inChromium(t testing.TB) *tab { return &tab{t: t, driver: startChromium(t)} }

func inBothBrowsers(t *testing.T, test func(b *tab)) {
	t.Run("chromium", func(t *testing.T) { test(inChromium(t)) })
	t.Run("firefox", func(t *testing.T) { test(&tab{t: t, driver: startFirefox(t)}) })
}

// run makes a subtest, in which the page may neither throw nor load anything. Only Chromium tells.
func (b *tab) run(name string, test func()) {
	parent := b.t.(*testing.T)
	defer func() { b.t = parent }()
	parent.Run(name, func(t *testing.T) {
		b.t = t
		test()
		if browser, ok := b.driver.(*chromium); ok {
			assert.Empty(t, browser.takeIncidents())
		}
	})
}

func pageOf(t testing.TB, pairs ...siftdiff.Pair) string {
	diff, err := siftdiff.CompareAll(t.Context(), pairs, render.HTML.Prepare(siftdiff.Options{}))
	require.NoError(t, err)
	var page strings.Builder
	require.NoError(t, render.Write(&page, render.HTML, diff, render.Options{}))
	return page.String()
}

func (b *tab) must(err error) {
	b.t.Helper()
	require.NoError(b.t, err)
}

func (b *tab) open(page, fragment string) {
	path := filepath.Join(b.t.TempDir(), "diff.html")
	b.must(os.WriteFile(path, []byte(page), 0o600))
	b.url = "file://" + path
	b.visit(b.url + fragment)
}

// visit and reload wait for the page to come to rest.
func (b *tab) visit(url string) {
	b.must(b.driver.navigate(url))
	eval[bool](b, "true")
}

func (b *tab) reload() {
	b.must(b.driver.reload())
	eval[bool](b, "true")
}

// eval waits for the page to come to rest first. The expression may use what probes.js declares.
func eval[T any](b *tab, expression string) (value T) {
	b.t.Helper()
	text, err := b.driver.await("(async () => {" + probes + "await rest(); return JSON.stringify((" + expression + ") ?? null) })()")
	require.NoError(b.t, err, expression)
	b.must(json.Unmarshal([]byte(text), &value))
	return value
}

// do evaluates an expression for its effect, and waits for the page to come to rest again.
func (b *tab) do(expression string) {
	b.t.Helper()
	eval[bool](b, "("+expression+"), await rest(), true")
}

func (b *tab) holds(condition string, args ...any) {
	b.t.Helper()
	condition = fmt.Sprintf(condition, args...)
	assert.True(b.t, eval[bool](b, condition), condition)
}

func (b *tab) waitFor(condition string, args ...any) {
	b.t.Helper()
	condition = fmt.Sprintf(condition, args...)
	for deadline := time.Now().Add(patience); !eval[bool](b, condition); {
		require.True(b.t, time.Now().Before(deadline), condition)
	}
}

func (b *tab) keys(keys string) { b.must(b.driver.press(keys)) }

func (b *tab) click(selector string) {
	b.t.Helper()
	b.clickOn(fmt.Sprintf("one(%q)", selector))
}

// clickOn scrolls only if the element is out of reach.
func (b *tab) clickOn(element string) {
	b.t.Helper()
	b.must(b.driver.drag(eval[point](b, "await reach("+element+")")))
}

func (b *tab) pageDown() {
	from := eval[float64](b, "scrollY")
	b.keys(pageDown)
	b.waitFor("scrollY > %f", from)
}

// travel goes back or forward in the page's history.
func (b *tab) travel(steps int) {
	b.do(fmt.Sprintf(`await new Promise((arrived) => { addEventListener("hashchange", arrived); history.go(%d) })`, steps))
}

// copied presses Ctrl-C, and returns what a paste then receives.
func (b *tab) copied() string {
	b.must(b.driver.pressWithControl('c'))
	b.do("openPasteBox()")
	b.must(b.driver.pressWithControl('v'))
	b.waitFor(`"pasted" in one("textarea").dataset`)
	defer b.do(`one("textarea").remove()`)
	return eval[string](b, `one("textarea").dataset.pasted`)
}
