//go:build !js

package browsertest

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// firefox is driven by Marionette, which is built into it: WebDriver's commands, as JSON after its length.
type firefox struct {
	connection net.Conn
	replies    *bufio.Reader
}

// firefoxSettings let it choose its port, keep it off the network, and read the style below.
const firefoxSettings = `user_pref("marionette.port", 0);
user_pref("network.dns.disabled", true);
user_pref("toolkit.legacyUserProfileCustomizations.stylesheets", true);
`

// noToolbars lets the window be as narrow as a phone, and gives all of it to the page.
const noToolbars = `:root, body, #browser, #tabbrowser-tabbox { min-width: 0 !important } #navigator-toolbox { display: none !important }`

type object = map[string]any

func startFirefox(t *testing.T, program string) (browser, error) {
	profile := t.TempDir()
	err := errors.Join(os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600),
		os.Mkdir(filepath.Join(profile, "chrome"), 0o700),
		os.WriteFile(filepath.Join(profile, "chrome", "userChrome.css"), []byte(noToolbars), 0o600))
	if err != nil {
		return nil, err
	}
	// The last flag lets preferDark change a setting.
	process := exec.Command(program, "--headless", "--no-remote", "--marionette", "--profile", profile, "--remote-allow-system-access")
	process.Env = append(os.Environ(), "HOME="+profile)
	if err := process.Start(); err != nil {
		return nil, err
	}
	f := &firefox{}
	t.Cleanup(func() {
		if f.connection == nil || f.call("Marionette:Quit", object{}, nil) != nil {
			_ = process.Process.Kill() // it may have ended already
		}
		_ = process.Wait() // how it ended does not matter
	})
	for deadline := time.Now().Add(3 * time.Minute); f.connection == nil; time.Sleep(50 * time.Millisecond) {
		if port, _ := os.ReadFile(filepath.Join(profile, "MarionetteActivePort")); len(port) > 0 { // it appears once Firefox listens
			if f.connection, err = net.Dial("tcp", "127.0.0.1:"+strings.TrimSpace(string(port))); err != nil {
				return nil, err
			}
		} else if time.Now().After(deadline) {
			return nil, errors.New("firefox did not start")
		}
	}
	f.replies = bufio.NewReader(f.connection)
	if err := f.receive(new(object)); err != nil { // its greeting
		return nil, err
	}
	return f, f.call("WebDriver:NewSession", object{}, nil)
}

func (f *firefox) receive(message any) error {
	var length int
	if _, err := fmt.Fscanf(f.replies, "%d:", &length); err != nil {
		return err
	}
	encoded := make([]byte, length)
	if _, err := io.ReadFull(f.replies, encoded); err != nil {
		return err
	}
	return json.Unmarshal(encoded, message)
}

// call sends a command, and puts its result in value unless that is nil.
func (f *firefox) call(command string, parameters object, value any) error {
	request, err := json.Marshal([]any{0, 1, command, parameters})
	if err == nil {
		_, err = fmt.Fprintf(f.connection, "%d:%s", len(request), request)
	}
	var failure struct{ Message string }
	if err == nil {
		err = f.receive(&[]any{nil, nil, &failure, &struct{ Value any }{value}})
	}
	if failure.Message != "" {
		return fmt.Errorf("%s: %s", command, failure.Message)
	}
	return err
}

func (f *firefox) navigate(address string) error {
	return f.call("WebDriver:Navigate", object{"url": address}, nil)
}

func (f *firefox) evaluate(script string) (value string, err error) {
	err = f.call("WebDriver:ExecuteScript", object{"script": "return " + script}, &value)
	return value, err
}

func (f *firefox) perform(device string, actions ...object) error {
	return f.call("WebDriver:PerformActions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func (f *firefox) drag(from, to point) error {
	return f.perform("pointer", object{"type": "pointerMove", "x": from.x, "y": from.y}, object{"type": "pointerDown", "button": 0},
		object{"type": "pointerMove", "x": to.x, "y": to.y}, object{"type": "pointerUp", "button": 0})
}

func (f *firefox) press(keys string) error {
	var actions []object
	for _, key := range keys {
		actions = append(actions, object{"type": "keyDown", "value": string(key)}, object{"type": "keyUp", "value": string(key)})
	}
	return f.perform("key", actions...)
}

func (f *firefox) resize(width, height int) error {
	return f.call("WebDriver:SetWindowRect", object{"width": width, "height": height}, nil)
}

func (f *firefox) preferDark(dark bool) error {
	err := f.call("Marionette:SetContext", object{"value": "chrome"}, nil)
	if err == nil {
		_, err = f.evaluate(fmt.Sprintf(`String(Services.prefs.setIntPref("layout.css.prefers-color-scheme.content-override", %t ? 0 : 1))`, dark))
	}
	return errors.Join(err, f.call("Marionette:SetContext", object{"value": "content"}, nil))
}

func (f *firefox) photograph() (picture []byte, err error) {
	err = f.call("WebDriver:TakeScreenshot", object{"full": false}, &picture)
	return picture, err
}
