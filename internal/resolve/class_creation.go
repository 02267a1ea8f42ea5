package resolve

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/mro/mro/c3"
	"github.com/mro/mro/internal/syntax"
)

// blueprint is what type.__new__ is given.
type blueprint struct {
	at        point
	node      syntax.Node
	name      value
	bases     []*Class
	meta      *Class
	namespace value      // nil for the statement's own body
	statement *statement // that the class is being made for, if any
	doubts    []*Doubt
	optional  []OptionalBase
	absent    *absence // the first name that a base needs and that wasn't found
}

func (b *blueprint) doubt(doubt *Doubt) { b.doubts = AddDoubts(b.doubts, b.at.placed(doubt, b.node)) }

// placed gives a place to a doubt that has none.
func (at point) placed(doubt *Doubt, node syntax.Node) *Doubt {
	if doubt == nil || doubt.Place.File != nil {
		return doubt
	}
	here := *doubt
	here.Place = at.place(node)
	return &here
}

// concrete turns a base or a metaclass into one known value, or a placeholder, and notes the doubt.
func (b *blueprint) concrete(v value, node syntax.Node) value {
	v, doubt := likeliest(v)
	if class, ok := v.(*Class); ok && class.tooDeep() {
		b.doubt(class.guessed())
		v, doubt = tooDeep, nil
	}
	if doubt != nil && doubt.Kind == MissingPackage { // here it only decides between bases
		branch := *doubt
		branch.Kind, doubt = Branch, &branch
	}
	b.doubt(b.at.placed(doubt, node))
	if doubtOf(v) == nil && !is[unbound](v) {
		return v
	}
	if doubt == nil {
		b.absent = cmp.Or(b.absent, absenceIn(v))
		b.doubt(b.at.placed(cmp.Or(doubtOf(v), b.at.computed(node)), node))
	}
	u, ok := v.(*unknown)
	if !ok {
		u = new(unknown)
	}
	return b.at.analysis().placeholder(u, b.at.spelling(node))
}

// tooDeep reports whether a class is past MaxAncestors, or descends from one that is. Each class stores its own MRO,
// so a chain takes quadratic memory.
func (c *Class) tooDeep() bool {
	return len(c.order) >= MaxAncestors || slices.ContainsFunc(c.doubts, func(d *Doubt) bool { return d.tooDeep })
}

// spelling names an unknown base as the source does.
func (at point) spelling(node syntax.Node) string {
	switch e := node.(type) {
	case *syntax.Subscript:
		return at.spelling(e.Value)
	case *syntax.Call:
		return at.spelling(e.Func) + "()"
	case syntax.Expr:
		return cmp.Or(at.frame.index.Dotted(e), "<unknown>")
	}
	return "<unknown>"
}

// typeNew is type.__new__(metaclass, name, bases, namespace, **keywords).
func (c *call) typeNew() value {
	b := c.blueprint()
	if b == nil {
		return nil
	}
	b.doubt(c.keywordsForWrapper(b.meta))
	given := b.meta
	var failure *Failure
	if b.meta, failure = b.winner(given, true, valuesOf(b.bases)); failure != nil {
		return b.failed(failure)
	}
	if create := b.meta.protocol("__new__"); b.meta != given && b.meta.overridesBeyond("__new__", "builtins.type") {
		return c.withArgs(append([]value{b.meta}, c.args[1:]...)...).on(c.at.describe(create, nil, b.meta, c.node))
	}
	return b.create(c)
}

// blueprint reads the arguments of a metaclass's __new__; nil if they make no sense.
func (c *call) blueprint() *blueprint {
	meta, doubt := likeliest(c.arg(0))
	b := &blueprint{at: c.at, node: c.node, name: settle(c.arg(1))}
	if b.meta, _ = meta.(*Class); b.meta == nil || len(c.args) != 4 {
		return nil
	}
	b.namespace = c.args[3]
	if s := c.at.frame.building; s != nil && (b.name == s.name || !is[str](b.name)) {
		b.statement, b.doubts, b.optional = s, s.doubts, s.optional
		if b.namespace == s.namespace {
			b.namespace = nil
		}
	}
	b.doubt(doubt)
	a := c.at.analysis()
	bases, optional := tracked(a, func() *sequence { return c.at.iterate(c.arg(2), c.node) })
	b.noteOptional(optional, nil, nil)
	if bases.doubt != nil && bases.doubt.Kind != MissingPackage && b.statement != nil {
		b.doubt(c.at.doubt(Reordered, c.node, "the bases that its metaclass passes to "+c.at.quote(c.node)+" are only known at run time"))
		bases = tuple(b.statement.bases...)
	}
	b.doubt(bases.doubt)
	for _, base := range bases.items {
		base, optional := tracked(a, func() value { return b.concrete(force(base), c.node) })
		b.noteOptional(optional, base, nil)
		class, ok := base.(*Class)
		if !ok {
			return nil
		}
		b.bases = append(b.bases, class)
	}
	return b
}

// winner folds the metaclasses of the bases from left to right, as _PyType_CalculateMetaclass does.
func (b *blueprint) winner(meta *Class, explicit bool, bases []value) (*Class, *Failure) {
	var bringer *Class
	if len(bases) > 0 && !explicit {
		bringer, _ = bases[0].(*Class)
	}
	for _, base := range bases {
		theirs := b.at.typeOf(base)
		if theirs == nil || meta.derivesFromMetaclass(theirs) {
			continue
		}
		class, _ := base.(*Class)
		if theirs.derivesFromMetaclass(meta) {
			meta, bringer = theirs, class
			continue
		}
		b.doubt(cmp.Or(meta.guessed(), theirs.guessed()))
		failure := &Failure{Kind: MetaclassConflict, Message: b.at.analysis().version.MetaclassConflict()}
		if meta.inherits("builtins.type") && theirs.inherits("builtins.type") {
			failure.Bases, failure.Causes = []*Class{bringer, class}, []*Class{meta, theirs}
		} else { // the real fault is a base that is no class
			failure.Kind, meta = InvalidBase, b.at.analysis().builtin("type")
		}
		return meta, failure
	}
	return meta, nil
}

// derivesFromMetaclass is IsSubclassOf, except that a metaclass with unknown ancestors is assumed to derive from type.
func (c *Class) derivesFromMetaclass(other *Class) bool {
	return c.IsSubclassOf(other) || other.is("builtins.type") && c.guessed() != nil
}

// create makes the class, with CPython's checks in CPython's order. The call holds the class's keywords.
func (b *blueprint) create(keywords *call) *Class {
	c := b.allocate()
	if s := b.statement; s != nil { // if two branches of a metaclass make the same class, it is one object
		for _, twin := range s.made {
			if twin.Metaclass == c.Metaclass && slices.Equal(twin.bases, c.bases) {
				twin.addDoubt(c.doubts...)
				if twin.namespace != c.namespace {
					twin.namespace = b.at.unknown(b.node)
				}
				return twin
			}
		}
		s.made = append(s.made, c)
	}
	failure := c.checkLayout()
	if failure == nil {
		failure = c.checkQualName()
	}
	if failure == nil {
		failure = c.linearize()
	}
	if failure == nil {
		failure = cmp.Or(b.initSubclass(c, keywords), c.checkReprEnum())
	}
	if failure != nil {
		c.fail(failure)
	}
	return c
}

func (c *Class) checkQualName() *Failure {
	if c.body == nil || c.namespace != nil || !c.body.index.Binds("__qualname__") {
		return nil
	}
	class := c.at().typeOf(c.written("__qualname__", c.at()))
	if class == nil || class.inherits("builtins.str") {
		return nil
	}
	place := c.body.end().place(c.body.index.Named("__qualname__")[0].Stmt)
	return &Failure{Kind: InvalidBase, Message: "type __qualname__ must be a str, not " + class.typeName(), Place: place}
}

func (b *blueprint) allocate() *Class {
	m := b.at.frame.module
	c := &Class{
		Module: m, Place: b.at.place(b.node), bases: b.bases, Metaclass: b.meta,
		object: b.at.newObject(), made: b.at, name: m.Name + ".", bare: b.name, namespace: b.namespace, doubts: b.doubts, optional: b.optional,
	}
	if len(c.bases) == 0 {
		c.bases = []*Class{m.analysis.builtin("object")}
	}
	if b.statement != nil {
		c.body = b.statement.body
		fn := b.at.frame.function
		mayChangeSlots := fn != nil && fn.def != nil && fn.body().refersToSlots
		c.slotsInBody = c.body != nil && !mayChangeSlots
	}
	if c.body == nil && c.namespace == nil {
		c.namespace = new(mapping)
	}
	for _, base := range c.bases {
		if base.Failure != nil && base.guessed() == nil {
			what := "its ancestor " + base.BareName() + " can't be created: " + strings.ReplaceAll(base.Failure.Message, "\n", " ")
			c.addDoubt(&Doubt{Kind: FailedAncestor, What: what, Place: base.Place, Remedy: "fix that class first"})
		} else if !base.Unknown || len(c.doubts) == 0 {
			c.addDoubt(base.doubts...)
		}
	}
	c.addDoubt(c.Metaclass.doubts...)
	if provider, _ := c.Metaclass.provider("mro"); provider != nil && !provider.inLibrary() {
		what := "the metaclass " + provider.BareName() + " computes the order itself, in mro()"
		c.addDoubt(&Doubt{Kind: Reordered, What: what, Place: provider.Place, Remedy: runVerify})
	}
	return c
}

func (b *blueprint) failed(failure *Failure) *Class {
	c := b.allocate()
	c.fail(failure)
	return c
}

func (c *Class) fail(failure *Failure) {
	c.Failure = failure
	byOrderAlone := failure.Kind == InconsistentMRO || failure.Kind == DuplicateBase
	failure.Sure = !slices.ContainsFunc(c.doubts, func(d *Doubt) bool { return d.Kind != MissingPackage || !byOrderAlone })
	if c.order == nil && (byOrderAlone || c.linearize() != nil) {
		c.order = anyOrder(c, ordersOf(c.bases))
	}
}

// anyOrder keeps each ancestor's last place, which gives an order even where C3 has none.
func anyOrder(c *Class, inherited [][]*Class) (order []*Class) {
	seen := map[*Class]bool{}
	for _, ancestors := range slices.Backward(inherited) {
		for _, ancestor := range slices.Backward(ancestors) {
			if !seen[ancestor] {
				seen[ancestor], order = true, append(order, ancestor)
			}
		}
	}
	order = append(order, c)
	slices.Reverse(order)
	return order
}

func ordersOf(classes []*Class) [][]*Class {
	orders := make([][]*Class, len(classes), len(classes)+1)
	for i, class := range classes {
		orders[i] = class.order
	}
	return orders
}

func (c *Class) linearize() *Failure {
	if len(c.bases) == 1 {
		c.order = slices.Concat([]*Class{c}, c.bases[0].order)
		return nil
	}
	version := c.Module.analysis.version
	for i, base := range c.bases {
		if slices.Contains(c.bases[i+1:], base) {
			return &Failure{Kind: DuplicateBase, Message: version.DuplicateBase(base.BareName()), Bases: []*Class{base}}
		}
	}
	merged, err := c3.Merge(append(ordersOf(c.bases), c.bases)...)
	if stuck, ok := errors.AsType[*c3.MergeError[*Class]](err); ok {
		names := make([]string, len(stuck.Heads))
		for i, head := range stuck.Heads {
			names[i] = head.BareName()
		}
		return &Failure{Kind: InconsistentMRO, Message: version.InconsistentMRO(names)}
	}
	c.order = slices.Concat([]*Class{c}, merged)
	return nil
}
