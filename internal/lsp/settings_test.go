package lsp

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

const usesLibrary = "from lib import Base\nclass App(Base, int): pass\n"

// environments returns two, named good and bad. With the second, usesLibrary has a duplicate base.
func environments(contents sources) sources {
	for name, base := range map[string]string{"good": "class Base: pass\n", "bad": "Base = int\n"} {
		contents["../"+name+"/pyvenv.cfg"] = "version = 3.13.0\n"
		contents["../"+name+"/lib/python3.13/site-packages/lib.py"] = base
	}
	return contents
}

func (c *client) environment(name string) string { return filepath.Join(c.dir, "..", name) }

func TestEachFolderHasItsOwnEnvironment(t *testing.T) {
	c := connect(t, environments(sources{"app.py": usesLibrary, "inner/pyproject.toml": "", "inner/app.py": usesLibrary}))
	outer, inner := object{"uri": c.uri("")}, object{"uri": c.uri("inner")}
	c.settings = map[string]object{c.uri(""): {"python": "../bad"}, c.uri("inner"): {"defaultPython": c.environment("good")}}
	editor := object{"workspace": object{"configuration": true, "didChangeConfiguration": object{"dynamicRegistration": true}}}
	c.initialize(object{"workspaceFolders": []object{outer, inner}, "capabilities": editor})
	c.awaitMessage("client/registerCapability")
	c.await("app.py", "duplicate-base")
	c.open("inner/app.py")
	c.await("inner/app.py")

	c.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"removed": []object{inner}}})
	c.await("inner/app.py", "duplicate-base")
	c.notify("workspace/didChangeWorkspaceFolders", object{"event": object{"added": []object{inner}, "removed": []object{outer}}})
	c.await("inner/app.py")
	c.await("app.py")

	c.settings[c.uri("inner")] = object{"defaultPython": c.environment("bad")}
	c.notify("workspace/didChangeConfiguration", object{"settings": nil})
	c.await("inner/app.py", "duplicate-base")
	c.write("inner/pyproject.toml", "[tool.mro]\npython = '../../good'\n") // it outweighs the editor's interpreter
	c.notify("textDocument/didSave", object{})
	c.await("inner/app.py")
}

func TestSettingsOfAClientThatCannotBeAsked(t *testing.T) {
	c := connect(t, environments(sources{"app.py": usesLibrary}))
	c.initialize(object{"rootUri": c.uri(""), "initializationOptions": object{"python": "../bad"}})
	c.await("app.py", "duplicate-base")
	push := func(python any) {
		c.notify("workspace/didChangeConfiguration", object{"settings": object{"mro": object{"python": python}}})
	}
	push("../good")
	c.await("app.py")
	for python, want := range map[any]string{"../nowhere": "no such file", 3: "must be an object of strings"} {
		push(python)
		if shown := c.awaitMessage("window/showMessage"); !strings.Contains(shown, want) {
			t.Errorf("for %v: %s", python, shown)
		}
	}
	push(nil)
	c.open("app.py")
	c.await("app.py", "duplicate-base")
}

func TestAnUntrustedWorkspaceStartsNoProgram(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("the programs are shell scripts")
	}
	for _, trusted := range []bool{true, false} {
		c := connect(t, sources{"a.py": "class A(int, int): pass\n", ".git/config": "[include]\n"})
		for _, name := range []string{"python3", "git"} {
			c.write("bin/"+name, "#!/bin/sh\n: >\"$0.ran\"\nexit 1\n")
			c.check(os.Chmod(filepath.Join(c.dir, "bin", name), 0o700))
		}
		c.variables["PATH"] = filepath.Join(c.dir, "bin")
		t.Setenv("PATH", c.variables["PATH"])
		options := object{"trusted": trusted, "defaultPython": filepath.Join(c.dir, "bin", "python3")}
		c.initialize(object{"rootUri": c.uri(""), "initializationOptions": options})
		c.await("a.py", "duplicate-base")
		for _, name := range []string{"python3", "git"} {
			if _, err := os.Stat(filepath.Join(c.dir, "bin", name+".ran")); (err == nil) != trusted {
				t.Errorf("trusted: %v; the trace of %s: %v", trusted, name, err)
			}
		}
	}
}

func TestFixesAsCommands(t *testing.T) {
	c := connect(t, sources{"a.py": "class A(int, int): pass\n"})
	offer := call[struct{ Capabilities object }](c, "initialize", object{"rootUri": c.uri(""), "capabilities": object{"workspace": object{"applyEdit": true}}})
	if offer.Capabilities["codeActionProvider"] != true || new(capabilities).offer()["codeActionProvider"] != nil {
		t.Errorf("offered %v", offer)
	}
	commands := call[[]command](c, "textDocument/codeAction", object{"textDocument": object{"uri": c.uri("a.py")}, "range": textRange{}})
	call[any](c, "workspace/executeCommand", commands[0])
	if edit := c.awaitMessage("workspace/applyEdit"); !strings.Contains(edit, `"changes":{"`+c.uri("a.py")) {
		t.Errorf("asked to apply %s", edit)
	}
}
