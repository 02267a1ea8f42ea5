//go:build unix

// Package vscode tests the extension as a user would use it: installed from its .vsix, in real VS Code.
package vscode

import (
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/mro/mro/internal/browsertest"
	"github.com/mro/mro/internal/pythontest"
)

// VS Code is slow to start, so the steps share one window. Each begins where the one before it ended.
func TestExtensionInBrowser(t *testing.T) {
	for _, program := range []string{"code-server", "npm"} {
		if _, err := exec.LookPath(program); err != nil {
			pythontest.Missing(t, program+" is not on PATH")
		}
	}
	browsertest.Chromium(t, func(tab *browsertest.Tab) {
		e := openEditor(tab)
		e.fixesAFinding()
		e.showsThePage()
		e.showsHierarchies()
		e.startsTheWorkspacesProgramsOnlyOnceTrusted()
		e.followsTheInterpreter()
		e.survivesCrashes()
		e.checksANotebook()
	})
}

const (
	code          = ".view-line"
	problem       = ".markers-panel .marker-message-line"
	notifications = ".notification-list-item-message"
)

func (e *editor) fixesAFinding() {
	e.counts(0, 1)
	e.Click(`[id="status.problems"]`)
	e.sees(window, problem, "LoginRequired.dispatch never runs in Payroll")

	e.goTo("shop/views.py", 9, 16)
	e.sees(window, code, "never runs in Payroll")
	e.run("Show or Focus Hover")
	e.sees(window, ".monaco-hover", "MRO of")
	e.Press(browsertest.Escape)
	e.PressWith(browsertest.Control, ".")
	e.sees(window, ".action-widget .focused", "class Payroll(LoginRequired, View)")
	e.Press(browsertest.Enter)
	e.sees(window, code, "class Payroll(LoginRequired, View):")
	e.counts(0, 0)
}

func (e *editor) showsThePage() {
	e.goTo("shop/views.py", 11, 10)
	e.run("mro: Show Class Page")
	e.sees(page, "h1", "Payroll(LoginRequired, View)") // the fix isn't saved
	e.sees(window, ".editor-group-container:not(.active) .tab", "Payroll")

	// An inherited body is loaded on demand, and stays open when an edit changes the page.
	e.clickInPage(`[id=".dispatch"] > summary`)
	e.sees(page, `[id=".dispatch"] pre`, `return "a response"`)
	e.Press(browsertest.Down + browsertest.Home + "    paid = 1" + browsertest.Escape)
	e.sees(page, ".member", "paid")
	e.sees(page, `[id=".dispatch"][open] pre`, `return "a response"`)

	e.clickInPage(`h1 a[href*="loginrequired"]`)
	e.sees(page, "h1", "class LoginRequired")
	e.clickInPage(`a[href$="#L4"]`)
	e.isAt(4, 1)
	e.run("mro: Back to the Previous Page")
	e.sees(page, "h1", "class Payroll")
}

func (e *editor) showsHierarchies() {
	const row = ".sidebar .monaco-list-row"
	e.goTo("shop/views.py", 4, 8)
	e.run("Types: Show Type Hierarchy")
	e.sees(window, row, "Payroll")

	// The stand-in provides calls too. It keeps VS Code's own command, and ours still has mro's answer.
	e.goTo("shop/views.py", 10, 10)
	e.run("Calls: Show Call Hierarchy")
	e.sees(window, row, "the type checker's")
	e.goTo("shop/views.py", 10, 10)
	e.run("mro: Show What This Calls")
	e.sees(window, row, "LoginRequired.dispatch")
}

// started returns the last process of each of the workspace's scripts that has run, by name.
func (e *editor) started() map[string]int {
	processes := map[string]int{}
	notes, _ := os.ReadFile(e.path("started")) // the first script makes it
	for line := range strings.Lines(string(notes)) {
		name, process, _ := strings.Cut(strings.TrimSpace(line), " ")
		processes[name], _ = strconv.Atoi(process)
	}
	return processes
}

func (e *editor) startsTheWorkspacesProgramsOnlyOnceTrusted() {
	if started := e.started(); len(started) > 0 {
		e.Fatalf("started in an untrusted workspace: %v", started)
	}
	e.Click(`[id="status.workspaceTrust"]`)
	e.Click(".workspace-trust-editor .trusted .monaco-button")
	e.sees(window, notifications, "shop/broken (from the setting mro.path) ended with exit code 3.")
	e.sees(window, notifications, "jobs/gone (from the setting mro.path) was not found.")
	e.sees(window, notifications, "shop/.old/bin/mro (from the Python environment) is too old for this extension: its version is 0.0.1.")
	e.sees(window, notifications, "(bundled) instead.")
	e.Click(".modal-editor-action-container .codicon-close")

	e.clickInPage(`h1 a[href*="loginrequired"]`) // the page outlives the server that made it
	e.sees(page, "h1", "class LoginRequired")
}

func (e *editor) followsTheInterpreter() {
	bundled, _ := filepath.Glob(e.path("extensions/mro.mro-*/bin/mro"))
	e.write("jobs/.new/bin/mro", []byte("#!/bin/sh\necho \"installed $$\" >>\"$STARTED\"\nexec '"+bundled[0]+"' \"$@\"\n"))
	e.goTo("jobs/tasks.py", 1, 1)
	e.run("Select the Other Interpreter")
	e.sees(window, problem, "Nightly cannot be created")
	e.counts(1, 0) // Report has the same bases, in a folder whose interpreter hasn't changed
	if started := e.started(); started["installed"] == 0 || started["python3"] == 0 {
		e.Fatalf("the environment's mro and the Python on PATH should have run by now: %v", started)
	}
}

// isNotified waits for a message, and clears all. It opens their list, as VS Code shows no toast for one that closely
// follows three others.
func (e *editor) isNotified(message string) {
	e.Helper()
	e.run("Notifications: Show Notifications")
	e.sees(window, ".notifications-center "+notifications, message)
	e.run("Notifications: Clear All Notifications")
	e.Shows(notifications, "")
}

func (e *editor) survivesCrashes() {
	e.run("Notifications: Clear All Notifications") // their list draws only the rows that fit
	for _, message := range []string{"mro crashed: it was ended by SIGKILL", "Starting it again", "mro crashed 3 times"} {
		e.run("mro: Show Class Page") // a server that answers this has started
		e.isNotified("Put the cursor on the name of a class")
		e.must(syscall.Kill(e.started()["installed"], syscall.SIGKILL))
		e.isNotified(message)
	}
	e.counts(0, 0)
	e.run("mro: Restart Server")
	e.counts(1, 0)
}

func (e *editor) checksANotebook() {
	e.pick(e.path("shop/draft.ipynb"), "draft.ipynb")
	e.sees(window, ".cell-editor-part "+code, "class Draft")
	e.Click(".cell-editor-part .view-lines")
	e.Press(browsertest.Down + browsertest.End + browsertest.Enter + browsertest.Home + "class Wrong(View, Draft): 1")
	e.sees(window, problem, "Wrong cannot be created")
}
