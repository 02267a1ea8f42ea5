package resolve

import (
	"iter"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// noteVariable remembers a function that has just made the class and keeps it in a variable, as a factory or the
// __new__ of a metaclass does. Such a call can't be made again, as it would make another class.
func (c *Class) noteVariable(f *frame, name string) {
	if _, isParam := f.local(name); !isParam && !slices.Contains(c.variables, f.run) {
		c.variables = append(c.variables, f.run)
	}
}

// hook is code that gets the class while it is made. Following one costs more than all the rest of a dictionary, and
// is put off until somebody asks for a name that its summaries allow.
type hook struct {
	callees   []value // the first is entered, and may pass the call on to the rest
	inherited bool    // see follower
	run       func(*follower)
	summaries []*writeSummary

	isFollowed bool
	writes     []classWrite // of known names
	writers    []dynamicWriter
}

// listHooks finds the hooks, in the order in which Python calls them.
func (d *Dictionary) listHooks() {
	c := d.class
	d.listSetNames()
	at := c.hookPoint()
	if len(c.hooks) > 0 {
		d.addHook(true, ownOfEach(c.order[1:], "__init_subclass__"), func(w *follower) {
			w.enter(c.creationCall(at), at.superAttribute(&superProxy{c, c}, "__init_subclass__", nil), []*Class{c}, nil)
		})
	}
	for _, f := range c.variables {
		run := func(w *follower) { w.frame(f, nil) }
		if f.function.def != nil && f.function.def.Name.Name == "__new__" {
			d.addHook(true, []value{f.function}, run)
		} else { // a factory does much else, so following it costs less than summing it up
			d.hooks = append(d.hooks, &hook{run: run, summaries: []*writeSummary{{isPartial: true}}})
		}
	}
	if len(c.hooks) == 0 {
		return
	}
	d.addHook(true, ownOfEach(c.Metaclass.order, "__init__"), func(w *follower) {
		namespace := at.lazily(func() value {
			if c.body != nil && c.namespace == nil {
				return c.body.dictionary()
			}
			return c.dict(at)
		})
		w.enter(c.creationCall(at, c.bare, tuple(valuesOf(c.bases)...), namespace), at.special(c, "__init__", nil), []*Class{c}, nil)
	})
	if c.statement == nil || c.Node == nil {
		return
	}
	for _, decorator := range slices.Backward(c.Node.Decorators) {
		callee, _ := likeliest(at.eval(decorator))
		d.addHook(false, []value{callee}, func(w *follower) { w.enter(at.callWith(decorator, c), settle(at.eval(decorator)), []*Class{c}, nil) })
	}
}

// ownOfEach returns the definitions of a method in some classes, but for those of the standard library and its backport.
func ownOfEach(classes []*Class, name string) (methods []value) {
	for _, c := range classes {
		if c.body != nil && !c.inLibrary() && !isTypingExtensions(c.Module) && c.body.index.Binds(name) {
			methods = append(methods, c.ownProtocol(name))
		}
	}
	return methods
}

func (d *Dictionary) addHook(inherited bool, callees []value, run func(*follower)) {
	h := &hook{callees: callees, inherited: inherited, run: run}
	var add func(callee value)
	add = func(callee value) {
		s := summaryOf(callee)
		if s.isEmpty() && !s.isPartial && len(s.methodCalls) == 0 || slices.Contains(h.summaries, s) {
			return
		}
		h.summaries = append(h.summaries, s)
		for _, name := range s.methodCalls { // which may be made on this very class
			for _, method := range ownOfEach(d.class.order, name) {
				if is[*descriptor](method) {
					add(method)
				}
			}
			for _, method := range ownOfEach(d.class.Metaclass.order, name) {
				add(method)
			}
		}
	}
	for _, callee := range callees {
		add(callee)
		d.hookFunctions = append(d.hookFunctions, functionsIn(callee)...)
	}
	if h.summaries = slices.DeleteFunc(h.summaries, func(s *writeSummary) bool { return s.isEmpty() && !s.isPartial }); len(h.summaries) > 0 {
		d.hooks = append(d.hooks, h)
	}
}

// hooksFor yields the hooks that may write a name, or with none any name, once they have been followed.
func (d *Dictionary) hooksFor(name string) iter.Seq[*hook] {
	return func(yield func(*hook) bool) {
		for _, h := range d.hooks {
			if name != "" && !slices.ContainsFunc(h.summaries, func(s *writeSummary) bool { return s.allows(name) }) {
				continue
			}
			if d.follow(h); !yield(h) {
				return
			}
		}
	}
}

// follow runs a follower over a hook. Where that gets lost, what the summaries allow is a doubt.
func (d *Dictionary) follow(h *hook) {
	if h.isFollowed {
		return
	}
	h.isFollowed = true
	w := &follower{only: d.class, inherited: h.inherited}
	d.briefly(func() {
		h.run(w)
		w.lost = w.lost || d.class.Module.analysis.task.fuel < 0
	})
	for _, write := range w.writes {
		if h.inherited && write.runs.doubt != nil { // most subclasses don't meet the condition
			write.runs.holds = false
		}
		if write.name != "" {
			h.writes = append(h.writes, write)
		} else {
			h.writers, w.lost = append(h.writers, write.writer()), true
		}
	}
	if !w.lost {
		return
	}
	for _, callee := range h.callees {
		h.writers = append(h.writers, d.summarized(callee, d.class.Place, false)...)
	}
	for _, handover := range w.handed {
		h.writers = append(h.writers, d.summarized(handover.callee, handover.place, false)...)
	}
}

// hookPoint returns where the class's hooks are called from.
func (c *Class) hookPoint() point {
	if c.statement != nil {
		return c.statement.at
	}
	return c.at()
}

// creationCall returns a call with the keywords of the class statement.
func (c *Class) creationCall(at point, args ...value) *call {
	if c.Node == nil {
		return at.callWith(c.Place.Span, args...)
	}
	keywords := slices.DeleteFunc(slices.Clone(c.Node.Args), func(arg syntax.Arg) bool {
		return arg.Keyword == "metaclass" || arg.Keyword == "" && arg.Stars != 2
	})
	call := at.arguments(header(c.Node), keywords).withArgs(args...)
	if len(keywords) > 0 && c.Metaclass.overridesBeyond("__new__", "builtins.type") { // which may have taken some
		call.moreKeywords = at.computed(call.node)
	}
	return call
}

// listSetNames adds the __set_name__ of each object that the body makes.
func (d *Dictionary) listSetNames() {
	c := d.class
	for _, name := range d.Names {
		sites := d.slots.Get(name).sites
		if len(sites) == 0 {
			continue
		}
		site := sites[len(sites)-1]
		at := point{c.body, site.Arm, site.Stmt.Range().Start}
		if setName := at.setNameOf(site); setName != nil {
			d.addHook(true, []value{setName}, func(w *follower) {
				self, _ := likeliest(d.valueAfter(site))
				w.enter(at.callWith(site.Stmt, self, c, str(name)), setName, []*Class{c}, nil)
			})
		}
	}
}

// setNameOf returns the __set_name__ of the class that a site calls, or has as its first decorator; else nil.
func (at point) setNameOf(site *scope.Site) *function {
	var maker syntax.Expr
	if def, ok := site.Stmt.(*syntax.FuncDef); ok && len(def.Decorators) > 0 {
		maker = def.Decorators[0]
	} else if e := scope.AssignedValue(site.Stmt); isNode[*syntax.Lazy](e) || isNode[*syntax.Call](e) {
		maker = e
	}
	if maker == nil || at.frame.module.isSkimmedDisplay(maker) {
		return nil
	}
	if maker = syntax.Force(maker); isNode[*syntax.Call](maker) {
		maker = maker.(*syntax.Call).Func
	}
	callee := at.evalName(maker)
	if fn, ok := callee.(*function); ok {
		callee = fn.finalCallee()
	}
	class, ok := callee.(*Class)
	if !ok || class.inLibrary() {
		return nil
	}
	setName, _ := class.protocol("__set_name__").(*function)
	return setName
}

// finalCallee returns what a function ends by calling, as in "return Field(...)"; nil if it ends otherwise.
func (fn *function) finalCallee() value {
	if fn.def == nil || fn.at.frame.module.inLibrary {
		return nil
	}
	if final := fn.body().index.Final; final != nil {
		if call, ok := syntax.Force(final.Value).(*syntax.Call); ok && !fn.body().index.Binds(rootOf(call.Func)) {
			return fn.at.frame.end().evalName(call.Func)
		}
	}
	return nil
}

// findUnfollowedHooks adds the hooks that no follower enters: __prepare__, those of the standard library, and
// what a metaclass does to the namespace before there is a class.
func (d *Dictionary) findUnfollowedHooks() {
	c := d.class
	isRebuilt := d.given != nil && d.given.doubt != nil
	for _, hook := range c.hooks {
		if isRebuilt || !d.isListedHook(hook) {
			d.mayBeChangedBy(hook, c.Place, isRebuilt)
		}
	}
	note := func(owner *Class, hook string, computes bool) {
		if owner.body != nil && owner.body.index.Binds(hook) {
			d.mayBeChangedBy(owner.written(hook, c.at()), c.Place, computes)
		}
	}
	isBehindModel := false // evaluation models the library's __new__, and so never reaches a later one
	for _, meta := range c.Metaclass.order {
		if !meta.is("abc.ABCMeta") && meta.bare != str("_ProtocolMeta") { // listGenerated has what these add
			if note(meta, "__prepare__", true); meta.inLibrary() || isBehindModel {
				note(meta, "__new__", true)
			}
		}
		isBehindModel = isBehindModel || meta.modelledEntry("__new__") != nil
	}
	for _, ancestor := range c.order[1:] {
		if ancestor.inLibrary() && ancestor.Module.Name != "typing" {
			note(ancestor, "__init_subclass__", false)
		}
	}
	if isRebuilt && c.body == nil {
		d.mayWriteAnything("the call that makes "+c.BareName(), c.Place)
	} else if isRebuilt && len(d.writers) == 0 {
		d.mayWriteAttributes("the code that makes "+c.BareName(), c.Place)
	}
}

// findOuterHooks notes what the hooks of an enclosing class assign, since they may reach this one as its attribute.
func (d *Dictionary) findOuterHooks() {
	s := d.class.statement
	if s == nil || s.at.frame.kind != classFrame || s.at.frame.statement.final == nil {
		return
	}
	outer := s.at.frame.statement.final
	for _, hook := range outer.hooks {
		for name := range summaryOf(hook).assignsWithin {
			d.mayAdd(name, mayChange("code that is handed "+outer.BareName(), outer.Place, "give "+d.class.BareName()+" its own "+name))
		}
	}
}

func (d *Dictionary) isListedHook(hook value) bool {
	functions := functionsIn(hook)
	return len(functions) > 0 && !functions[0].at.frame.module.inLibrary &&
		slices.ContainsFunc(d.hookFunctions, func(fn *function) bool { return fn.def == functions[0].def })
}
