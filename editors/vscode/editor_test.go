//go:build unix

package vscode

import (
	"bufio"
	"bytes"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/browsertest"
	_ "github.com/mro/mro/internal/cli" // so that a change to the server outdates a cached pass
	"github.com/mro/mro/internal/pythontest"
)

func TestMain(m *testing.M) {
	defer browsertest.Quit()
	m.Run()
}

// userSettings keep VS Code off the network, and keep anything from popping up over the test.
const userSettings = `{
	"telemetry.telemetryLevel": "off", "update.mode": "none", "workbench.enableExperiments": false,
	"extensions.autoCheckUpdates": false, "extensions.ignoreRecommendations": true, "json.schemaDownload.enable": false,
	"chat.disableAIFeatures": true, "git.enabled": false, "remote.autoForwardPorts": false,
	"workbench.startupEditor": "none", "workbench.secondarySideBar.defaultVisibility": "hidden", "workbench.reduceMotion": "on",
	"security.workspace.trust.startupPrompt": "never", "files.autoSave": "off"
}`

// An editor is VS Code, served by code-server and shown in a tab, with the extension and the stand-in installed.
type editor struct {
	*browsertest.Tab
	home string // holds the workspace, and all that VS Code writes
}

// openEditor builds and installs the extension, and opens testdata/workspace.txtar without trusting it.
func openEditor(tab *browsertest.Tab) *editor {
	e := &editor{tab, tab.TempDir()}
	e.Timeout = 2 * time.Minute
	python := pythontest.Newest(e.T)
	e.must(fs.WalkDir(os.DirFS("src"), ".", func(name string, _ fs.DirEntry, _ error) error {
		_, err := os.Stat(filepath.Join("src", name)) // go test notes this, and so a change outdates a cached pass
		return err
	}))
	vsix := strings.TrimSpace(e.output(exec.Command(python.Path, "-B", "../../packaging/vsix.py", "--output", e.home)))

	workspace, err := txtar.ParseFile("testdata/workspace.txtar")
	e.must(err)
	for _, file := range workspace.Files {
		e.write(file.Name, file.Data)
	}
	e.write("data/User/settings.json", []byte(userSettings))
	e.must(os.CopyFS(e.path("extensions/python"), os.DirFS("testdata/python")))
	e.output(e.codeServer("--install-extension", vsix))

	password := rand.Text()
	e.Open(e.serve(password) + "?workspace=" + url.QueryEscape(e.path("all.code-workspace")))
	e.Click("input[type=password]")
	e.Press(password + browsertest.Enter)
	e.Cleanup(e.explainFailure)
	return e
}

func (e *editor) explainFailure() {
	if !e.Failed() {
		return
	}
	e.Log("the window showed: " + strings.ReplaceAll(e.Eval("document.body.innerText"), "\n", " | "))
	for _, pattern := range []string{"remoteexthost.log", "mro.mro/mro.log"} {
		logs, _ := filepath.Glob(e.path("data/logs/*/exthost*/" + pattern))
		for _, name := range logs {
			text, _ := os.ReadFile(name) // this is only a help
			e.Logf("%s:\n%s", pattern, text)
		}
	}
}

func (e *editor) must(err error) {
	e.Helper()
	if err != nil {
		e.Fatal(err)
	}
}

func (e *editor) path(name string) string { return filepath.Join(e.home, name) }

// write makes a file, which is executable if it is a script.
func (e *editor) write(name string, content []byte) {
	mode := fs.FileMode(0o600)
	if bytes.HasPrefix(content, []byte("#!")) {
		mode = 0o700
	}
	e.must(os.MkdirAll(filepath.Dir(e.path(name)), 0o700))
	e.must(os.WriteFile(e.path(name), content, mode))
}

func (e *editor) output(command *exec.Cmd) string {
	e.Helper()
	out, err := command.CombinedOutput()
	if err != nil {
		e.Fatalf("%s: %v\n%s", command, err, out)
	}
	return string(out)
}

// codeServer prepares a command that sees nothing of the user's own settings or Python, and has no marketplace.
func (e *editor) codeServer(args ...string) *exec.Cmd {
	command := exec.Command("code-server", append(args, "--user-data-dir", e.path("data"), "--extensions-dir", e.path("extensions"))...)
	command.Env = []string{
		"HOME=" + e.path("data"), "SHELL=/bin/sh", "EXTENSIONS_GALLERY={}", "STARTED=" + e.path("started"),
		"VSCODE_CLI=1", // or it takes PATH from a login shell
		"PATH=" + e.path("site/tools") + ":" + os.Getenv("PATH"),
	}
	return command
}

// serve runs code-server until the test ends, and returns its address.
func (e *editor) serve(password string) string {
	server := e.codeServer("--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check", "--disable-proxy")
	server.Env = append(server.Env, "PASSWORD="+password)
	server.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	output, err := server.StdoutPipe()
	e.must(err)
	server.Stderr = server.Stdout
	e.must(server.Start())
	stop := func() { _ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL) } // with all that it has started
	e.Cleanup(func() {
		stop()
		_ = server.Wait() // it was killed
	})
	defer time.AfterFunc(e.Timeout, stop).Stop()

	var said strings.Builder
	announcement := regexp.MustCompile(`listening on (http://\S+)`)
	for lines := bufio.NewScanner(output); lines.Scan(); {
		fmt.Fprintln(&said, lines.Text())
		if address := announcement.FindStringSubmatch(lines.Text()); address != nil {
			go func() { _, _ = io.Copy(io.Discard, output) }()
			return address[1]
		}
	}
	e.Fatalf("code-server announced no address:\n%s", said.String())
	return ""
}

// The documents that the tests look into, as JavaScript. VS Code puts a webview's page in a frame within a frame.
const (
	window = `document`
	page   = `document.querySelector("iframe.webview").contentDocument.querySelector("#active-frame").contentDocument`
)

// texts is an expression for the texts of the elements that match a selector. The editor draws a space as a no-break space.
func texts(document, selector string) string {
	return `[...` + document + `.querySelectorAll(` + browsertest.Quote(selector) + `)].map(e => e.textContent.replaceAll("\u00a0", " "))`
}

// sees waits for an element that matches a selector and contains a text.
func (e *editor) sees(document, selector, text string) {
	e.Helper()
	// A miss gives all the texts, for the failure's message.
	e.Holds(`(texts => texts.some(text => text.includes(`+browsertest.Quote(text)+`)) || texts)(`+texts(document, selector)+`)`, "true")
}

// clickInPage clicks an element of the explorer's page.
func (e *editor) clickInPage(selector string) {
	e.Helper()
	e.Holds(page+`.querySelector(`+browsertest.Quote(selector)+`).click()`, "undefined")
}

// pickScript takes the next step towards a row of Quick Open. A view that is still opening may take the focus at any
// moment, which closes Quick Open, so each call starts from what it finds.
const pickScript = `(text, label) => {
	const input = document.querySelector(".quick-input-box input"), row = document.querySelector(".quick-input-list .focused .label-name");
	if (document.activeElement !== input) {
		document.querySelector(".command-center-center .action-item").click();
	} else if (input.value !== text) {
		input.select();
		document.execCommand("insertText", false, text);
	} else if (row?.textContent === label) {
		row.click();
		return true;
	}
	return row?.textContent;
}`

// pick enters a text in Quick Open, and takes the first row once that has a label.
func (e *editor) pick(text, label string) {
	e.Helper()
	e.Holds(fmt.Sprintf("(%s)(%s, %s)", pickScript, browsertest.Quote(text), browsertest.Quote(label)), "true")
}

// run runs a command from the palette.
func (e *editor) run(command string) {
	e.Helper()
	e.pick(">"+command, command)
}

// goTo opens a file, and puts the cursor at a place in it.
func (e *editor) goTo(file string, line, column int) {
	e.Helper()
	e.pick(fmt.Sprintf("%s:%d:%d", e.path(file), line, column), filepath.Base(file))
	e.sees(window, ".editor-group-container.active .tab.active", filepath.Base(file))
	e.isAt(line, column)
}

func (e *editor) isAt(line, column int) {
	e.Helper()
	e.Shows(`[id="status.editor.selection"]`, fmt.Sprintf("Ln %d, Col %d", line, column))
}

// counts waits until the status bar has these numbers of problems.
func (e *editor) counts(errors, warnings int) {
	e.Helper()
	e.Shows(`[id="status.problems"]`, fmt.Sprintf(" %d  %d", errors, warnings))
}
