package main

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"nimlab/builtins/base/testkit"
	"nimlab/builtins/engine/solve"
	"nimlab/builtins/nim"
	"nimlab/builtins/present/describe"
	"nimlab/builtins/present/glossary"
)

var top = filepath.Join("..", "..")

func TestGeneratedFilesAreFresh(t *testing.T) {
	for name, want := range map[string]string{
		"docs/reference.md":        nim.Catalog().Reference(),
		"docs/methods.md":          describe.MethodsPage(solve.Methods),
		"scripts/types/nimlab.lua": nim.Meta(),
	} {
		if *update {
			write(t, filepath.Join(top, name), want)
		}
		if read(t, filepath.Join(top, name)) != want {
			t.Errorf("%s is stale; run this test with -update", name)
		}
	}
}

func TestEveryBuiltinsExample(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	for _, section := range nim.Catalog() {
		for _, b := range section.Builtins {
			if section.Class == "View" { // only a hook can see one
				continue
			}
			typed, want, _ := strings.Cut(b.Example, " --> ")
			if r := nimlab(t, t.TempDir(), typed); r.status != 0 || want == "" || !strings.HasSuffix("\n"+r.out, "\n"+want+"\n") {
				t.Errorf("%s: got %+v, want %q", b.Name, r, want)
			}
		}
	}
}

var (
	fence    = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```")
	fileName = regexp.MustCompile(`^-- (\S+\.lua)\n`)
	prompt   = regexp.MustCompile(`^(nimlab|your [^>]*)> `)
	link     = regexp.MustCompile(`(?:\]\(|<img src=")([^)#:"]*)(?:#([^)]+))?[)"]`)
	heading  = regexp.MustCompile(`(?m)^#+ (.*)`)
	notInID  = regexp.MustCompile(`[^\pL\d _-]`)
)

// TestDocs follows each page in an empty folder. A lua block that starts with
// "-- NAME.lua" is saved, and any other is run. In a console block, what follows a
// prompt is typed, and the other lines must come out, in order. "..." stands for any text.
func TestDocs(t *testing.T) {
	t.Parallel()
	testkit.Slow(t)
	for _, page := range manualPages() {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			folder, text := t.TempDir(), read(t, page)
			for _, block := range fence.FindAllStringSubmatch(text, -1) {
				switch name := fileName.FindStringSubmatch(block[2]); {
				case block[1] == "lua" && name != nil:
					write(t, filepath.Join(folder, name[1]), block[2])
				case block[1] == "lua":
					if r := nimlab(t, folder, "", "-e", block[2]); r.status != 0 {
						t.Errorf("%s\nfails: %s", block[2], r.err)
					}
				case block[1] == "console":
					follow(t, folder, block[2])
				}
			}
		})
	}
}

func manualPages() []string {
	pages, _ := filepath.Glob(filepath.Join(top, "docs", "*.md"))
	return append(pages, filepath.Join(top, "README.md"))
}

func TestLinksLeadToAFileAndAHeading(t *testing.T) {
	t.Parallel()
	prose := func(page string) string { return fence.ReplaceAllString(read(t, page), "") }
	for _, page := range manualPages() {
		for _, found := range link.FindAllStringSubmatch(prose(page), -1) {
			target, anchor := page, found[2]
			if found[1] != "" {
				target = filepath.Join(filepath.Dir(page), found[1])
			}
			if _, err := os.Stat(target); err != nil {
				t.Errorf("%s: %v", page, err)
			} else if anchor != "" && !slices.Contains(anchors(prose(target)), anchor) {
				t.Errorf("%s: %s has no heading #%s", page, target, anchor)
			}
		}
	}
}

// anchors lists the names that GitHub gives to the headings of a page.
func anchors(page string) (names []string) {
	for _, found := range heading.FindAllStringSubmatch(page, -1) {
		names = append(names, strings.ReplaceAll(notInID.ReplaceAllString(strings.ToLower(found[1]), ""), " ", "-"))
	}
	return names
}

func follow(t *testing.T, folder, transcript string) {
	var typed, want string
	for line := range strings.Lines(transcript) {
		if prompt.MatchString(line) {
			typed += prompt.ReplaceAllString(line, "")
		} else {
			want += line
		}
	}
	r := nimlab(t, folder, typed)
	squeeze := func(text string) string { return strings.Join(strings.Fields(strings.ReplaceAll(text, `"`, "")), " ") }
	pattern := "^" + strings.ReplaceAll(regexp.QuoteMeta(squeeze(want)), `\.\.\.`, ".*") + "$"
	if !regexp.MustCompile(pattern).MatchString(squeeze(r.out + r.err)) {
		t.Errorf("the page has\n%s\nbut nimlab says\n%s%s", transcript, r.out, r.err)
	}
}

func TestGlossaryExamplesRun(t *testing.T) {
	testkit.Slow(t)
	t.Parallel()
	for _, entry := range glossary.Entries() {
		if entry.Try == "" {
			continue
		}
		// quit ends a game, if the example starts one, and else the prompt.
		if r := nimlab(t, t.TempDir(), entry.Try+"\nquit\n"); r.status != 0 || r.out == "" {
			t.Errorf("%s: %+v", entry.Try, r)
		}
	}
}
