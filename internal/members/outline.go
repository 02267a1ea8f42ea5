package members

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/nametable"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Outline lists the statements of a class body, in any branch. It takes no evaluation, so any core can read it.
// It picks the few names that are worth a real lookup: no answer rests on an outline alone.
type Outline struct {
	node *syntax.ClassDef

	methods  []*syntax.FuncDef
	assigned []string                     // the names that an assignment is the last to bind
	nonASCII []*syntax.FuncDef            // those that may spell a name in another way
	binders  nametable.Table[syntax.Stmt] // the last for each name; nil for a class without source
	rebound  map[string][]*syntax.FuncDef // the def statements before that

	searches     atomic.Int64 // see looseDefsFor
	mentionsOnce sync.Once
	mentions     mentionIndex
}

// Outline returns that of a class. Its methods are safe for concurrent use.
func (x *Index) Outline(c *resolve.Class) *Outline {
	if c.Node != nil {
		return OutlineOf(c.Node)
	}
	o := x.outlines[c]
	if o == nil {
		o = new(Outline)
		x.outlines[c] = o
		for _, name := range c.DraftDictionary().Names {
			o.binders.Add(name)
		}
	}
	return o
}

// OutlineOf returns that of a class statement. It is safe for concurrent use, and reads each statement once.
func OutlineOf(node *syntax.ClassDef) *Outline { return syntax.Derived(node, readOutline) }

func readOutline(node *syntax.ClassDef) *Outline {
	o := &Outline{node: node}
	o.binders.Grow(len(node.Body))
	o.methods = make([]*syntax.FuncDef, 0, len(node.Body))
	scope.Has(node.Body, func(stmt syntax.Stmt) bool { o.add(stmt); return false })
	if len(node.Decorators) > 0 { // such as @dataclass
		o.binders.Add("__init__")
	}
	for i, stmt := range o.binders.Values {
		if _, ok := stmt.(*syntax.Assign); ok {
			o.assigned = append(o.assigned, o.binders.Names[i])
		}
	}
	return o
}

func (o *Outline) add(stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.FuncDef:
		if o.methods = append(o.methods, s); s.Mentions&syntax.MentionsNonASCII != 0 {
			o.nonASCII = append(o.nonASCII, s)
		}
		o.bind(o.Mangle(s.Name.Name), s)
	case *syntax.ClassDef:
		o.bind(o.Mangle(s.Name.Name), s)
	case *syntax.Assign, *syntax.AnnAssign:
		for _, target := range scope.Targets(s) {
			if name, ok := target.(*syntax.Name); ok {
				o.bind(o.Mangle(name.ID), s)
			}
		}
	}
}

func (o *Outline) bind(name string, stmt syntax.Stmt) {
	binder := o.binders.At(name)
	if earlier, ok := (*binder).(*syntax.FuncDef); ok {
		if o.rebound == nil {
			o.rebound = map[string][]*syntax.FuncDef{}
		}
		o.rebound[name] = append(o.rebound[name], earlier)
	}
	*binder = stmt
}

// Mangle spells a name as it is stored when the class's code uses it.
func (o *Outline) Mangle(name string) string {
	if o.node == nil {
		return name
	}
	return syntax.Mangle(o.node.Name.Name, name)
}

// Names returns those that the body binds, as they are stored, in order.
func (o *Outline) Names() []string { return o.binders.Names }

// Defs returns the def statements.
func (o *Outline) Defs() []*syntax.FuncDef { return o.methods }

// DefsOf returns those of one name, as it is stored.
func (o *Outline) DefsOf(name string) []*syntax.FuncDef {
	if def := o.Def(name); def != nil {
		return append(slices.Clip(o.rebound[name]), def)
	}
	return o.rebound[name]
}

// Binds reports whether some statement, or a decorator, may bind a name.
func (o *Outline) Binds(name string) bool { return o.binders.Find(name) >= 0 }

// IsGuess reports whether, of all that Binds allows for, only a decorator may bind a name.
func (o *Outline) IsGuess(name string) bool { return o.node != nil && o.binders.Get(name) == nil }

// Def returns the last statement that binds a name, if that is a def.
func (o *Outline) Def(name string) *syntax.FuncDef {
	def, _ := o.binders.Get(name).(*syntax.FuncDef)
	return def
}

// Method is one of the functions of a definition.
type Method struct {
	*Definition
	Accessor Accessor
	Code     *resolve.Function
}

// Facts returns what the method does.
func (m Method) Facts() *body.Facts { return body.Of(m.Code.Def) }

// MethodOf returns what a def statement of a class has become, unless the class doesn't keep it.
func (x *Index) MethodOf(c *resolve.Class, def *syntax.FuncDef) (Method, bool) {
	if d := x.Own(c, x.Outline(c).Mangle(def.Name.Name)); d != nil {
		for _, accessor := range Accessors(d) {
			if fn := accessor.Of(d); fn != nil && fn.Def == def {
				return Method{d, accessor, fn}, true
			}
		}
	}
	return Method{}, false
}

// Methods yields the methods of a class itself whose def statements pass a test.
func (x *Index) Methods(c *resolve.Class, wanted func(*syntax.FuncDef) bool) iter.Seq[Method] {
	return x.MethodsAmong(c, x.Outline(c).Defs(), wanted)
}

// MethodsAmong is Methods for some of the def statements.
func (x *Index) MethodsAmong(c *resolve.Class, defs []*syntax.FuncDef, wanted func(*syntax.FuncDef) bool) iter.Seq[Method] {
	return func(yield func(Method) bool) {
		for _, def := range defs {
			if !wanted(def) {
				continue
			}
			if m, ok := x.MethodOf(c, def); ok && !yield(m) {
				return
			}
		}
	}
}

// DefsNaming returns the def statements whose bodies may use a name, in order. A private one may be given as it is stored.
func (o *Outline) DefsNaming(name string) (defs []*syntax.FuncDef) {
	if len(o.methods) == 0 {
		return nil
	}
	defs = slices.Clone(o.nonASCII)
	for _, spelling := range slices.Compact([]string{name, body.Unmangled(name)}) {
		for at := range o.methods[0].File().Places(o.node, spelling) {
			i, _ := slices.BinarySearchFunc(o.methods, at+1, func(def *syntax.FuncDef, pos syntax.Pos) int { return int(def.End - pos) })
			if i < len(o.methods) && o.methods[i].BodySpan.Contains(at) && (defs == nil || defs[len(defs)-1] != o.methods[i]) {
				defs = append(defs, o.methods[i])
			}
		}
	}
	slices.SortFunc(defs, byStart)
	return slices.Compact(defs)
}

// Assigns reports whether a def statement of the class sets an attribute on its first parameter.
func (o *Outline) Assigns(def *syntax.FuncDef, name string) bool {
	return slices.ContainsFunc(body.Of(def).Uses, func(use *body.Use) bool {
		return use.Action == body.Write && !use.Augmented && (use.Name == name || o.Mangle(use.Name) == name)
	})
}

// MethodsNaming yields the methods of a class itself that may use a name. It leaves out static methods.
func (x *Index) MethodsNaming(c *resolve.Class, name string) iter.Seq[Method] {
	return func(yield func(Method) bool) {
		for m := range x.MethodsAmong(c, x.Outline(c).DefsNaming(name), func(def *syntax.FuncDef) bool { return body.MayName(def, name) }) {
			if m.Kind != resolve.StaticMethod && !yield(m) {
				return
			}
		}
	}
}

type ownKey struct {
	class *resolve.Class
	name  string
}

// isRelayed reports whether some class of an MRO may run a definition of a name from a member of another name.
func (x *Index) isRelayed(c *resolve.Class, name string) bool {
	x.noteSearch(forRelay, name)
	return slices.ContainsFunc(c.MRO(), func(ancestor *resolve.Class) bool { return len(x.relays(ancestor, name)) > 0 })
}

// relays returns the members of a class itself, of other names, that use a name on super() or on a named class,
// or that are an alias of some class's definition of it.
func (x *Index) relays(c *resolve.Class, name string) []Method {
	found, done := x.relayed[ownKey{c, name}]
	if done || c.Node == nil {
		return found
	}
	o := x.Outline(c)
	for m := range x.MethodsAmong(c, o.looseDefsFor(name), func(def *syntax.FuncDef) bool {
		return o.Mangle(def.Name.Name) != name && body.MostHandovers(def, name) > 0
	}) {
		if x.codeOf(m.Code).handsOver(name) {
			found = append(found, m)
		}
	}
	for _, own := range o.assigned {
		if own != name && c.Place.File.MayHold(o.binders.Get(own), name) {
			if d := x.Own(c, own); d != nil && x.original(d).Name == name {
				found = append(found, Method{d, Get, d.Func})
			}
		}
	}
	x.relayed[ownKey{c, name}] = found
	return found
}
