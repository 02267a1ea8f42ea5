package resolve_test

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/mro/mro/internal/resolve"
)

// withInstalled analyses an archive's main.py, with its other files in site-packages. Empty files stand for compiled
// modules, so CPython can't run these cases: their answers are those of the real packages that they imitate.
func withInstalled(t *testing.T, archive *txtar.Archive) *resolve.Analysis {
	dir, env := t.TempDir(), t.TempDir()
	writeFile(t, filepath.Join(env, "pyvenv.cfg"), "version = 3.13.0\n")
	for _, file := range archive.Files {
		if file.Name == "main.py" {
			writeFile(t, filepath.Join(dir, file.Name), string(file.Data))
		} else {
			writeFile(t, filepath.Join(env, "lib", "python3.13", "site-packages", file.Name), string(file.Data))
		}
	}
	return analyse(t, dir, env)
}

func TestInstalledPackages(t *testing.T) {
	paths, _ := filepath.Glob("testdata/installed/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			archive, err := txtar.ParseFile(path)
			if err != nil {
				t.Fatal(err)
			}
			checkCase(t, testCase{want: lines(string(archive.Files[len(archive.Files)-1].Data))}, withInstalled(t, archive))
		})
	}
}

func TestMembersFromAGeneratedStubAreAGuess(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/installed/generated-stubs.txtar")
	if err != nil {
		t.Fatal(err)
	}
	a := withInstalled(t, archive)
	window := a.Module(a.Project.Abs("main.py")).Definitions(false)[0].Class
	for name, wantSure := range map[string]bool{"paint": true, "show": false, "__init__": false, "absent": false} {
		if owner, sure := ownerOf(window, name); sure != wantSure {
			t.Errorf("%s is %q's, and sure is %t", name, owner, sure)
		}
	}
}

func TestInitOfABackportedProtocolPassesNothingOn(t *testing.T) {
	a := withInstalled(t, txtar.Parse([]byte(`
-- main.py --
import typing, typing_extensions
class Standard(typing.Protocol): pass
class Backported(typing_extensions.Protocol): pass
-- typing_extensions.py --
import typing
def _no_init(self, *args, **kwargs): pass
class _ProtocolMeta(type(typing.Protocol)): pass
class Protocol(typing.Generic, metaclass=_ProtocolMeta): pass
`)))
	classes := a.Module(a.Project.Abs("main.py")).Definitions(false)
	if init := classes[0].Class.Dictionary().Entry("__init__"); !init.Forwards {
		t.Error("the standard library's passes the call on")
	}
	if init := classes[1].Class.Dictionary().Entry("__init__"); init.Forwards || init.Func == nil {
		t.Errorf("the backport's forwards: %t, and has the code %v", init.Forwards, init.Func)
	}
}
