//go:build !js

// Package browsertest lets a test use a page as a reader would, in Chromium and in Firefox.
package browsertest

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"
)

var screenshots = flag.String("screenshots", "", "save pictures of the pages in this `folder`")

// The keys that type no letter, as WebDriver spells them.
const (
	Tab    = "\ue004"
	Enter  = "\ue007"
	Escape = "\ue00c"
	End    = "\ue010"
	Left   = "\ue012"
	Up     = "\ue013"
	Right  = "\ue014"
	Down   = "\ue015"
)

// A point is a place in the window, in CSS pixels.
type point struct{ x, y int }

// A browser is one that is running.
type browser interface {
	navigate(address string) error
	// evaluate returns the value of some JavaScript that gives a string.
	evaluate(script string) (string, error)
	// drag presses the mouse's button at one point, and lets go at another.
	drag(from, to point) error
	press(keys string) error
	resize(width, height int) error
	preferDark(dark bool) error
	photograph() ([]byte, error)
}

// Run runs some tests in Chromium, and with NIMLAB_NEED_BROWSER set in Firefox too, which takes
// much longer to start. Without that variable, a missing Chromium only skips them.
func Run(t *testing.T, tests map[string]func(Visit)) {
	needed := os.Getenv("NIMLAB_NEED_BROWSER") != ""
	for _, kind := range []struct {
		programs []string
		start    func(t *testing.T, program string) (browser, error)
		wanted   bool
	}{
		{[]string{"chromium", "chromium-browser", "google-chrome"}, startChromium, needed || !testing.Short()},
		{[]string{"firefox", "firefox-esr"}, startFirefox, needed},
	} {
		name := kind.programs[0]
		t.Run(name, func(t *testing.T) {
			program := findProgram(kind.programs)
			switch {
			case program == "" && needed:
				t.Fatalf("%s is not on the PATH", name)
			case program == "" || !kind.wanted:
				t.Skipf("not tested in %s, which must be on the PATH; NIMLAB_NEED_BROWSER=1 tests in every browser", name)
			}
			b, err := kind.start(t, program)
			if err != nil {
				t.Fatal(err)
			}
			for title, test := range tests {
				t.Run(title, func(t *testing.T) { test(Visit{T: t, browser: b, name: name}) })
			}
		})
	}
}

func findProgram(names []string) string {
	for _, name := range names {
		if program, err := exec.LookPath(name); err == nil {
			return program
		}
	}
	return ""
}

// Visit is one test's use of a browser. Any failure ends the test.
type Visit struct {
	*testing.T
	browser browser
	name    string
}

func (v Visit) check(err error) {
	v.Helper()
	if err != nil {
		v.Fatal(err)
	}
}

// Open goes to an address, in a window of a laptop's size on a light desktop.
func (v Visit) Open(address string) {
	v.Helper()
	v.PreferDark(false)
	v.check(v.browser.navigate(address))
	v.Resize(1280, 720)
}

// Resize sets the size of the page's window.
func (v Visit) Resize(width, height int) {
	v.Helper()
	v.check(v.browser.resize(width, height))
	v.Expect("[innerWidth, innerHeight]", fmt.Sprint(width, ",", height))
}

// PreferDark sets the system's colour scheme.
func (v Visit) PreferDark(dark bool) {
	v.Helper()
	v.check(v.browser.preferDark(dark))
}

// Press types some keys.
func (v Visit) Press(keys ...string) {
	v.Helper()
	for _, key := range keys {
		v.check(v.browser.press(key))
	}
}

// Click clicks the first element that a selector finds, once it is there and nothing covers it.
func (v Visit) Click(selector string) {
	v.Helper()
	middle := v.middleOf(selector)
	v.check(v.browser.drag(middle, middle))
}

// DragToCorner presses the mouse's button on an element, and lets go in the corner of the window.
func (v Visit) DragToCorner(selector string) {
	v.Helper()
	v.check(v.browser.drag(v.middleOf(selector), point{2, 2}))
}

// ClickCorner clicks in the corner of the window.
func (v Visit) ClickCorner() {
	v.Helper()
	v.check(v.browser.drag(point{2, 2}, point{2, 2}))
}

func (v Visit) middleOf(selector string) (middle point) {
	v.Helper()
	v.await(fmt.Sprintf(`(() => {
		const found = document.querySelector(%q);
		found.scrollIntoView({block: "nearest", inline: "nearest"});
		const box = found.getBoundingClientRect(), x = Math.round(box.x + box.width / 2), y = Math.round(box.y + box.height / 2);
		return found.contains(document.elementFromPoint(x, y)) ? [x, y] : "hidden";
	})()`, selector), "a place to click", func(got string) bool {
		_, err := fmt.Sscanf(got, "%d,%d", &middle.x, &middle.y)
		return err == nil
	})
	return middle
}

// Expect waits for a JavaScript expression to have some value, as text. It may use all(selector),
// which lists elements, texts(selector), which joins their texts with |, and root.
func (v Visit) Expect(expression, want string) {
	v.Helper()
	v.await(expression, want, func(got string) bool { return got == want })
}

func (v Visit) await(expression, want string, good func(string) bool) {
	v.Helper()
	const helpers = `const all = (selector) => [...document.querySelectorAll(selector)];
		const texts = (selector) => all(selector).map((found) => found.textContent).join("|");
		const root = document.documentElement;`
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got, err := v.browser.evaluate(fmt.Sprintf("(() => {%s return String(%s)})()", helpers, expression))
		if err == nil && good(got) {
			return
		}
		if time.Now().After(deadline) {
			v.Photograph("failure")
			v.Fatalf("%s: got %q (%v), want %q", expression, got, err, want)
		}
	}
}

// Photograph saves a picture of the window, if -screenshots names a folder for it.
func (v Visit) Photograph(name string) {
	v.Helper()
	if *screenshots != "" {
		picture, err := v.browser.photograph()
		v.check(err)
		v.check(os.WriteFile(filepath.Join(*screenshots, v.name+"-"+name+".png"), picture, 0o600))
	}
}
