package browser_test

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// firefox is a driver that speaks WebDriver to geckodriver.
type firefox struct {
	client http.Client
	url    string
}

type object = map[string]any

// Besides what geckodriver sets, these keep Firefox off the network. It resolves no name at all.
var firefoxPreferences = object{
	"network.dns.disabled":                       true,
	"network.trr.mode":                           5, // no DNS over HTTPS
	"network.proxy.type":                         0, // none
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"app.update.disabledForTesting":              true,
	"app.normandy.enabled":                       false,
	"extensions.update.enabled":                  false,
	"extensions.systemAddon.update.enabled":      false,
	"media.gmp-manager.updateEnabled":            false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"datareporting.healthreport.uploadEnabled":   false,
	"datareporting.usage.uploadEnabled":          false,
	"dom.push.connection.enabled":                false,
	"general.smoothScroll":                       false,
}

func startFirefox(t testing.TB) *firefox {
	binary := program(t, "firefox")
	f := &firefox{url: startGeckodriver(t), client: http.Client{Timeout: patience}}
	options := object{
		"binary": binary, "prefs": firefoxPreferences,
		"args": []string{"--headless", fmt.Sprint("--width=", windowWidth), fmt.Sprint("--height=", windowHeight)},
	}
	wanted := object{"moz:firefoxOptions": options, "timeouts": object{"script": patience.Milliseconds()}}
	var session struct{ SessionID string }
	require.NoError(t, f.call(http.MethodPost, "/session", object{"capabilities": object{"alwaysMatch": wanted}}, &session))
	f.url += "/session/" + session.SessionID
	t.Cleanup(func() { assert.NoError(t, f.call(http.MethodDelete, "", object{}, nil)) })
	return f
}

// startGeckodriver returns its address.
func startGeckodriver(t testing.TB) string {
	command := exec.Command(program(t, "geckodriver"), "--host", "127.0.0.1", "--port", "0", "--websocket-port", "0")
	command.Env = append(os.Environ(), "HOME="+t.TempDir(), "MOZ_CRASHREPORTER_DISABLE=1")
	log, err := command.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, command.Start())
	t.Cleanup(func() {
		_ = command.Process.Kill()
		_ = command.Wait()
	})
	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, address, found := strings.Cut(lines.Text(), "Listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, log) }()
			return "http://" + address
		}
	}
	t.Fatal("geckodriver ended without naming its address")
	return ""
}

func (f *firefox) call(method, path string, parameters object, value any) error {
	body, err := json.Marshal(parameters)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(method, f.url+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := f.client.Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		reason, _ := io.ReadAll(response.Body)
		return fmt.Errorf("%s %s: %s", method, path, reason)
	}
	return json.NewDecoder(response.Body).Decode(&struct{ Value any }{value})
}

func (f *firefox) navigate(url string) error {
	return f.call(http.MethodPost, "/url", object{"url": url}, nil)
}

func (f *firefox) reload() error { return f.call(http.MethodPost, "/refresh", object{}, nil) }

func (f *firefox) await(promise string) (value string, err error) {
	err = f.call(http.MethodPost, "/execute/sync", object{"script": "return " + promise, "args": []string{}}, &value)
	return value, err
}

func (f *firefox) perform(device string, actions ...object) error {
	return f.call(http.MethodPost, "/actions", object{"actions": []object{{"type": device, "id": device, "actions": actions}}}, nil)
}

func keyDown(key rune) object { return object{"type": "keyDown", "value": string(key)} }
func keyUp(key rune) object   { return object{"type": "keyUp", "value": string(key)} }

func (f *firefox) press(keys string) error {
	var actions []object
	for _, key := range keys {
		actions = append(actions, keyDown(key), keyUp(key))
	}
	return f.perform("key", actions...)
}

func (f *firefox) pressWithControl(key rune) error {
	const control = '\ue009'
	return f.perform("key", keyDown(control), keyDown(key), keyUp(key), keyUp(control))
}

func (f *firefox) drag(path ...point) error {
	moveTo := func(at point) object { return object{"type": "pointerMove", "x": at.X, "y": at.Y} }
	actions := []object{moveTo(path[0]), {"type": "pointerDown", "button": 0}}
	for _, at := range path[1:] {
		actions = append(actions, moveTo(at))
	}
	return f.perform("pointer", append(actions, object{"type": "pointerUp", "button": 0})...)
}
