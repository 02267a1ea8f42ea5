package body_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/pythontest"
	"github.com/mro/mro/internal/syntax"
)

func factsOf(code string) *body.Facts {
	file := syntax.ParseText("m.py", "def m(self, x, *args, **kw):\n  "+strings.ReplaceAll(code, "\n", "\n  "))
	return body.Of(file.Body[0].(*syntax.FuncDef))
}

// spell writes a use as "call self.m", with ? if it is conditional and ! if super is misused.
func spell(use *body.Use) string {
	action := []string{"call", "read", "write", "del", "test", "escape"}[use.Action]
	on := []string{"self", "class", "super", "after", "after-own", "named"}[use.On]
	if use.Ref != nil && use.Ref.Name != "" {
		on += ":" + use.Ref.Name
	}
	name := use.Name
	if p := use.Pattern; p != nil {
		name = p.Prefix + "<" + p.Among + ">" + p.Suffix
	}
	text := strings.TrimSuffix(action+" "+on+"."+name, ".")
	if use.Misuse != body.None {
		text += "!"
	}
	if use.Conditional {
		text += "?"
	}
	return text
}

func TestUses(t *testing.T) {
	for code, want := range map[string]string{
		"self.a(self.b)":                               "read self.b, call self.a",
		"self . a () # self.b()\n'self.c()'":           "call self.a",
		"self.a, (y, self.b) = x\ndel self.c":          "write self.a, write self.b, del self.c",
		"self.n += 1":                                  "read self.n, write self.n",
		"if x: raise E\nself.a()":                      "call self.a",
		"if x: return\nself.a()":                       "call self.a?",
		"with f(): return self.a()\nself.b()":          "call self.a, call self.b?",
		"return\nself.a()":                             "",
		"type(self).a()\nself.__class__.b = 1":         "call class.a, write class.b",
		"k = type(self)\nk.a()":                        "call class.a",
		"super().a()\nsuper(B, self).b":                "call super.a, read after:B.b",
		"super(self.__class__, self).m()":              "call after-own.m",
		"up = super()\nup.a()":                         "call super.a",
		"super(B, x).a()":                              "",
		"super.a()\nsuper(B).a()":                      "call super.a!, call super.a!",
		"super(self, B).a()":                           "call super.a!",
		"sum(super().a() for y in x)":                  "call super.a!?",
		"f = super().a\nsum(f() for y in x)":           "read super.a, call super.a?",
		"sum(y for y in super().a())":                  "call super.a",
		"def f(): super().a()":                         "call super.a!?",
		"def f(self): self.a()":                        "",
		"class C:\n  def f(s): s.a()":                  "",
		"m.B.a(self)\nB.m()\nB.other()":                "call named:m.B.a, call named:B.m",
		"for b in (A, B): b.a(self)":                   "call named:A.a?, call named:B.a?",
		"B.size.fset(self, 1)":                         "call named:B.size",
		"f(1, self)\nx.owner = self":                   "escape self:f, escape self",
		"f = self.a if x else self.b\nf()":             "read self.a?, read self.b?, call self.a?, call self.b?",
		"getattr(self, 'a')()":                         "call self.a",
		"getattr(self, 'on_' + x)()":                   "call self.on_<>",
		"n = f'on_{x}_end'\ngetattr(self, n)":          "read self.on_<>_end",
		"getattr(self, 'on_%s' % x, None)":             "read self.on_<>",
		"for n in 'a', 'b': getattr(self, n)()":        "call self.a?, call self.b?",
		"if x.k() in self.ks: getattr(self, x.k())":    "read self.ks, read self.<ks>?",
		"if x in self.ks: f = getattr(self, x)\nf()":   "read self.ks, read self.<ks>?, call self.<ks>",
		"setattr(self, 'a', 1)\nsetattr(self, x, 1)":   "write self.a, write self.<>",
		"vars(self).update(x)\nself.__dict__['a'] = 1": "write self.<>, write self.a",
		"object.__setattr__(self, 'a', 1)":             "call named:object.__setattr__, write self.a",
		"hasattr(super(), 'a')":                        "test super.a",
		"self[x] = len(self)\ndel self[x]":             "call self.__len__, call self.__setitem__, call self.__delitem__",
		"len = x\nlen(self)":                           "escape self",
		"x in self\nfor y in self: pass":               "call self.__contains__, call self.__iter__",
		"if not self: -self + 1":                       "call self.__bool__, call self.__neg__?",
		"x * self\nself < x":                           "call self.__rmul__?, call self.__lt__",
		"f'{self!r}' + '%d %s' % (x, self)":            "call self.__repr__, call self.__str__",
		"with self: self()":                            "call self.__enter__, call self.__call__, call self.__exit__",
	} {
		var got []string
		for _, use := range factsOf(code).Uses {
			got = append(got, spell(use))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("got  %s\nwant %s\nfor %s", strings.Join(got, ", "), want, code)
		}
	}
}

func TestKwargs(t *testing.T) {
	for code, want := range map[string]string{
		"pass":                        "",
		"super().m(**kw)":             "passed",
		"super().m(**{'a': 1, **kw})": "passed",
		"f(**kw)":                     "shown",
		"for k in kw: f(kw.items())":  "shown",
		"self.options = kw":           "escapes",
		"f(locals())":                 "escapes",
		"kw = dict(kw)\nself.f(**kw)": "escapes",
		"if kw: raise E":              "tested",
		"kw.pop('a')\nkw.get('b')\nkw['c'] = 'd' in kw\nkw.setdefault('e', 1)": "pop a get b? has d? set c default e?",
		"d = {'a': 1}\nd.update(kw)\nsuper().m(**d)":                           "default a? passed",
		"kw.pop(x)": "escapes",
	} {
		facts := factsOf(code)
		var got []string
		for _, key := range facts.Keys {
			got = append(got, []string{"get", "has", "pop", "set", "default"}[key.Operation], key.Name+map[bool]string{true: "?"}[key.Optional])
		}
		for i, holds := range []bool{facts.Kwargs.PassedOn, facts.Kwargs.Tested != 0, facts.Kwargs.Changes != syntax.Span{}, facts.Kwargs.Escaped() && facts.Kwargs.Changes == syntax.Span{}} {
			if holds {
				got = append(got, []string{"passed", "tested", "escapes", "shown"}[i])
			}
		}
		if strings.Join(got, " ") != want {
			t.Errorf("got %q, want %q, for %s", got, want, code)
		}
	}
}

func TestShapes(t *testing.T) {
	for code, want := range map[string]body.Shape{
		"'doc'\n...": body.Empty, "return None": body.Empty, "'doc'\nraise E(x)": body.OnlyRaises, "return ()": body.ReturnsConstant,
		"return x": body.ReturnsArgument, "return x.y": body.Works, "f()\nraise E": body.Works,
	} {
		if got := factsOf(code).Shape; got != want {
			t.Errorf("got %d, want %d, for %s", got, want, code)
		}
	}
}

func TestProblems(t *testing.T) {
	long := "[" + strings.Repeat("1, ", 40) + "2 3]"
	for _, code := range []string{
		"f()\n super().m()", "x = = 1", "def f():\n  x = = 1", "x = " + long, "class C:\n  def f(self):\n    = 1", "f(\uff08)",
		strings.Repeat("if x: self.a()\n", body.MaxSteps),
	} {
		if factsOf(code).Problem == nil {
			t.Errorf("no problem in %.60s", code)
		}
	}
}

// checkMentions holds the search of the text to its promise.
func checkMentions(t *testing.T, file *syntax.File) (functions int) {
	for _, stmt := range file.Body {
		syntax.Inspect(stmt, func(n syntax.Node) bool {
			def, ok := n.(*syntax.FuncDef)
			if !ok {
				return true
			}
			functions++
			mentioned := map[string]body.Mention{}
			for name, how := range body.Mentions(def) {
				mentioned[name] |= how
			}
			for _, use := range body.Of(def).Uses {
				if use.On != body.Self || use.Indirect || use.Action == body.Escape || use.Name == "" || use.Part != "" {
					continue
				}
				needed := map[body.Action]body.Mention{body.Call: body.MayCall, body.Write: body.MayWrite}[use.Action]
				if how, ok := mentioned[use.Name]; !ok || how&needed != needed || !body.MayName(def, use.Name) || use.Action == body.Write && !body.MayAssign(def, use.Name) {
					line, _ := file.Position(use.Start)
					t.Errorf("%s:%d: %s is not among the mentions", file.Path, line, spell(use))
				}
			}
			checkOpening(t, def)
			return true
		})
	}
	return functions
}

// checkOpening holds the opening of a function to the facts of the whole.
func checkOpening(t *testing.T, def *syntax.FuncDef) {
	whole, opening := body.Of(def), body.OpeningOf(def)
	for i, use := range whole.Uses {
		handsOver := use.On.IsSuper() || use.On == body.Named && use.Name == def.Name.Name
		if i < len(opening.Uses) && opening.Uses[i].Span != use.Span || i >= len(opening.Uses) && handsOver {
			t.Errorf("%s: the opening of %s lacks %s", def.File().Path, def.Name.Name, spell(use))
		}
	}
	if len(opening.Keys) != len(whole.Keys) || opening.Kwargs.PassedOn != whole.Kwargs.PassedOn || opening.Args.PassedOn != whole.Args.PassedOn {
		t.Errorf("%s: the opening of %s has %v, and the whole %v", def.File().Path, def.Name.Name, opening, whole)
	}
}

func TestMentionsCoverTheStandardLibrary(t *testing.T) {
	library := strings.TrimSpace(pythontest.Newest(t).Run(t, "import os; print(os.path.dirname(os.__file__))", "-"))
	paths, _ := filepath.Glob(filepath.Join(library, "*.py"))
	functions := 0
	for _, path := range paths {
		text, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		functions += checkMentions(t, syntax.ParseText(path, string(text)))
	}
	if functions < 1000 {
		t.Errorf("only %d functions in %s", functions, library)
	}
}

func FuzzFacts(f *testing.F) {
	filler := strings.Repeat("self.step()\n  ", 20)
	for _, code := range []string{
		"(self # c\n  ).\uff41 = 1", "n = 'a'\n  n = n + n\n  getattr(self, n)()", "try: return self.a()\n  finally: super().b()",
		"for self.a in x: break", "x = x[0]\n  x.m(self)", "with f() as self.a, self: pass",
		"f(y for a, self.b, c in x)", "for(a, self.b, c) in x: pass", "if x: self.a: int = 1", "with x as(a, self.b, c): pass",
		"s = super()\n  " + filler + "s.m()", "m = getattr(super(), x)\n  " + filler + "m()", "d = {}\n  d.update(kw)\n  " + filler + "self.f(**d)",
		"try: super().m()\n  except E:\n    " + strings.ReplaceAll(filler, "\n", "\n  ") + "pass\n  " + filler + "self.a = 1",
	} {
		f.Add(fmt.Sprintf("def m(self, x, **kw):\n  %s\n", code))
	}
	f.Fuzz(func(t *testing.T, source string) { checkMentions(t, syntax.ParseText("m.py", source)) })
}
