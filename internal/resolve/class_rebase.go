package resolve

import (
	"maps"
	"slices"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// rebasing is an assignment to a class's __bases__. It always leaves a doubt, as it matters when it
// runs, and CPython may refuse it.
type rebasing struct {
	doubt *Doubt
	bases []*Class // the new ones, if they can be told
}

// rebases returns a doubt if the frame assigns __bases__ through this variable.
func (f *frame) rebases(name string) *Doubt {
	if v := f.index.Variable(name + ".__bases__"); v != nil {
		for _, site := range v.Sites {
			if f.module.File.Refers(site.Node, "__bases__") {
				return f.end().rebasing(site.Stmt)
			}
		}
	}
	return nil
}

func (at point) rebasing(node syntax.Node) *Doubt {
	return at.doubt(Reordered, node, at.quote(node)+" changes the bases of a class")
}

// ApplyRebasings lets what this module does to the bases of other modules' classes count against those.
// Call it before asking any class for its Status, MRO, Bases or Doubts.
func (m *Module) ApplyRebasings() {
	if m.AssignsBases() {
		maps.Copy(m.analysis.rebasings, m.rebased())
	}
}

// AssignsBases reports whether ApplyRebasings has anything to look at.
func (m *Module) AssignsBases() bool {
	return m.File != nil && scope.Has(m.File.Body, func(stmt syntax.Stmt) bool { return basesTarget(stmt) != nil })
}

// basesTarget returns the x.__bases__ that a statement assigns; nil if there is none.
func basesTarget(stmt syntax.Stmt) *syntax.Attribute {
	var targets []syntax.Expr
	switch s := stmt.(type) {
	case *syntax.Assign:
		targets = s.Targets
	case *syntax.AugAssign:
		targets = []syntax.Expr{s.Target}
	}
	for _, target := range targets {
		if target, ok := target.(*syntax.Attribute); ok && target.Attr.Name == "__bases__" {
			return target
		}
	}
	return nil
}

// rebased finds the classes whose bases the module's top level changes: by an assignment, or by calling a helper.
func (m *Module) rebased() map[*Class]rebasing {
	if m.scanned || m.File == nil {
		return m.rebasings
	}
	m.scanned = true
	ask(m.analysis, func() bool {
		mentions := func(c *scope.Compound) bool {
			return isNode[*syntax.For](c.Stmt) && len(m.assignments("__bases__")) > 0 || m.File.Refers(c.Stmt, "__bases__")
		}
		return m.top().eachStatement(m.top().index.Top, mentions, m.noteRebasing)
	})
	return m.rebasings
}

func (m *Module) noteRebased(owner value, change rebasing) {
	if class, _ := likeliest(owner); is[*Class](class) {
		if m.rebasings == nil {
			m.rebasings = map[*Class]rebasing{}
		}
		m.rebasings[class.(*Class)] = change
	}
}

func (m *Module) noteRebasing(at point, stmt syntax.Stmt) {
	note := func(owner syntax.Expr, bases []*Class) {
		m.noteRebased(at.eval(owner), rebasing{at.rebasing(stmt), bases})
	}
	target, call := basesTarget(stmt), callIn(stmt)
	switch s := stmt.(type) {
	case *syntax.Assign:
		if target != nil {
			note(target.Value, at.knownClasses(at.assigned(s), s))
		} else if given := m.callOfOwn(s.Value); given != nil && len(given.Args) == 1 {
			call = given // a decorator, applied by hand
		}
	case *syntax.AugAssign:
		if target != nil {
			note(target.Value, at.knownClasses(at.augmented(s, at.eval(target)), s))
		}
	}
	if call == nil {
		return
	}
	if scope.SetsAttribute(call.Func) && len(call.Args) > 1 && m.File.HasString(call.Args[1].Value, "__bases__") {
		note(call.Args[0].Value, at.knownClasses(at.arguments(call, call.Args).arg(2), stmt))
	} else if m.mayRebaseBy(call) && assignsBases(at.eval(call.Func)) {
		for _, arg := range call.Args {
			note(arg.Value, nil)
		}
		for _, write := range m.assignments("__bases__") {
			if write.Func == nil {
				continue
			}
			if class, ok := m.ownerOf(write).(*Class); ok && m.rebasings[class].doubt == nil { // the function names the class itself
				m.noteRebased(class, rebasing{doubt: at.rebasing(write.Target)})
			}
		}
	}
}

// mayRebaseBy reports whether a call is worth following: it gets or goes to one of the module's own classes or functions.
// A function counts as an argument too, as it may choose the bases of a class that a call has made.
func (m *Module) mayRebaseBy(call *syntax.Call) bool {
	isOwn := func(arg syntax.Arg) bool { return m.defines(arg.Value) }
	return slices.ContainsFunc(call.Args, isOwn) || m.defines(call.Func)
}

// knownClasses returns the items of a sequence if all are classes; else nil.
func (at point) knownClasses(v value, node syntax.Node) (classes []*Class) {
	for _, item := range at.iterate(v, node).items {
		guess, _ := likeliest(force(item))
		class, ok := guess.(*Class)
		if !ok {
			return nil
		}
		classes = append(classes, class)
	}
	return classes
}

// callOfOwn returns e if it is a call of one of the module's own functions or classes; else nil.
func (m *Module) callOfOwn(e syntax.Expr) *syntax.Call {
	if lazy, ok := e.(*syntax.Lazy); ok && !m.defines(&syntax.Name{ID: lazy.Head()}) {
		return nil
	}
	if call, ok := syntax.Force(e).(*syntax.Call); ok && m.defines(call.Func) {
		return call
	}
	return nil
}

// defines reports whether an expression is a name that one of the module's def or class statements binds.
func (m *Module) defines(e syntax.Expr) bool {
	name, ok := e.(*syntax.Name)
	return ok && slices.ContainsFunc(m.top().index.Named(name.ID), func(site *scope.Site) bool { return site.Kind == scope.Defined })
}

// assignsBases reports whether a callable, or a function that it passes its arguments to, assigns to some __bases__.
func assignsBases(callee value) bool {
	return slices.ContainsFunc(functionsIn(callee), func(fn *function) bool {
		return len(fn.at.frame.module.assignments("__bases__")) > 0 && (fn.writes("__bases__") || summaryOf(fn).assigns["__bases__"])
	})
}

// outcome is a class's ancestry once its module has been imported. It differs from what the class was made with
// only after an assignment to __bases__, its own or an ancestor's.
type outcome struct {
	bases, order []*Class
	doubts       []*Doubt
	reordered    bool
}

// outcome works the answer out when it is first asked for.
func (c *Class) outcome() *outcome {
	if c.afterImport != nil {
		return c.afterImport
	}
	o := &outcome{bases: c.bases, order: c.order, doubts: c.doubts}
	c.afterImport = o // bases that are assigned may lead back here
	if c.Unknown {
		return o
	}
	if !c.lexical {
		o.doubts = AddDoubts(o.doubts, doubtOf(ask(c.Module.analysis, func() value { return c.at().nameOf(c) })))
	}
	for _, base := range c.bases {
		if !base.Unknown {
			o.doubts = AddDoubts(o.doubts, base.Doubts()...)
		}
	}
	o.rebase(c)
	return o
}

// rebase takes on the bases that are later assigned to the class, and the order that follows from those
// or from a change further up.
func (o *outcome) rebase(c *Class) {
	change, changed := c.Module.rebased()[c]
	if !changed {
		change = c.Module.analysis.rebasings[c]
	}
	cyclic := false
	for _, base := range change.bases {
		o.doubts = AddDoubts(o.doubts, base.Doubts()...)
		cyclic = cyclic || slices.Contains(base.outcome().order, c) || base.IsSubclassOf(c)
	}
	if change.bases != nil && !cyclic {
		o.bases, o.reordered = change.bases, true
	}
	o.reordered = o.reordered || slices.ContainsFunc(o.bases, func(base *Class) bool { return base.outcome().reordered })
	if o.reordered {
		var orders [][]*Class
		for _, base := range o.bases {
			orders = append(orders, base.outcome().order)
		}
		if merged, err := c3.Merge(append(orders, o.bases)...); err == nil {
			o.order = slices.Concat([]*Class{c}, merged)
		} else {
			o.order = anyOrder(c, orders)
		}
	}
	o.doubts = AddDoubts(o.doubts, change.doubt)
	if len(c.Module.rebasings) > 0 { // its module may change an ancestor from elsewhere
		for _, ancestor := range o.order {
			o.doubts = AddDoubts(o.doubts, c.Module.rebasings[ancestor].doubt)
		}
	}
}
