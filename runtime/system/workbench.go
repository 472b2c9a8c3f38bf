package system

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/fsnotify/fsnotify"

	"nimlab/builtins/base/limits"
	"nimlab/runtime/repl"
	"nimlab/runtime/session"
)

// AwaitChange implements session.Host. It watches the files' folders, since many
// editors save by writing another file and renaming that.
func (*Host) AwaitChange(job *limits.Job, files []string, changed func() bool) error {
	const quiet = 100 * time.Millisecond // after which an editor has finished writing
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer watcher.Close()
	for _, file := range files {
		target, _ := filepath.EvalSymlinks(file) // a file that is gone has only its own folder
		if err := errors.Join(watcher.Add(filepath.Dir(file)), watcher.Add(filepath.Dir(cmp.Or(target, file)))); err != nil {
			return fmt.Errorf("cannot watch %s: %w", file, err)
		}
	}
	recheck := time.After(quiet)
	for {
		select {
		case <-watcher.Events:
			if changed() {
				recheck = time.After(quiet)
			}
		case <-recheck:
			if changed() {
				return nil
			}
		case err := <-watcher.Errors:
			return err
		case <-job.Done():
			return job.Stopped()
		}
	}
}

// LaunchEditor implements session.Host. It waits for the editor, which Ctrl-C does not kill.
func (*Host) LaunchEditor(file string) error {
	words, err := session.Split(cmp.Or(os.Getenv("VISUAL"), os.Getenv("EDITOR")))
	if err != nil || words == nil {
		return fmt.Errorf("open %s in your editor, or name that in the environment variable VISUAL or EDITOR, as in EDITOR=nano", file)
	}
	path, err := filepath.Abs(file) // so that no name is taken for a flag
	if err != nil {
		return err
	}
	editor := exec.Command(words[0], append(words[1:], path)...)
	editor.Stdin, editor.Stdout, editor.Stderr = os.Stdin, os.Stdout, os.Stderr
	if err := editor.Run(); err != nil {
		return fmt.Errorf("the editor %s: %w", words[0], err)
	}
	return nil
}

// StateFolder implements session.Host.
func (*Host) StateFolder() string { return repl.StateFolder() }
