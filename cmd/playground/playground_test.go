package main

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/present/page/browsertest"
)

var buildOnce = sync.OnceValues(build)

// built returns the site. It takes Node and a minute or two, so only CI asks for it.
func built(t *testing.T) site {
	t.Helper()
	if os.Getenv("NIMLAB_NEED_PLAYGROUND") == "" {
		t.Skip("NIMLAB_NEED_PLAYGROUND=1 builds the playground and tests it")
	}
	return testkit.Must(buildOnce())(t)
}

func TestMissingNodeIsSaidPlainly(t *testing.T) {
	b := &builder{source: t.TempDir()}
	testkit.Check(t, (site{"package-lock.json": []byte("{}")}).write(b.web("")))
	t.Setenv("PATH", "")
	if err := b.installPackages(); err == nil || !strings.Contains(err.Error(), "needs Node.js") {
		t.Errorf("got %v", err)
	}
}

func TestWritingReplacesOnlyAnEarlierBuild(t *testing.T) {
	t.Parallel()
	folder, first, second := t.TempDir(), site{"page-notes.js": nil}, site{}
	first.add("page", ".js", []byte("old"))
	name := second.add("page", ".js", []byte("new"))
	testkit.Check(t, errors.Join(first.write(folder), second.write(folder)))
	got, _ := fs.Glob(os.DirFS(folder), "*")
	if want := []string{name, "page-notes.js"}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestJoinedSegmentsFillMemoryAlike(t *testing.T) {
	t.Parallel()
	const header, other = "\x00asm\x01\x00\x00\x00", "\x00\x02hi"
	got := joinSegments([]byte(header + "\x0b\x0e\x02" + "\x00\x41\x05\x0b\x01c" + "\x00\x41\x01\x0b\x02ab" + other))
	if want := header + "\x0b\x0c\x01" + "\x00\x41\x00\x0b\x06\x00ab\x00\x00c" + other; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestCatalogHasWhatTheEditorAndTheMenusOffer(t *testing.T) {
	t.Parallel()
	c := testkit.Must(newCatalog())(t)
	for _, name := range []string{"nim", "nim.rules", "g:moves", "g.tokens", "pairs", "string.format"} {
		if !slices.ContainsFunc(c.Builtins, func(b builtin) bool { return b.Name == name }) {
			t.Errorf("%s is missing", name)
		}
	}
	for _, s := range c.Scripts {
		if s.About == "" || s.Text == "" {
			t.Errorf("%s/%s has no description or no text", s.Folder, s.Name)
		}
	}
}

func TestSiteIsAtMostSevenMegabytes(t *testing.T) {
	total := 0
	for _, contents := range built(t) {
		total += min(len(contents), len(gzipped(contents)))
	}
	if total > 7e6 {
		t.Errorf("it is %d bytes gzipped", total)
	}
}

func TestInBrowsers(t *testing.T) {
	files := built(t)
	b := testkit.Must(newBuilder())(t)
	tests := map[string]func(browsertest.Visit){}
	for name, test := range screens {
		tests[name] = func(v browsertest.Visit) {
			// Each test has a port of its own, and so its own storage. The site is in a sub-folder, with no special headers.
			routes := http.NewServeMux()
			routes.Handle("/course/nim/", http.StripPrefix("/course/nim", files.handler()))
			routes.Handle("/", site{"index.html": []byte(twoTabs)}.handler())
			routes.Handle("/axe.min.js", http.FileServer(http.Dir(b.web("node_modules/axe-core"))))
			server := httptest.NewServer(routes)
			defer server.Close()
			test(visit{v, server.URL})
			v.Open("about:blank")
		}
	}
	browsertest.Run(t, tests)
}

// twoTabs has two copies of the page, which share their storage as two tabs do.
const twoTabs = `<!DOCTYPE html><iframe src="course/nim/" width="600" height="680"></iframe><iframe src="course/nim/" width="600" height="680"></iframe>`

// A visit is one test's use of the playground.
type visit struct {
	browsertest.Visit
	origin string
}

// open loads the page afresh, and waits until it takes a line.
func (v visit) open(fragment string) {
	v.Helper()
	v.Open("about:blank")
	v.Open(v.origin + "/course/nim/" + fragment)
	v.Expect("Boolean(document.body.dataset.wanted)", "true")
	// A question on leaving would hold the browser up, so it is only noted.
	v.do(`Event.prototype.preventDefault = new Proxy(Event.prototype.preventDefault, {
		apply: (prevent, event) => event.type === "beforeunload" ? window.asked = true : prevent.call(event)})`)
}

func (v visit) asksBeforeLeaving() {
	v.Helper()
	v.Expect(`dispatchEvent(new Event("beforeunload")) && window.asked`, "true")
}

// do runs some JavaScript once.
func (v visit) do(script string) {
	v.Helper()
	v.Expect("((() => {"+script+"})(), 'done')", "done")
}

func (v visit) enter(line string) {
	v.Helper()
	v.Click("#input")
	v.Press(line, browsertest.Enter)
}

// shows waits until some elements hold a text, however its lines are wrapped.
func (v visit) shows(selector, text string) {
	v.Helper()
	v.Expect(fmt.Sprintf(`((shown) => shown.includes(%q) || shown.slice(-600))(texts(%q).replace(/\s+/g, " "))`, text, selector), "true")
}

func (v visit) prints(text string) {
	v.Helper()
	v.shows("#transcript pre", text)
}

// write replaces the script in hand, as pasting would.
func (v visit) write(script string) {
	v.Helper()
	v.Click(".cm-content")
	v.do(fmt.Sprintf(`const code = all(".cm-content")[0], paste = new Event("paste", {bubbles: true, cancelable: true});
		code.dispatchEvent(new KeyboardEvent("keydown", {key: "a", ctrlKey: true, bubbles: true}));
		paste.clipboardData = {getData: () => %q};
		code.dispatchEvent(paste);`, script))
}

// create makes a script by the editor's button.
func (v visit) create(kind, name, script string) {
	v.Helper()
	v.Click("#editor-tab")
	v.Click("#new")
	v.Press(name)
	v.Click("[name=kind][value=" + kind + "]")
	v.Click("#name-done")
	v.Expect("all('#script')[0].value", name+".lua")
	v.write(script)
}

// look saves a picture of the screen, and requires that it neither overflows nor fails an audit of its accessibility.
func (v visit) look(name string) {
	v.Helper()
	v.Photograph(name)
	v.Expect("root.scrollWidth <= innerWidth && root.scrollHeight <= innerHeight", "true")
	v.do(`window.audit = undefined;
		const run = () => axe.run({iframes: false}).then(({violations}) => window.audit = violations.map(({id, nodes}) => id + " " + nodes[0].target));
		if (window.axe) run(); else document.head.append(Object.assign(document.createElement("script"), {src: "/axe.min.js", onload: run}));`)
	v.Expect("window.audit", "")
}

// linkTo spells a link as the documentation says, without the page's own code.
func linkTo(scripts map[string]string, command string) string {
	var packed bytes.Buffer
	packer := gzip.NewWriter(&packed)
	_ = json.NewEncoder(packer).Encode(map[string]any{"scripts": scripts, "command": command})
	_ = packer.Close()
	return "#v1=" + base64.RawURLEncoding.EncodeToString(packed.Bytes())
}

// stored returns a sample of what users have kept.
func (v visit) stored(name string) string {
	v.Helper()
	sample, err := os.ReadFile(filepath.Join("..", "nimlab", "testdata", "stored", name))
	if err != nil {
		v.Fatal(err)
	}
	return strings.TrimSpace(string(sample))
}
