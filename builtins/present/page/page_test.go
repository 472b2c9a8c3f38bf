package page

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"nimlab/builtins/engine/arena"
	"nimlab/builtins/engine/game"
)

var screenshots = flag.String("screenshots", "", "save pictures of the page in this `folder`")

// startBrowser starts the first Chromium on the PATH. Without one the test is skipped, except in CI.
func startBrowser(t *testing.T) context.Context {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		path, err := exec.LookPath(name)
		if err != nil {
			continue
		}
		options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(path), chromedp.DisableGPU,
			chromedp.Flag("disable-background-networking", true), chromedp.Flag("disable-component-update", true),
			chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root it starts no other way
		ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
		t.Cleanup(cancel)
		ctx, cancel = chromedp.NewExecAllocator(ctx, options...)
		t.Cleanup(cancel)
		ctx, cancel = chromedp.NewContext(ctx)
		t.Cleanup(cancel)
		return ctx
	}
	if os.Getenv("NIMLAB_NEED_BROWSER") != "" {
		t.Fatal("chromium is not on the PATH")
	}
	t.Skip("chromium is not on the PATH, so the page was not tested in a browser")
	return nil
}

// A visit is one test's use of the browser.
type visit struct {
	*testing.T
	browser context.Context
}

func (v visit) open(r *arena.Report) {
	v.Helper()
	r.Rank(arena.ByPoints)
	r.Rate()
	var page bytes.Buffer
	name := filepath.Join(v.TempDir(), "page.html")
	err := Write(&page, r)
	if err == nil {
		err = os.WriteFile(name, page.Bytes(), 0o600)
	}
	if err != nil {
		v.Fatal(err)
	}
	v.do(chromedp.EmulateViewport(1280, 720), chromedp.Navigate("file://"+filepath.ToSlash(name)))
}

func (v visit) do(actions ...chromedp.Action[chromedp.Void]) {
	v.Helper()
	if err := chromedp.Do(v.browser, actions...); err != nil {
		v.Fatal(err)
	}
}

func (v visit) click(selector string) {
	v.Helper()
	v.do(chromedp.Click(chromedp.CSS(selector)))
}

func (v visit) press(keys ...string) {
	v.Helper()
	v.do(chromedp.KeyEvent(strings.Join(keys, "")))
}

// expect waits for a JavaScript expression to have some value, as text.
func (v visit) expect(expression, want string) {
	v.Helper()
	const helpers = `const all = (selector) => [...document.querySelectorAll(selector)];
		const texts = (selector) => all(selector).map((found) => found.textContent).join("|");
		const viewer = document.getElementById("viewer"), root = document.documentElement;`
	for deadline := time.Now().Add(30 * time.Second); ; time.Sleep(20 * time.Millisecond) {
		got, err := chromedp.Run(v.browser, chromedp.Evaluate[string](fmt.Sprintf("{%s; String(%s)}", helpers, expression)))
		if err == nil && got == want {
			return
		}
		if time.Now().After(deadline) {
			v.Fatalf("%s: got %q (%v), want %q", expression, got, err, want)
		}
	}
}

func (v visit) photograph(name string) {
	v.Helper()
	if *screenshots == "" {
		return
	}
	picture, err := chromedp.Run(v.browser, chromedp.CaptureScreenshot())
	if err == nil {
		err = os.WriteFile(filepath.Join(*screenshots, name+".png"), picture, 0o600)
	}
	if err != nil {
		v.Fatal(err)
	}
}

// firstRelease reads the tournament that version 0.1.0 stored, after replacing some text in it.
func firstRelease(t *testing.T, replacements ...string) *arena.Report {
	t.Helper()
	stored, err := os.ReadFile(filepath.Join("..", "..", "..", "cmd", "nimlab", "testdata", "stored", "format1.json"))
	if err != nil {
		t.Fatal(err)
	}
	r, err := arena.ReadReport(strings.NewReplacer(replacements...).Replace(string(stored)))
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// roundRobin is a tournament in which every pair plays the same moves from both seats.
func roundRobin(players int, rules arena.RulesRecord, moves ...arena.MoveRecord) *arena.Report {
	r := &arena.Report{Rules: rules}
	name := func(i int) string { return fmt.Sprintf("student%03d", i) }
	for i := range players {
		r.Standings = append(r.Standings, arena.Standing{Name: name(i), Wins: players - 1, Losses: players - 1})
		for j := range players {
			if i != j {
				r.Games = append(r.Games, arena.Record{ID: len(r.Games) + 1, First: name(i), Second: name(j), Start: rules.Heaps, Moves: moves, Winner: 1})
			}
		}
	}
	return r
}

func TestInABrowser(t *testing.T) {
	browser := startBrowser(t)
	if err := chromedp.Do(browser); err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]func(visit){
		"mouse": byMouse, "keyboard": byKeyboard, "text": textStaysText, "dark": lightAndDark, "phone": hundredPlayersOnAPhone, "boards": everyKindOfBoard,
	} {
		t.Run(name, func(t *testing.T) { test(visit{t, browser}) })
	}
}

func byMouse(v visit) {
	v.open(firstRelease(v.T))
	v.expect(`texts(".standings a") + " " + texts(".standings .strong")`, "smart_ai|naive|greedy 7|5|0")
	v.expect(`texts(".cross tbody td")`, "|3|4|1||4|0|0|")
	v.expect(`texts("td.rating") + all(".interval").length`, "1743|1595|11630") // two starts give no interval
	v.click(`a[href="#pair=1,0"]`)
	v.expect(`texts("#viewer-title, #games .result")`, "naive against smart_ai|lost|lost|won|lost")
	v.expect(`all("#board .token").length`, "5")
	v.click("#forward")
	v.expect(`texts("#caption, #verdict p")`,
		"naive takes 1 token from heap A.|Mistake: this throws away a win. Better: take 2 tokens from heap B, which leaves (2, 1).")
	v.expect(`[all("#board .taken").length, all("#verdict .taken").length, all("#moves .flag").length]`, "1,2,1")
	v.photograph("mistake")
	v.click("#close")
	v.click(`a[href="#player=2"]`)
	v.expect(`all("#games li").length + texts("#output")`, "8greedy: thinking\n")
	v.click("#moves li:last-child button")
	v.expect(`texts("#caption") + texts("#verdict").includes("illegal move")`, "naive wins by forfeit.true")
	v.expect(`(viewer.close(), location.hash = "#player=1", viewer.dispatchEvent(new Event("close")))`, "true") // as with a quick hand
	v.expect(`viewer.open + texts("#viewer-title")`, "truenaive")
	v.expect(`history.go(-2)`, "undefined")
	v.expect(`viewer.open`, "false")
	v.click(".mistakes a")
	v.expect(`texts("#verdict b")`, "Mistake: this throws away a win.")
	v.expect(`performance.getEntriesByType("resource").length + all("[src], link, a:not([href^='#'])").length`, "0")
}

func byKeyboard(v visit) {
	v.open(firstRelease(v.T))
	v.press(strings.Repeat(kb.Tab, 5), kb.ArrowDown) // four stops at the top, and then one for each table
	v.expect(`document.activeElement.textContent`, "naive")
	v.press(kb.Tab, kb.ArrowDown)
	v.expect(`document.activeElement.title`, "greedy against naive")
	v.press(kb.ArrowUp, kb.Enter)
	v.expect(`texts("#viewer-title")`, "smart_ai against naive")
	v.press(kb.ArrowDown, kb.ArrowRight, kb.ArrowRight, kb.ArrowRight)
	v.expect(`texts("#caption, #board .note")`, `smart_ai passes.|state: "used"`)
	v.press("m")
	v.expect(`texts("#game-title, #counter")`, "Game 1: naive against smart_ai|1 of 4")
	v.press(kb.Escape)
	v.expect(`viewer.open + location.hash + " " + document.activeElement.title`, "false smart_ai against naive")
	v.press(kb.Enter)
	v.expect(`viewer.open`, "true")
}

func textStaysText(v visit) {
	const markup = `</script></title><img src=x onerror=alert(1)><!--&lt;'`
	v.open(firstRelease(v.T, "greedy", markup, "thinking", markup, "nim_pass", markup, "Nim, but", markup, "unused", markup))
	v.click(`a[href="#player=2"]`)
	v.expect(`texts(".standings tr:last-child a, #viewer-title, #output")`, markup+"|"+markup+"|"+markup+": "+markup+"\n")
	v.expect(`document.title`, "Tournament: "+markup+" · nimlab")
	v.press(kb.End)
	v.expect(`[texts("#counter"), all("img").length, all("script").length]`, "end,0,2")
}

func lightAndDark(v visit) {
	const isDark = `getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128`
	v.open(firstRelease(v.T))
	for _, scheme := range []string{"dark", "light"} {
		preference := []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: scheme}}
		if _, err := chromedp.Call(v.browser, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: preference}); err != nil {
			v.Fatal(err)
		}
		v.expect(isDark, fmt.Sprint(scheme == "dark"))
		v.photograph(scheme)
	}
	v.click("#theme")
	v.expect(isDark, "true")
}

func hundredPlayersOnAPhone(v visit) {
	v.open(roundRobin(100, arena.RulesRecord{Heaps: game.Heaps{50}}, arena.MoveRecord{Player: 1, Count: 50, To: game.Heaps{0}}))
	v.do(chromedp.EmulateViewport(360, 740))
	v.expect(`[all(".cross a").length, all("table a[tabindex='0']").length, root.scrollWidth <= root.clientWidth]`, "9900,2,true")
	v.photograph("phone")
	v.click(`a[href="#pair=99,98"]`)
	v.expect(`texts("#viewer-title")`, "student099 against student098")
	v.expect(`all("#board .token, #forward, #close").every((part) => part.getBoundingClientRect().right <= innerWidth)`, "true")
	v.photograph("phone-game")
}

func everyKindOfBoard(v visit) {
	v.open(roundRobin(2, arena.RulesRecord{Heaps: game.Heaps{9}},
		arena.MoveRecord{Player: 1, Count: 1, To: game.Heaps{3, 5}}, arena.MoveRecord{Player: 2, Count: -2, To: game.Heaps{5, 5}}))
	v.click(".cross a")
	v.click("#forward")
	v.expect(`texts("#board .size")`, "9|3|5")
	v.photograph("split")
	v.click("#forward")
	v.expect(`all("#board .added").length`, "2")

	v.open(roundRobin(2, arena.RulesRecord{Heaps: game.Heaps{4e15}}, arena.MoveRecord{Player: 1, Count: 1e15, To: game.Heaps{3e15}}))
	v.click(".cross a")
	v.click("#forward")
	v.expect(`all("#board .token").map((part) => part.style.width)`, "75%,25%")
	v.photograph("huge")
}
