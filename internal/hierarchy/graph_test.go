package hierarchy_test

import (
	"strings"
	"testing"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/projecttest"
	"github.com/mro/mro/internal/resolve"
)

func TestDescendants(t *testing.T) {
	a := resolve.New(t.Context(), projecttest.Open(t, "", map[string]string{
		"mixins.py": "import gone\nclass Session(gone.Session): pass\nclass Secure(Session): pass\nclass Lone: pass",
		"other.py":  "class Session: pass\nclass Unrelated(Session): pass",
		"views.py": `import os, gone, mixins
from importlib import import_module
from gone import Secure as Renamed
Session = getattr(import_module(os.environ["APP"]), "Session")
class Checkout(Session): pass
class Express(Checkout): pass
class Vault(Renamed): pass
class Box(gone.Session[int]): pass
class Foreign(gone.Other): pass
class Both(mixins.Secure, gone.Secure): pass
class Made(type("Middle", (mixins.Session,), {})): pass
`,
		"either.py": `import os
if os.environ.get("OTHER"):
    from mixins import Session
else:
    from other import Session
class Either(Session): pass
`,
	}))
	classes, err := catalog.Load(t.Context(), a, nil, false)
	if err != nil {
		t.Fatal(err)
	}
	g := classes.Hierarchy()
	session, _ := a.Find("mixins.Session")
	lone, _ := a.Find("mixins.Lone")
	for want, got := range map[string][]*resolve.Class{
		"mixins.Secure views.Both views.Made":                              g.Descendants(session),
		"either.Either views.Checkout views.Express views.Vault views.Box": g.PossibleDescendants(session),
		"": g.PossibleDescendants(lone),
	} {
		if got := strings.Join(explain.FullNames(got), " "); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
