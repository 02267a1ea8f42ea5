package verify

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/dotted"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/source"
)

// Verdict is how an answer compares with CPython's.
type Verdict string

// The verdicts.
const (
	Agreed    Verdict = "agreed"    // it was exact or error, and right
	Confirmed Verdict = "confirmed" // it was partial, and right
	Corrected Verdict = "corrected" // it was partial, and the guess was off
	Disagreed Verdict = "disagreed" // it was exact or error, and wrong
	NoClass   Verdict = "no-class"  // it was partial, and the statement makes some other kind of object
	Unreached Verdict = "unreached" // the statement never ran to its end
)

// Class is the verdict on one class statement.
type Class struct {
	*resolve.Definition
	Verdict Verdict
	Actual  Outcome // unless Unreached
	Reason  string  // why it is Unreached
}

// Outcome is what CPython made of a statement. It is empty if that was no class.
type Outcome struct {
	MRO   []string
	Error string // the text of the TypeError
}

type judge struct {
	project *project.Project
	names   map[*liveClass]string // of their statements
}

func (j judge) class(m *module, d *resolve.Definition) Class {
	// The line that CPython gives a statement may be that of its first decorator.
	first, _ := d.Module.File.Position(d.Node.Start)
	last, _ := d.Place().Position()
	var runs []run
	for line := first; line <= last; line++ {
		runs = append(runs, m.runs[line]...)
	}
	if len(runs) == 0 {
		return Class{Definition: d, Verdict: Unreached, Reason: j.whyUnreached(m)}
	}
	// A statement in a loop is right only if it is right each time.
	miss := slices.IndexFunc(runs, func(r run) bool { return !j.agree(d.Class, r) })
	decisive := runs[max(miss, 0)]
	c := Class{Definition: d, Actual: j.outcome(decisive, d.Class)}
	switch sure := d.Class.Status() != resolve.Partial; {
	case sure && miss < 0:
		c.Verdict = Agreed
	case sure:
		c.Verdict = Disagreed
	case miss < 0:
		c.Verdict = Confirmed
	case len(decisive.MRO) == 0 && decisive.Refusal == nil:
		c.Verdict = NoClass
	default:
		c.Verdict = Corrected
	}
	return c
}

func (j judge) whyUnreached(m *module) string {
	switch {
	case m.failure != nil && m.cells != nil:
		return "a cell failed"
	case m.failure != nil:
		return "its module failed to import"
	case m.origin != "" && m.origin != m.path && len(m.runs) == 0:
		return "importing " + m.name + " gives " + j.project.Short(m.origin)
	}
	return "the import did not run it"
}

func (j judge) agree(class *resolve.Class, r run) bool {
	if r.Refusal != nil {
		return class.Failure != nil && class.Failure.Message == *r.Refusal
	}
	return len(r.MRO) > 0 && slices.EqualFunc(class.MRO(), r.MRO, j.same)
}

// same compares by statement where one is known, and otherwise by __name__.
func (j judge) same(class *resolve.Class, live *liveClass) bool {
	if name := j.statementName(live); name != "" {
		return class.Name() == name
	}
	return dotted.Last(class.Name()) == dotted.Last(live.Name)
}

func (j judge) statementName(live *liveClass) string {
	if kind := source.KindOf(live.File); kind != source.Python && !kind.Converted() {
		return ""
	}
	if j.names[live] == "" {
		j.names[live] = j.project.ModuleName(live.File) + "." + live.Qualname
	}
	return j.names[live]
}

// outcome names each class as the answer does, where it is in the answer, so that only differences show.
func (j judge) outcome(r run, answer *resolve.Class) (o Outcome) {
	if r.Refusal != nil {
		o.Error = *r.Refusal
	}
	unused := slices.DeleteFunc(slices.Clone(answer.MRO()), func(c *resolve.Class) bool { return c.Unknown })
	for _, live := range r.MRO {
		name := j.statementName(live)
		if i := slices.IndexFunc(unused, func(c *resolve.Class) bool { return j.same(c, live) }); i >= 0 {
			name = unused[i].Name()
			copy(unused[1:], unused[:i]) // it is mostly the first
			unused = unused[1:]
		} else if name == "" {
			name = strings.TrimPrefix(live.Module+"."+live.Name, ".")
		}
		o.MRO = append(o.MRO, name)
	}
	return o
}
