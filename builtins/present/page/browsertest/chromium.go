//go:build !js

package browsertest

import (
	"context"
	"os"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// chromium is driven by its DevTools protocol.
type chromium struct{ tab context.Context }

func startChromium(t *testing.T, program string) (browser, error) {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(program), chromedp.DisableGPU,
		chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root it starts no other way
	ctx, cancel := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(cancel)
	ctx, cancel = chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	return chromium{ctx}, chromedp.Do(ctx)
}

func (c chromium) navigate(address string) error {
	return chromedp.Do(c.tab, chromedp.Navigate(address))
}

func (c chromium) evaluate(script string) (string, error) {
	return chromedp.Run(c.tab, chromedp.Evaluate[string](script))
}

func (c chromium) drag(from, to point) error {
	at := func(event input.DispatchMouseEventType, p point) chromedp.Action[chromedp.Void] {
		return chromedp.MouseEvent(event, float64(p.x), float64(p.y), chromedp.ButtonLeft, chromedp.ClickCount(1))
	}
	return chromedp.Do(c.tab, at(input.DispatchMouseEventTypeMousePressed, from), at(input.DispatchMouseEventTypeMouseMoved, to), at(input.DispatchMouseEventTypeMouseReleased, to))
}

var chromiumKeys = strings.NewReplacer(Tab, kb.Tab, Enter, kb.Enter, Escape, kb.Escape, End, kb.End,
	Left, kb.ArrowLeft, Up, kb.ArrowUp, Right, kb.ArrowRight, Down, kb.ArrowDown)

func (c chromium) press(keys string) error {
	return chromedp.Do(c.tab, chromedp.KeyEvent(chromiumKeys.Replace(keys)))
}

func (c chromium) resize(width, height int) error {
	return chromedp.Do(c.tab, chromedp.EmulateViewport(int64(width), int64(height)))
}

func (c chromium) preferDark(dark bool) error {
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: map[bool]string{false: "light", true: "dark"}[dark]}
	_, err := chromedp.Call(c.tab, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	return err
}

func (c chromium) photograph() ([]byte, error) {
	return chromedp.Run(c.tab, chromedp.CaptureScreenshot())
}
