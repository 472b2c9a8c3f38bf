package main

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"text/template"

	"github.com/evanw/esbuild/pkg/api"

	"nimlab/cmd/internal/licences"
)

// A builder makes the site from a checkout.
type builder struct {
	site
	source   string // the folder of this command
	goRoot   string
	packages []string // those from npm that the page contains
}

func newBuilder() (*builder, error) {
	places, err := exec.Command("go", "env", "GOMOD", "GOROOT").Output()
	if err != nil {
		return nil, fmt.Errorf("the playground is built with the go command: %w", err)
	}
	module, goRoot, _ := strings.Cut(strings.TrimSpace(string(places)), "\n")
	b := &builder{site: site{}, source: filepath.Join(filepath.Dir(module), "cmd", "playground"), goRoot: goRoot}
	if _, err := os.Stat(b.web("package-lock.json")); err != nil {
		return nil, errors.New("run this inside a checkout of nimlab")
	}
	return b, nil
}

func (b *builder) web(name string) string { return filepath.Join(b.source, "web", name) }

// build makes all the files.
func build() (site, error) {
	b, err := newBuilder()
	if err != nil {
		return nil, err
	}
	if err := b.installPackages(); err != nil {
		return nil, err
	}
	engine, err := b.compileEngine()
	if err != nil {
		return nil, err
	}
	if err := b.addPage(joinSegments(engine)); err != nil {
		return nil, err
	}
	return b.site, b.addLicences()
}

// installPackages installs what the lock file lists, unless that very file has been installed.
func (b *builder) installPackages() error {
	lock, err := os.ReadFile(b.web("package-lock.json"))
	installed := b.web("node_modules/.installed-lock.json")
	if last, _ := os.ReadFile(installed); err != nil || bytes.Equal(last, lock) {
		return err
	}
	if _, err := exec.LookPath("npm"); err != nil {
		return errors.New("building the page needs Node.js 20 or later with npm, and npm is not on the PATH; " +
			"install Node.js, or take the built page from a release")
	}
	install := exec.Command("npm", "ci")
	install.Dir = b.web("")
	if log, err := install.CombinedOutput(); err != nil {
		return fmt.Errorf("npm ci: %w\n%s", err, log)
	}
	return os.WriteFile(installed, lock, 0o666)
}

// unhurried are packages in which no time is spent, so that they are better small than inlined.
var unhurried = []string{
	"nimlab/cmd/...", "nimlab/runtime/session", "nimlab/runtime/loader/...", "nimlab/runtime/vm/compile", "nimlab/builtins/present/...",
	"nimlab/builtins/lab/...", "nimlab/builtins/hook/conditions", "github.com/spf13/...", "go.yaml.in/...", "html/template", "text/template/...",
}

// compileEngine returns nimlab as WebAssembly.
func (b *builder) compileEngine() ([]byte, error) {
	folder, err := os.MkdirTemp("", "nimlab-playground")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	program := filepath.Join(folder, "engine.wasm")
	compile := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", program)
	for _, packages := range unhurried {
		compile.Args = append(compile.Args, "-gcflags="+packages+"=-l")
	}
	compile.Args = append(compile.Args, "./engine")
	compile.Dir, compile.Env = b.source, append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	if log, err := compile.CombinedOutput(); err != nil {
		return nil, fmt.Errorf("go build: %w\n%s", err, log)
	}
	return os.ReadFile(program)
}

// addPage adds the engine, and the files that load it.
func (b *builder) addPage(engine []byte) error {
	worker, workerErr := b.bundle("worker/main.ts", nil)
	style, styleErr := b.bundle("style.css", nil)
	report, reportErr := os.ReadFile(b.web("report.html"))
	layout, layoutErr := template.ParseFiles(b.web("index.html"))
	offered, catalogErr := newCatalog()
	if err := errors.Join(workerErr, styleErr, reportErr, layoutErr, catalogErr); err != nil {
		return err
	}
	packed := gzipped(engine) // as a .gz, some hosts would have the browser unpack it first
	names := map[string]any{"worker": b.add("worker", ".js", worker), "engine": b.add("engine", ".bin", packed), "engineSize": len(packed)}
	page, err := b.bundle("page/main.ts", map[string]any{"SITE": names, "CATALOG": offered})
	if err != nil {
		return err
	}
	var index bytes.Buffer
	err = layout.Execute(&index, map[string]string{"Page": b.add("page", ".js", page), "Style": b.add("style", ".css", style)})
	b.site["index.html"], b.site["report.html"] = index.Bytes(), report
	return err
}

// add adds a file under a name with a hash of its contents, which it returns.
func (s site) add(stem, extension string, contents []byte) string {
	hash := sha256.Sum256(contents)
	name := fmt.Sprintf("%s-%x%s", stem, hash[:4], extension)
	s[name] = contents
	return name
}

// bundle makes one file of a source and all that it imports. It fills in some constants.
func (b *builder) bundle(entry string, constants map[string]any) ([]byte, error) {
	defined := map[string]string{}
	for name, value := range constants {
		encoded, err := json.Marshal(value)
		if err != nil {
			return nil, err
		}
		defined[name] = string(encoded)
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: b.web(""), EntryPoints: []string{entry}, Bundle: true, Target: api.ES2022, Define: defined,
		Alias:            map[string]string{"wasm_exec": filepath.Join(b.goRoot, "lib", "wasm", "wasm_exec.js")},
		MinifyWhitespace: true, MinifyIdentifiers: true, MinifySyntax: true, Metafile: true,
	})
	if len(result.Errors) > 0 {
		return nil, errors.New(strings.Join(api.FormatMessages(result.Errors, api.FormatMessagesOptions{}), ""))
	}
	for _, match := range npmPackage.FindAllStringSubmatch(result.Metafile, -1) {
		b.packages = append(b.packages, match[1])
	}
	return result.OutputFiles[0].Contents, nil
}

// npmPackage finds a package's name in the path of one of its files.
var npmPackage = regexp.MustCompile(`"node_modules/((?:@[^/"]+/)?[^/"]+)/`)

// addLicences adds those of all that the engine and the page contain.
func (b *builder) addLicences() error {
	libraries, err := licences.OfProgram("nimlab/cmd/playground/engine", "js/wasm")
	if err != nil {
		return err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(b.packages))) {
		libraries = append(libraries, licences.Library{Name: name, Folders: []string{b.web("node_modules/" + name)}})
	}
	b.site["LICENCES.txt"], err = licences.Notices(libraries)
	return err
}

func gzipped(contents []byte) []byte {
	var packed bytes.Buffer
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid, and it writes to memory
	_, _ = packer.Write(contents)
	_ = packer.Close()
	return packed.Bytes()
}
