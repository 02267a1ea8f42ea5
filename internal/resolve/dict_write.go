package resolve

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// classWrite is an assignment to an attribute of a class, or its deletion, that a follower has found.
type classWrite struct {
	class *Class // nil if it may go to any class of the module
	at    point
	node  syntax.Node
	value value // a thunk, or deleted
	runs  verdict

	patcher string // the path of the module whose import makes it, if that isn't the class's own

	name    string       // empty if it is computed
	pattern body.Pattern // of a computed name
	methods bool         // a computed name may be a method's, and not only a plain attribute's
}

func (w classWrite) place() Place { return w.at.place(w.node) }

// writer is the doubt that a write under a computed name leaves.
func (w classWrite) writer() dynamicWriter {
	writer := dynamicWriter{who: w.at.quote(w.node), place: w.place()}
	if w.class != nil {
		writer.attributes = patterns{w.pattern}
	}
	if w.methods {
		writer.methods = patterns{w.pattern}
	}
	return writer
}

// root returns the top-level statement that leads to the write.
func (w classWrite) root() point {
	at := w.at
	for at.frame.caller.frame != nil {
		at = at.frame.caller
	}
	return at
}

// targets follows the attributes that a statement assigns or deletes.
func (w *follower) targets(at point, stmt syntax.Stmt, when *condition) {
	for _, target := range scope.Targets(stmt) {
		attribute, ok := target.(*syntax.Attribute)
		if !ok || !w.mayReach(at, attribute.Value) {
			continue
		}
		write := classWrite{at: at, node: stmt, name: at.frame.index.Mangle(attribute.Attr.Name), value: at.storedBy(stmt, attribute)}
		owner := settle(at.eval(attribute.Value))
		if class, ok := owner.(*Class); !ok || !class.isPatchedThrough(at.frame, attribute.Value) {
			w.record(write, owner, attribute.Value, when)
		}
	}
}

// storedBy returns what a statement puts into one of its targets.
func (at point) storedBy(stmt syntax.Stmt, target syntax.Expr) value {
	if isNode[*syntax.Delete](stmt) {
		return deleted{}
	}
	s, isAssign := stmt.(*syntax.Assign)
	if e := scope.AssignedValue(stmt); e != nil && (!isAssign || slices.Contains(s.Targets, target)) {
		return at.later(e)
	}
	return at.unknown(target)
}

// isPatchedThrough reports whether evaluation already follows what a scope assigns through this variable.
func (c *Class) isPatchedThrough(f *frame, variable syntax.Expr) bool {
	return slices.ContainsFunc(c.patches, func(p patch) bool { return p.frame.index == f.index && p.name == f.index.Dotted(variable) })
}

// byName follows a call of setattr or delattr.
func (w *follower) byName(write classWrite, c *call, when *condition) {
	owner, name := settle(c.arg(0)), settle(c.arg(1))
	if !some(owner, func(v value) bool { return is[*Class](v) || is[*unknown](v) }) {
		return
	}
	if !is[deleted](write.value) && c.at.isKeyOf(expressionOf(c.args[0]), expressionOf(c.args[1])) && !when.verdict().is(true) {
		return // it wraps some of the class's own members where they are
	}
	if !some(name, func(option value) bool { return !is[str](option) }) {
		some(name, func(option value) bool {
			write.name = string(option.(str))
			w.record(write, owner, expressionOf(c.args[0]), when.perhaps(true, doubtOf(name)))
			return false
		})
		return
	}
	write.pattern = patternOf(c.args[1], variablesFollowed)
	switch natureOf(write.value) {
	case code:
		write.methods = true
	case anything:
		// A library that builds classes keeps one in an attribute, and its summary has the names that it spells.
		write.methods = !w.inherited && is[*Class](owner) && !isNode[*syntax.Attribute](origin(c.args[0]))
	}
	w.record(write, owner, expressionOf(c.args[0]), when)
}

// record adds a write for each wanted class that the owner may be. The owner's expression may be nil.
func (w *follower) record(write classWrite, owner value, written syntax.Expr, when *condition) {
	if keptByType(write.name) || write.at.analysis().task.fuel < 0 {
		return
	}
	some(owner, func(option value) bool {
		class, isClass := option.(*Class)
		isSuspect := is[*unknown](option) && write.at.mayBeClass(written)
		switch {
		case is[*unknown](option) && w.only != nil:
			w.lost = true
		case isClass && w.wants(class), isSuspect:
			write.class, write.runs = class, when.perhaps(isClass, doubtOf(owner)).verdict()
			if !write.runs.is(false) {
				w.writes = append(w.writes, write)
			}
		}
		return false
	})
}

// keptByType reports whether assigning this attribute of a class leaves its dictionary alone.
func keptByType(name string) bool {
	return name == "__name__" || name == "__qualname__" || name == "__bases__" || name == "__class__"
}
