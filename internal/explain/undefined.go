package explain

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
)

// UndefinedBase returns the error for a class statement that needs a name which surely doesn't exist.
func UndefinedBase(d *resolve.Definition) (Diagnostic, bool) {
	u := d.UndefinedBase()
	if u == nil {
		return Diagnostic{}, false
	}
	diagnostic := Diagnostic{
		Rule: string(resolve.InvalidBase), Severity: Error, Place: BasesOf(d.Place(), d.Node),
		Message: d.Node.Name.Name + " cannot be created: " + DescribeUndefined(u),
	}
	note := func(message string, place resolve.Place) {
		if place.File != nil {
			diagnostic.Notes = append(diagnostic.Notes, Note{Message: message, Code: Excerpt(place), Place: place})
		}
	}
	if u.Place.File == d.Module.File && d.Place().Contains(u.Place.Start) {
		diagnostic.Place = u.Place
	} else {
		note("the name is used here", u.Place)
	}
	note("only type checkers see this", u.OnlyForTypeCheckers)
	note("this comes too late", u.Later)
	return diagnostic, true
}

// DescribeUndefined says what is missing, and what may have been meant.
func DescribeUndefined(u *resolve.Undefined) string {
	cause := "the name " + u.Name + " is not defined"
	if u.Module != nil {
		cause = "the module " + u.Module.Name + " has no " + u.Name
	}
	if len(u.Similar) > 0 && u.Similar[0] != u.Name {
		cause += "; did you mean " + u.Similar[0] + "?"
	}
	return cause
}

// RefusedCalls returns an error for each of a module's calls that makes a class which CPython is sure to refuse.
// It leaves out those that are expected to fail, and those that a class statement of the module is reported for.
func RefusedCalls(module *resolve.Module) (diagnostics []Diagnostic) {
	calls := slices.DeleteFunc(module.ClassCalls(resolve.CallFilter{}), func(call *resolve.ClassCall) bool { return !SurelyFails(call.Class) })
	reported := map[resolve.Place]bool{}
	for _, call := range calls {
		class := call.Class
		if reported[call.Place] || call.ExpectsFailure() || failsInStatement(class, module) {
			continue
		}
		d := Diagnose(class)
		if d.Place = call.Place; class.Place != call.Place {
			if slices.ContainsFunc(calls, func(inner *resolve.ClassCall) bool { return inner.Place == class.Place }) {
				continue // the factory fails whatever it is given
			}
			d.Notes = slices.Insert(d.Notes, 0, Note{Message: class.BareName() + " is made here", Code: Excerpt(class.Place), Place: class.Place})
		}
		reported[call.Place], diagnostics = true, append(diagnostics, d)
	}
	return diagnostics
}

// failsInStatement reports whether a class statement shows the failure: the class's own, or that of a subclass in the module.
func failsInStatement(class *resolve.Class, module *resolve.Module) bool {
	same := func(other *resolve.Class) bool {
		return other.Place == class.Place && SurelyFails(other) && slices.Equal(FullNames(other.Bases()), FullNames(class.Bases()))
	}
	return slices.ContainsFunc(class.Module.Definitions(true), func(d *resolve.Definition) bool { return same(d.Class) }) ||
		slices.ContainsFunc(module.Definitions(true), func(d *resolve.Definition) bool { return slices.ContainsFunc(d.Class.Bases(), same) })
}
