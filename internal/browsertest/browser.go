// Package browsertest runs a test, written once, in a real Chromium and a real Firefox. It drives both through
// WebDriver BiDi (https://www.w3.org/TR/webdriver-bidi/), which Firefox speaks itself and Chromium through chromedriver.
package browsertest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/mro/mro/internal/pythontest"
)

// A browser is started by the first test that needs it, and shared by the tests that follow.
type browser struct {
	name    string
	prepare func(profile string) (*launch, error)

	profile string
	process *exec.Cmd
	session *session
}

// A launch says how to start a browser.
type launch struct {
	command      *exec.Cmd
	announcement *regexp.Regexp // matches the line of output that gives the port
	capabilities object
}

var browsers = []*browser{{name: "chromium", prepare: chromium}, {name: "firefox", prepare: firefox}}

// Each runs a test in a new tab of each browser at once, as the subtests "chromium" and "firefox".
// The tab has cookies and storage of its own. A script's uncaught error fails the test.
// Tests that call Each must not be parallel, and their package's TestMain must call Quit.
func Each(t *testing.T, test func(*Tab)) {
	t.Helper()
	var subtests sync.WaitGroup
	for _, b := range browsers {
		subtests.Go(func() { b.run(t, test) })
	}
	subtests.Wait()
}

// Chromium is Each for Chromium alone.
func Chromium(t *testing.T, test func(*Tab)) { browsers[0].run(t, test) }

func (b *browser) run(t *testing.T, test func(*Tab)) {
	t.Run(b.name, func(t *testing.T) {
		if b.session == nil {
			b.start(t)
		}
		test(newTab(t, b.session))
	})
}

// Quit closes the browsers that were started.
func Quit() {
	for _, b := range browsers {
		b.quit()
	}
}

func (b *browser) start(t *testing.T) {
	var err error
	if b.profile, err = os.MkdirTemp("", "mro-"+b.name); err != nil { //nolint:usetesting // it outlives the test
		t.Fatal(err)
	}
	l, err := b.prepare(b.profile)
	if err != nil {
		b.quit()
		pythontest.Missing(t, err.Error())
	}
	if err := b.connect(l); err != nil {
		b.quit()
		t.Fatalf("starting %s: %v", b.name, err)
	}
}

func (b *browser) connect(l *launch) error {
	output, err := l.command.StdoutPipe()
	if err != nil {
		return err
	}
	l.command.Stderr = l.command.Stdout
	if err := l.command.Start(); err != nil {
		return err
	}
	b.process = l.command
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Minute)
	defer cancel()
	defer context.AfterFunc(ctx, func() { _ = output.Close() })() // ends the wait for a browser that hangs

	var said strings.Builder
	for lines := bufio.NewScanner(output); lines.Scan(); {
		fmt.Fprintln(&said, lines.Text())
		if port := l.announcement.FindStringSubmatch(lines.Text()); port != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			b.session, err = newSession(ctx, "ws://127.0.0.1:"+port[1]+"/session", l.capabilities)
			return err
		}
	}
	return fmt.Errorf("it announced no port:\n%s", said.String())
}

// quit does what it can: a browser that has crashed has nothing left to close.
func (b *browser) quit() {
	if b.session != nil {
		b.session.close()
	}
	if b.process != nil {
		_ = b.process.Process.Kill()
		_ = b.process.Wait()
	}
	_ = os.RemoveAll(b.profile)
	b.profile, b.process, b.session = "", nil, nil
}

func chromium(profile string) (*launch, error) {
	program, err := exec.LookPath("chromium")
	if err != nil {
		return nil, err
	}
	driver := exec.Command("chromedriver", "--port=0")
	args := []string{
		"--headless", "--user-data-dir=" + profile, "--disable-gpu", "--disable-dev-shm-usage", "--no-first-run",
		"--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync",
		"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
		"--remote-debugging-pipe", // so that it ends with its driver
	}
	if os.Geteuid() == 0 { // Chromium won't start as root otherwise
		args = append(args, "--no-sandbox")
	}
	capabilities := object{"goog:chromeOptions": object{"binary": program, "args": args}}
	return &launch{driver, regexp.MustCompile(`started successfully on port (\d+)`), capabilities}, driver.Err
}

// firefoxSettings keep Firefox off the network. It turns off most such things itself under automation, but only once it has started.
const firefoxSettings = `
user_pref("network.dns.disabled", true);
user_pref("network.captive-portal-service.enabled", false);
user_pref("network.connectivity-service.enabled", false);
user_pref("services.settings.server", "data:,#remote-settings-dummy/v1");
user_pref("app.normandy.enabled", false);
user_pref("app.update.disabledForTesting", true);
user_pref("datareporting.policy.dataSubmissionEnabled", false);
user_pref("datareporting.healthreport.uploadEnabled", false);
user_pref("browser.newtabpage.enabled", false);
user_pref("browser.startup.page", 0);
user_pref("dom.ipc.processPrelaunch.enabled", false);
`

func firefox(profile string) (*launch, error) {
	program, err := exec.LookPath("firefox-esr")
	if err != nil {
		if program, err = exec.LookPath("firefox"); err != nil {
			return nil, err
		}
	}
	command := exec.Command(program, "--headless", "--no-remote", "--profile", profile, "--remote-debugging-port=0")
	command.Env = append(os.Environ(), "MOZ_CRASHREPORTER_DISABLE=1", "MOZ_REMOTE_SETTINGS_DEVTOOLS=1") // the second lets settings name that server
	err = os.WriteFile(filepath.Join(profile, "user.js"), []byte(firefoxSettings), 0o600)
	return &launch{command, regexp.MustCompile(`WebDriver BiDi listening on ws://\S+:(\d+)`), object{}}, err
}
