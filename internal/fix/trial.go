package fix

import (
	"context"
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
)

type dependent = hierarchy.Dependent

// trial is the project as it would be after some edits. It analyses only the modules that it is asked about.
type trial struct {
	before, after *check.Checker
	changes       []edit.Change
	modules       map[*resolve.Module]*resolve.Module // by the module as it was
}

func newTrial(ctx context.Context, before *check.Checker, changes []edit.Change) *trial {
	files := slices.DeleteFunc(slices.Clone(changes), func(change edit.Change) bool { return !hierarchy.IsFile(change.File.Path) })
	analysis := resolve.New(ctx, edit.Preview(before.Analysis.Project, files))
	return &trial{before, before.On(analysis), changes, map[*resolve.Module]*resolve.Module{}}
}

// size returns the number of class statements that the trial has analysed.
func (t *trial) size() (classes int) {
	for _, module := range t.modules {
		classes += len(module.Definitions(true))
	}
	return classes
}

// lostAny reports whether one of the dependents has no counterpart.
func (t *trial) lostAny(dependents []dependent) bool {
	return slices.ContainsFunc(dependents, func(old dependent) bool { return t.counterpart(old).Class == nil })
}

// breaksMethod reports whether the edits leave a syntax error in a method, where the file's own errors don't show it.
func (t *trial) breaksMethod(old dependent) bool {
	broken := func(checker *check.Checker, class *resolve.Class) (count int) {
		for _, def := range checker.Index.Outline(class).Defs() {
			if body.Of(def).Problem != nil {
				count++
			}
		}
		return count
	}
	return broken(t.after, t.counterpart(old).Class) > broken(t.before, old.Class)
}

// counterpart returns what has become of a dependent. It has no Class if the edits have broken its file, or its call.
func (t *trial) counterpart(old dependent) dependent {
	module := t.modules[old.Module]
	if module == nil {
		module = reopen(t.after.Analysis, old.Module, t.changes)
		t.modules[old.Module] = module
		t.after.Hierarchy.Add(module)
	}
	if module.File == nil || len(module.File.Errors) > len(old.Module.File.Errors) {
		return dependent{}
	}
	now, found := t.after.Hierarchy.Counterpart(old, module)
	if found {
		t.after.CopyInstances(now.Class, t.before.Context, old.Class)
	}
	return now
}

// reopen returns a module in another analysis. Standard input and sketches are in no project, so it changes those itself.
func reopen(a *resolve.Analysis, old *resolve.Module, changes []edit.Change) *resolve.Module {
	if hierarchy.IsFile(old.Path) {
		return a.Module(old.Path)
	}
	for _, change := range changes {
		if change.File == old.File {
			return a.Main(source.Pasted(old.Path, change.Text))
		}
	}
	return a.Main(old.File)
}
