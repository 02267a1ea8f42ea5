package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// onClass calls a class.
func (c *call) onClass(class *Class) value {
	if class.inLibrary() {
		if construct := constructorModel(class.name); construct != nil {
			return construct(c)
		}
	}
	if !class.Unknown && isTypingExtensions(class.Module) && typingConstructor("typing."+class.BareName()) != nil {
		return typingConstructor("typing." + class.BareName())(c)
	}
	if class.Unknown {
		return &unknown{doubt: class.guessed()}
	}
	if class.Metaclass.overridesBeyond("__call__", "builtins.type") {
		return c.on(c.at.special(class, "__call__", c.node))
	}
	return c.construct(class)
}

// construct is type.__call__: __new__, and then __init__.
func (c *call) construct(class *Class) value {
	withClass := c.withArgs(append([]value{class}, c.args...)...)
	create := c.at.describe(class.protocol("__new__"), nil, class, c.node)
	var made value
	if fn, ok := create.(*function); ok && class.inherits("builtins.type") {
		made = cmp.Or(withClass.run(fn, (*frame).metaclassResult), c.unknown())
	} else {
		made = withClass.on(create)
	}
	return replace(made, func(made value) value {
		if !c.at.analysis().young(made) {
			return made
		}
		switch made := made.(type) {
		case *instance:
			if made.class.IsSubclassOf(class) {
				made.call = c
			}
		case *Class:
			if made.Metaclass.IsSubclassOf(class) {
				init := c.withArgs(append([]value{made}, c.args...)...).handOver(made, made.Metaclass.protocol("__init__"))
				if init != nil && made.Failure == nil {
					if r := made.refusalBy(init); r != nil {
						made.fail(made.refusedBy(r))
					}
				}
			}
		}
		return made
	})
}

// newInstance is the __new__ of object, and of any native class.
func (c *call) newInstance() value {
	return each(c.arg(0), func(v value) value {
		class, ok := v.(*Class)
		if !ok {
			return c.unknown()
		}
		if class.is("builtins.OSError") && len(c.args) > 2 { // it picks a subclass by the error number
			return c.unknown()
		}
		return perhaps(&instance{object: c.at.newObject(), class: class}, class.guessed())
	})
}

// initializers returns a patch for the instance's __init__, and for each that this is sure to call in turn.
func (i *instance) initializers() []patch {
	if i.call == nil {
		return nil
	}
	return once(i.call.at.analysis(), &i.inits, func() []patch {
		return i.call.initializers(i.call.at.special(i, "__init__", i.call.node), i)
	})
}

func (c *call) initializers(init value, self *instance) (patches []patch) {
	if p, ok := init.(*partial); ok {
		init, c = p.callee, c.after(p)
	}
	fn, ok := init.(*function)
	if !ok || fn.def == nil || c.arg(0) != value(self) {
		return nil
	}
	f, _ := c.frameOf(fn)
	if f == nil || len(f.locals) == 0 {
		return nil
	}
	for _, stmt := range f.index.Top.Body {
		if e := callIn(stmt); e != nil {
			if callee, ok := e.Func.(*syntax.Attribute); ok && callee.Attr.Name == "__init__" {
				at := f.end().to(e.Start)
				patches = append(patches, at.arguments(e, e.Args).initializers(at.eval(callee), self)...)
			}
		}
	}
	return append(patches, patch{f, f.locals[0].name})
}

// namespace makes an object of which only these attributes are known.
func (at point) namespace(attributes ...keyword) value {
	return &instance{class: at.analysis().libraryClass("types", "SimpleNamespace"), call: &call{at: at, keywords: attributes}}
}

func (at point) instanceAttribute(i *instance, name string, node syntax.Node) value {
	if i.class.is("types.SimpleNamespace") && i.call != nil {
		return orElse(at.patched(i, i.patches, name), func() value {
			return orElse(i.call.keyword(name), func() value { return at.unknown(node) })
		})
	}
	entry := at.search(i.class.order, name)
	if d, ok := entry.(*descriptor); ok && d.class.is("builtins.property") {
		return at.describe(entry, i, i.class, node)
	}
	v := orElse(at.patched(i, i.patches, name), func() value { return at.initialized(i, name) })
	v = orElse(v, func() value {
		v := orElse(at.describe(entry, i, i.class, node), func() value { return at.lacking(i, i.class.order, name, node) })
		isData := !isCode(entry) || i.class.hasField(name)
		if isData && (i.call == nil || slices.ContainsFunc(i.class.order, (*Class).setsUnseen)) {
			return perhaps(v, at.computed(node))
		}
		return v
	})
	if some(v, is[deleted]) {
		return nil
	}
	return i.unlessWritten(v, name)
}

// initialized returns what the initializers assign to an attribute. If several do, their order isn't followed.
func (at point) initialized(i *instance, name string) value {
	var values []value
	var doubt *Doubt
	for _, p := range i.initializers() {
		if v := at.stored(p, name, i); !is[unbound](v) {
			values, doubt = append(values, v), p.frame.end().changedBy(p.frame.function.def, name)
		}
	}
	return cmp.Or(join(doubt, values...), value(unbound{}))
}

// unlessWritten makes a guess of an attribute that a method, other than the initializers, may change.
func (i *instance) unlessWritten(v value, name string) value {
	for _, class := range i.class.order {
		if class.body == nil {
			continue
		}
		for _, write := range scope.AttributeWrites(class.body.module.File, class.body.statement.def, name) {
			seen := slices.ContainsFunc(i.initializers(), func(p patch) bool { return p.frame.function.def == write.Func })
			if doubt := class.body.end().changedBy(write.Target, name); write.InPlace {
				v = doubted(v, doubt)
			} else if write.Func != nil && !seen {
				return perhaps(v, doubt)
			}
		}
	}
	return v
}

// hasField reports whether a generated __init__, such as a dataclass's, may assign an attribute.
func (c *Class) hasField(name string) bool {
	return slices.ContainsFunc(c.order, func(c *Class) bool { return c.mayHaveMore() && slices.Contains(annotatedNames(c.body), name) })
}

// isCode reports whether a class's entry is a method or a class, which instances and hooks leave alone.
func isCode(v value) bool {
	return is[*function](v) || is[*descriptor](v) || is[*builtin](v) || is[*Class](v)
}
