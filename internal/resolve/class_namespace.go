package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// own returns the entry of the class's own dictionary, as code at this point sees it; it may be unbound.
func (c *Class) own(name string, at point) value {
	v := orElse(at.patched(c, c.patches, name), func() value {
		v := c.initial(name, at)
		if is[*function](v) && (name == "__init_subclass__" || name == "__class_getitem__") { // type.__new__ wraps these
			return &descriptor{at.analysis().builtin("classmethod"), v}
		}
		if !is[unbound](v) && !isCode(v) && c.setsByName() {
			return perhaps(v, cmp.Or(doubtOf(v), c.rewritten(name)))
		}
		return v
	})
	v = replace(v, func(v value) value {
		if is[deleted](v) {
			return unbound{}
		}
		return v
	})
	if doubt := c.helpedWith(name); doubt != nil {
		return perhaps(v, doubt)
	}
	if mutable(v) {
		return c.Module.unlessChanged(v, name)
	}
	return v
}

// initial returns an entry of the dictionary that the class was made with. We assume that a metaclass
// which we can't follow leaves methods and nested classes where they are.
func (c *Class) initial(name string, at point) value {
	if v := c.modelledEntry(name); v != nil {
		return v
	}
	if c.Unknown {
		return join(c.guessed(), unbound{}, &unknown{doubt: c.guessed()})
	}
	written := c.written(name, at)
	if c.namespace == nil || is[*function](written) || is[*descriptor](written) {
		return written
	}
	given := at.mappingOf(force(c.namespace), nil)
	v := given.guess(str(name))
	if given.doubt == nil {
		return v
	}
	if v = orElse(v, func() value { return written }); is[unbound](v) || isCode(v) {
		return v
	}
	return perhaps(v, cmp.Or(doubtOf(v), c.rewritten(name)))
}

// written returns what the class's body, or its record, binds to a name.
func (c *Class) written(name string, at point) value {
	switch {
	case c.Recorded != nil:
		return c.recordedEntry(name)
	case c.body != nil:
		return at.read(c.body, name)
	}
	return unbound{}
}

func (c *Class) rewritten(name string) *Doubt {
	return &Doubt{What: "code may change " + c.BareName() + "." + name + " when the class is made", Place: c.Place, Remedy: runVerify, ofCreation: true}
}

// protocol finds a method that Python itself would call, along the MRO. Unlike search, it takes
// no account of entries that unseen code might add.
func (c *Class) protocol(name string) value {
	_, v := c.provider(name)
	return v
}

func (c *Class) provider(name string) (*Class, value) {
	for _, ancestor := range c.order {
		if v := ancestor.ownProtocol(name); !is[unbound](v) {
			return ancestor, orElse(v, func() value { return &unknown{doubt: doubtOf(v)} })
		}
	}
	return nil, unbound{}
}

func (c *Class) ownProtocol(name string) value {
	if c.Unknown {
		return unbound{}
	}
	if i := slices.IndexFunc(c.protocols, func(k keyword) bool { return k.name == name }); i >= 0 {
		return c.protocols[i].value
	}
	at, patches := c.at(), c.explicitPatches(name)
	v := orElse(at.patched(c, patches, name), func() value {
		if c.body != nil {
			return cmp.Or(c.modelledEntry(name), c.written(name, at))
		}
		return c.initial(name, at)
	})
	if doubtOf(v) == nil && patches == nil {
		c.protocols = append(c.protocols, keyword{name, v})
	}
	return v
}

// explicitPatches returns the patches that spell out an attribute's name.
func (c *Class) explicitPatches(name string) (patches []patch) {
	for _, p := range c.patches {
		if p.frame.index.Binds(p.name + "." + name) {
			patches = append(patches, p)
		}
	}
	return patches
}

// overrides reports whether a class of the MRO other than object may define a method.
func (c *Class) overrides(name string) bool { return c.overridesBeyond(name, "builtins.object") }

// overridesBeyond reports whether a method may come from elsewhere than the named class of the library.
func (c *Class) overridesBeyond(name, usual string) bool {
	provider, _ := c.provider(name)
	return provider != nil && !provider.is(usual) || slices.ContainsFunc(c.order, func(c *Class) bool { return c.Unknown })
}

// setsByName reports whether setattr or delattr is called on the new class.
func (c *Class) setsByName() bool { return len(c.explicitPatches("*")) > 0 }

// mayHaveMore reports whether the class may have attributes that we don't see.
func (c *Class) mayHaveMore() bool { return len(c.hooks) > 0 || c.isMadeWithMore() }

// mayBeGiven is mayHaveMore for one name. It reads the class's hooks.
func (c *Class) mayBeGiven(name string) bool {
	return c.isMadeWithMore() || slices.ContainsFunc(c.hooks, func(hook value) bool {
		return len(functionsIn(hook)) == 0 || summaryOf(hook).allows(name)
	})
}

// isMadeWithMore is mayHaveMore for every reason but a hook.
func (c *Class) isMadeWithMore() bool {
	switch {
	case c.Unread(), c.dataclass != nil, c.ordered, c.setsByName():
		return true
	case c.namespace != nil:
		return c.at().mappingOf(force(c.namespace), nil).doubt != nil
	}
	return false
}

// setsUnseen reports whether the class's code may give its instances attributes that we don't see.
func (c *Class) setsUnseen() bool {
	switch {
	case c.mayHaveMore():
		return true
	case c.Node == nil:
		return c.Recorded != nil && !c.is("builtins.object") && !c.is("typing.Generic")
	}
	return once(c.Module.analysis, c.Module.top().memos().setsByName.memo(c.Node), func() bool {
		return c.Module.File.Find(c.Node, []string{"setattr", "__dict__", "vars"}, setsByComputedName) != nil
	})
}

func setsByComputedName(n syntax.Node) bool {
	switch n := n.(type) {
	case *syntax.FuncDef:
		return n.Name.Name == "__setattr__"
	case *syntax.Call:
		return syntax.LastName(n.Func) == "vars"
	case syntax.Expr:
		name := syntax.LastName(n)
		return name == "setattr" || name == "__setattr__" || name == "__dict__"
	}
	return false
}

// dict returns the class's __dict__.
func (c *Class) dict(at point) *mapping {
	var m *mapping
	switch {
	case c.Recorded != nil:
		m = new(mapping)
		for _, member := range c.recordedMembers() {
			m.keys, m.values = append(m.keys, str(member.Name)), append(m.values, at.lazily(func() value { return c.recordedEntry(member.Name) }))
		}
		return m
	case c.namespace != nil:
		m = at.mappingOf(force(c.namespace), nil)
		m.body = c.body
	case c.body != nil:
		m = c.body.dictionary()
	default:
		m = new(mapping)
	}
	if len(c.patches) > 0 || c.mayHaveMore() || !is[unbound](m.guess(str("__slots__"))) {
		m.doubt = cmp.Or(m.doubt, c.rewritten("__dict__"))
	}
	return m
}

// dictionary returns the names that a class body has bound, as its metaclass gets them.
func (f *frame) dictionary() *mapping {
	if f.memos().dictionary == nil {
		f.memos().dictionary = f.listBindings()
	}
	own := *f.memos().dictionary // the caller may add a doubt to it
	return &own
}

func (f *frame) listBindings() *mapping {
	at, sites := f.end(), f.index.Sites()
	b := dictBuilder{mapping: mapping{body: f, keys: make([]value, 0, len(sites)+2), values: make([]value, 0, len(sites)+2)}}
	b.put(str("__module__"), at.lazily(func() value { return at.lookup(f, "__name__", false) }))
	b.put(str("__qualname__"), str(f.statement.qualName()))
	for i := range sites {
		site := &sites[i]
		if site.Name == "" || site.Arm.Compound != nil || site.Kind == scope.Deleted {
			b.doubt = cmp.Or(b.doubt, at.computed(site.Stmt))
		}
		if site.Name != "" && !strings.Contains(site.Name, ".") {
			b.put(str(site.Name), at.lazily(func() value { return at.read(f, site.Name) }))
		}
	}
	return &b.mapping
}

// compilerAdds reports whether a class's dictionary may have this entry though no statement binds it.
func compilerAdds(name string) bool {
	switch name {
	case "__doc__", "__annotations__", "__annotate__", "__annotate_func__", "__orig_bases__", "__classcell__", "__classdictcell__",
		"__firstlineno__", "__static_attributes__", "__type_params__", "__parameters__", "__dict__", "__weakref__",
		"__abstractmethods__", "_abc_impl", "_is_protocol", "__module__":
		return true
	}
	return false
}
