package main

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// playground measures the page in Chromium: its size, the wait for the first move, and its speed beside the program's.
func (b *bench) playground() {
	folder := b.path("playground")
	b.output("go", "run", "./cmd/playground", "-o", folder)
	if b.err != nil {
		return
	}
	server := httptest.NewServer(http.FileServer(http.Dir(folder)))
	defer server.Close()
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.DisableGPU, chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0)) // as root it starts no other way
	browser, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	defer closeBrowser()
	tab, closeTab := chromedp.NewContext(browser)
	defer closeTab()
	open := func() time.Duration {
		b.err = cmp.Or(b.err, chromedp.Do(tab, chromedp.Navigate(server.URL)))
		return b.timeInPage(tab, `await until("move"); return performance.now()`)
	}

	b.heading("the page", "figure", "target")
	megabytes, ready := gzippedSize(folder)/1e6, open()
	b.row("all its files, gzipped", fmt.Sprintf("%.2f MB", megabytes), target{7, 4}.atMost(megabytes))
	b.row("ready to play, at the first visit", seconds(ready), target{must: 3}.atMost(ready.Seconds()))
	fmt.Println()
	b.heading("work", "in the page", "the program", "times slower")
	for _, work := range []struct{ name, code string }{
		{"solve Chomp on 10 rows of 11", "print(nim.new{rules = 'chomp', heaps = {11, 11, 11, 11, 11, 11, 11, 11, 11, 11}}:outcome())"},
		{"prove `st_wythoff:3,1`", "print(nim.rules('st_wythoff:3,1'):prove().states)"},
		{"a plain Lua loop", "do local sum = 0 for i = 1, 2e7 do sum = sum + i % 7 end print(sum) end"},
	} {
		native, outputs := b.race(b.nimlab(work.code))
		open()
		inPage := b.timeInPage(tab, fmt.Sprintf(`enter("quit"); await until("statement");
			const began = performance.now();
			enter(%q); await until("statement");
			const printed = document.getElementById("transcript").lastElementChild.textContent.trim();
			if (printed !== %q) throw new Error("the page gives " + printed);
			return performance.now() - began`, work.code, outputs[0]))
		b.row(work.name, seconds(inPage), seconds(native[0]), ratio(inPage, native[0]))
	}
}

// timeInPage runs JavaScript that returns milliseconds. It may enter(line) at the prompt, and wait until(a kind of line) is wanted.
func (b *bench) timeInPage(tab context.Context, script string) time.Duration {
	const helpers = `const {dataset} = document.body;
		const until = (wanted) => new Promise((done) => {
			const check = () => dataset.wanted === wanted && done();
			new MutationObserver(check).observe(document.body, {attributes: true});
			check();
		});
		const enter = (line) => {
			[dataset.wanted, document.getElementById("input").value] = ["", line];
			document.getElementById("prompt").requestSubmit();
		};`
	if b.err != nil {
		return 0
	}
	var milliseconds float64
	await := func(p *runtime.EvaluateParams) { p.AwaitPromise = new(true) }
	milliseconds, b.err = chromedp.Run(tab, chromedp.Evaluate[float64]("(async () => {"+helpers+script+"})()", await))
	return time.Duration(milliseconds * float64(time.Millisecond))
}

// gzippedSize is what a server that compresses would send of a folder.
func gzippedSize(folder string) (total float64) {
	names, _ := filepath.Glob(filepath.Join(folder, "*")) // the pattern is sound
	for _, name := range names {
		contents, _ := os.ReadFile(name) // it has just been written
		if !strings.HasSuffix(name, ".bin") {
			var packed bytes.Buffer
			packer := gzip.NewWriter(&packed)
			_, _ = packer.Write(contents) // it writes to memory
			_ = packer.Close()
			contents = packed.Bytes()
		}
		total += float64(len(contents))
	}
	return total
}
