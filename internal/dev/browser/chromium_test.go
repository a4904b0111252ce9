package browser_test

import (
	"context"
	"fmt"
	"os"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
	"github.com/stretchr/testify/require"
)

// chromium is a driver that also records what the page must not do.
type chromium struct {
	ctx context.Context

	mu        sync.Mutex
	page      string
	incidents []string
}

func startChromium(t testing.TB) *chromium {
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(program(t, "chromium")), chromedp.WindowSize(windowWidth, windowHeight), chromedp.WSURLReadTimeout(patience),
		chromedp.DisableGPU, chromedp.Flag("no-sandbox", os.Geteuid() == 0), chromedp.Flag("disable-smooth-scrolling", true),
		chromedp.Flag("allow-pre-commit-input", true), // Otherwise a key is lost if a page has not been painted yet.
		// The defaults turn off background networking and the upload of metrics.
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-proxy-server", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	c := &chromium{ctx: ctx}
	require.NoError(t, chromedp.Listen(ctx, c.record))
	return c
}

func (c *chromium) record(event any) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		if event.Request.URL != c.page {
			c.incidents = append(c.incidents, "request "+event.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		c.incidents = append(c.incidents, fmt.Sprint("exception ", event.ExceptionDetails))
	}
}

func (c *chromium) takeIncidents() (incidents []string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	incidents, c.incidents = c.incidents, nil
	return incidents
}

func (c *chromium) do(steps ...chromedp.Action[chromedp.Void]) error {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	return chromedp.Do(ctx, steps...)
}

func (c *chromium) navigate(url string) error {
	c.mu.Lock()
	c.page, _, _ = strings.Cut(url, "#")
	c.mu.Unlock()
	return c.do(chromedp.Navigate(url))
}

func (c *chromium) reload() error { return c.do(chromedp.Reload()) }

func (c *chromium) resize(width, height int64) error {
	return c.do(chromedp.EmulateViewport(width, height))
}

func (c *chromium) await(promise string) (string, error) {
	ctx, cancel := context.WithTimeout(c.ctx, patience)
	defer cancel()
	return chromedp.Run(ctx, chromedp.Evaluate[string](promise, chromedp.EvalAwaitPromise))
}

// press sends a key's text with its keydown, as a keyboard does. chromedp.KeyEvent would type it even if the page prevents that.
func (c *chromium) press(keys string) error {
	for _, key := range strings.NewReplacer(enter, kb.Enter, escape, kb.Escape, pageDown, kb.PageDown).Replace(keys) {
		events := kb.Encode(key)
		down, up := *events[0], *events[len(events)-1]
		if isText := len(events) == 3; isText {
			down.Text = events[1].Text
		}
		for _, event := range []input.DispatchKeyEventParams{down, up} {
			if _, err := chromedp.Call(c.ctx, input.DispatchKeyEvent, event); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *chromium) pressWithControl(key rune) error {
	return c.do(chromedp.KeyEvent(string(key), chromedp.KeyModifiers(chromedp.ModifierCtrl)))
}

func (c *chromium) drag(path ...point) error {
	first, last := path[0], path[len(path)-1]
	steps := []chromedp.Action[chromedp.Void]{
		chromedp.MouseEvent(chromedp.MousePressed, float64(first.X), float64(first.Y), chromedp.ButtonLeft, chromedp.ClickCount(1)),
	}
	for _, at := range path[1:] {
		steps = append(steps, chromedp.MouseEvent(chromedp.MouseMoved, float64(at.X), float64(at.Y), chromedp.ButtonLeft))
	}
	return c.do(append(steps, chromedp.MouseEvent(chromedp.MouseReleased, float64(last.X), float64(last.Y), chromedp.ButtonLeft, chromedp.ClickCount(1)))...)
}
