package resolve_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/projecttest"
	"github.com/mro/mro/internal/resolve"
)

// answersFor spells the answer for each class statement of a file.
func answersFor(a *resolve.Analysis, path string) (answers string) {
	for _, d := range a.Module(path).Definitions(false) {
		answers += fmt.Sprintln(d.Name, d.Class.Status(), describe(d.Class))
	}
	return answers
}

// checkOrders asks about each file in an analysis of its own, and then about all in shuffled orders.
func checkOrders(t *testing.T, p *project.Project, paths []string) {
	t.Helper()
	alone := map[string]string{}
	for _, path := range paths {
		alone[path] = answersFor(resolve.New(t.Context(), p), path)
	}
	for seed := range uint64(3) {
		rand.New(rand.NewPCG(seed, 0)).Shuffle(len(paths), func(i, j int) { paths[i], paths[j] = paths[j], paths[i] })
		a := resolve.New(t.Context(), p)
		for _, path := range paths {
			if got := answersFor(a, path); got != alone[path] {
				t.Errorf("%s in order %d:\n%s\nalone:\n%s", path, seed, got, alone[path])
			}
		}
	}
}

func TestOrderOfQuestionsInCases(t *testing.T) {
	eachCase(t, func(t *testing.T, c testCase, dir string) {
		var paths []string
		for _, file := range c.archive.Files {
			if filepath.Ext(file.Name) == ".py" {
				paths = append(paths, filepath.Join(dir, file.Name))
			}
		}
		checkOrders(t, analyse(t, dir, "").Project, paths)
	})
}

func TestOrderOfQuestionsInTheLibrary(t *testing.T) {
	p := analyse(t, t.TempDir(), python313(t).Path).Project
	var folders []string
	for _, name := range []string{"asyncio", "email", "importlib", "multiprocessing", "unittest"} {
		folders = append(folders, filepath.Join(p.Env.Stdlib, name))
	}
	paths, problems := p.Walk(folders)
	if len(problems) > 0 {
		t.Fatal(problems)
	}
	checkOrders(t, p, paths)
}

func TestAModuleIsCompiledWhetherItIsNamedOrImported(t *testing.T) {
	p := projecttest.Open(t, "", map[string]string{"fast.py": "class Row:\n    size = 1\n", "fast.abi3.so": "", "fast.pyd": ""})
	imported, _ := resolve.New(t.Context(), p).Find("fast.Row")
	named := resolve.New(t.Context(), p).Module(filepath.Join(p.Root, "fast.py")).Find("Row")
	for how, class := range map[string]*resolve.Class{"imported": imported, "named": named} {
		if len(class.Dictionary().Entry("size").Doubts) == 0 {
			t.Errorf("%s, it is sure that compiling keeps Row.size", how)
		}
	}
}
