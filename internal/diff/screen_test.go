package diff

import (
	"fmt"
	"testing"
)

// In each case, a change reaches a class whose file doesn't import the changed one for its bases.
func TestScreeningMissesNoIndirectEffect(t *testing.T) {
	const (
		base = "-- base.py --\nclass Other:\n def f(self): ...\nclass Base(Other):\n x = 'a'\n"
		leaf = "-- leaf.py --\nfrom base import Base\nclass Leaf(Base): ...\n"
		pick = "-- pick.py --\nimport base, importlib.util\nclass Picked(base.Base if importlib.util.find_spec(%q) else base.Other): ...\n"
		load = "-- c.py --\nimport os\ndef load(module, name): return os.environ[module + name]\nclass C(load('forms', 'Form')): ...\n"
		user = "import z\nclass C(z.B): ...\n"
	)
	for _, test := range []struct{ name, same, before, after string }{
		{"a constant", "-- c.py --\nfrom m import X\nclass C:\n x = X\nclass D(C): ...\n", "X = 'a'\n", "X = 'b'\n"},
		{"a flag in a body", "-- c.py --\nimport base, n\nclass C(base.Base):\n if n.ON:\n  def f(self): ...\n-- n.py --\nfrom m import X as ON\n", "X = False\n", "X = True\n"},
		{"a new patch", "", "", "import base\nbase.Base.f = lambda self: 0\n"},
		{"a patch that is gone", "", "-- p.py --\nimport base\nbase.Base.f = lambda self: 0\n", ""},
		{"a patch of another class", "-- p.py --\nimport m\nm.Target.f = lambda self: 0\n", "from base import Base as Target\n", "class Target: ...\n"},
		{"new bases", "", "", "import base\nclass Root: ...\nbase.Base.__bases__ = (Root,)\n"},
		{"old bases", "-- p.py --\nimport m\nclass Root: ...\nm.Target.__bases__ = (Root,)\n", "from base import Base as Target\n", "Target = None\n"},
		{"a new module", fmt.Sprintf(pick, "extra"), "", "-- extra.py --\n"},
		{"a module that a loader found", load, "-- shop/forms.py --\nclass Form(dict): ...\n", ""},
		{"a manage.py that is gone", "-- app/z.py --\nclass B(dict): ...\n-- app/sub/c.py --\n" + user, "-- app/manage.py --\n", ""},
		{"a new conftest.py", "-- tests/z.py --\nclass B(dict): ...\n-- tests/sub/test_c.py --\nimport base\ntry: from z import B\nexcept ImportError: B = base.Base\nclass C(B): ...\n", "", "-- tests/conftest.py --\n"},
		{"src as a package", "-- src/z.py --\nclass B(dict): ...\n-- c.py --\n" + user, "", "-- src/__init__.py --\n"},
		{"a folder that is gone", fmt.Sprintf(pick, "space"), "-- space/extra.py --\n", ""},
	} {
		t.Run(test.name, func(t *testing.T) {
			if report := run(t, test.before+test.same+base+leaf, test.after+test.same+base+leaf); len(report.Changes) == 0 {
				t.Error("nothing has changed")
			}
		})
	}
}

func TestOnlyWhatAChangeReachesIsCataloged(t *testing.T) {
	const others = "-- below.py --\nfrom m import A\nclass C(A): ...\n-- beside.py --\nfrom m import B\nclass D(B): ...\n-- apart.py --\nclass E: ...\n"
	options := prepare(t, "class A: ...\nclass B: ...\n"+others, "class A(dict): ...\nclass B: ...\n"+others, nil)
	options.BatchSize = 1
	report, err := Run(t.Context(), options)
	if err != nil {
		t.Fatal(err)
	}
	if got := bareNames(report.After.Classes()); got != "C,A,B" || report.Compared != 5 {
		t.Errorf("cataloged %s, and compared %d", got, report.Compared)
	}
}
