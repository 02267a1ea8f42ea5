package resolve

import (
	"cmp"

	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// statement is one run of a class statement, or of types.new_class, which does the same.
type statement struct {
	blueprint
	def  *syntax.ClassDef // nil for new_class
	body *frame

	written   []value       // the bases before __mro_entries__
	bases     []value       // and after
	origins   []*syntax.Arg // of each of those
	rewritten bool          // some base had __mro_entries__
	refused   *Failure      // evaluating a base raised
	made      []*Class      // by its metaclass, on any path

	prepared value // what a __prepare__ of its metaclass gives the body to start from; or nil

	class *Class // what the metaclass made
	final *Class // what the decorators made of that
	bound value  // to the statement's name: final, unless that isn't a class at all
}

// classStatement carries out a class statement, once for each frame. It gives nil while that is under way.
func (at point) classStatement(def *syntax.ClassDef) *statement {
	a := at.analysis()
	return remember(at.frame, at.frame.memos().classes.memo(def), func() *statement {
		at.reached()
		s := at.newStatement(def)
		tracked(a, s.run) // a class is itself whatever is installed; its bases keep their own notes
		at.frame.adopt(at.frame.index.Mangle(def.Name.Name), s.bound)
		if a.met <= a.level {
			// It is kept all the same, as two classes from one statement would corrupt other MROs.
			a.met = noLevel
			if doubt := circular.doubt; a.young(s.final) && s.final.guessed() == nil {
				s.final.addDoubt(at.placed(doubt, def.Name))
			}
		}
		return s
	})
}

func (at point) newStatement(def *syntax.ClassDef) *statement {
	if len(def.TypeParams) > 0 {
		params := make([]keyword, len(def.TypeParams))
		for i, p := range def.TypeParams {
			params[i] = keyword{p.Name.Name, at.typeParameter(p)}
		}
		at = at.with(typeParamsFrame, params)
		at.frame.lasting = at.frame.outer.frame.lasting
	}
	s := &statement{def: def, blueprint: blueprint{at: at, node: header(def), name: str(def.Name.Name)}}
	s.body = at.enter(classFrame, at, scope.OfClass(at.frame.module.File, def))
	s.body.statement, s.body.building, s.body.lasting = s, nil, at.frame.lasting
	return s
}

func (s *statement) run() *Class {
	at, def := s.at, s.def
	var keywords []syntax.Arg
	for i := range def.Args {
		switch arg := &def.Args[i]; {
		case arg.Keyword != "" || arg.Stars == 2:
			keywords = append(keywords, *arg)
		case arg.Stars == 1:
			s.writeAll(at.later(arg.Value), arg)
		default:
			s.write(func() value { return at.eval(arg.Value) }, arg)
		}
	}
	if len(def.TypeParams) > 0 {
		params := make([]value, len(def.TypeParams))
		for i, p := range at.frame.locals {
			params[i] = p.value
		}
		generic := &alias{typingAlias, at.analysis().libraryClass("typing", "Generic"), tuple(params...)}
		s.write(func() value { return generic }, nil)
	}
	if at.frame.module.stub {
		s.bound = s.buildFromStub(at.arguments(s.node, keywords))
		s.final = s.class
		return s.final
	}
	s.bound = s.build(at.arguments(s.node, keywords))
	s.final = s.class
	for _, decorator := range slices.Backward(def.Decorators) {
		if s.class.Failure == nil {
			s.decorate(decorator)
		}
	}
	return s.final
}

func (s *statement) writeAll(iterable value, arg *syntax.Arg) {
	bases, optional := tracked(s.at.analysis(), func() *sequence { return s.at.iterate(force(iterable), s.nodeOf(arg)) })
	s.noteOptional(optional, nil, arg)
	s.doubt(bases.doubt)
	for _, base := range bases.items {
		s.write(func() value { return force(base) }, arg)
	}
}

// nodeOf returns where a base is written: its argument or, without one, the whole header or call.
func (s *statement) nodeOf(arg *syntax.Arg) syntax.Node {
	if arg == nil {
		return s.node
	}
	return arg.Value
}

// write adds a base as it is written. From here on it is one known value, or a placeholder.
func (s *statement) write(base func() value, arg *syntax.Arg) {
	node := s.nodeOf(arg)
	v, optional := tracked(s.at.analysis(), base)
	if len(s.written) >= MaxBases {
		s.doubt(tooLarge.doubt)
		return
	}
	if r, ok := settle(v).(*raised); ok && r.message != "" && r.exception.inherits("builtins.TypeError") {
		failure := r.failure()
		failure.Place = s.at.place(node)
		s.refused = cmp.Or(s.refused, failure)
		return
	}
	v = s.concrete(v, node)
	s.noteOptional(optional, v, arg)
	if class, ok := v.(*Class); ok && class.Unknown && isNode[*syntax.Subscript](node) {
		v = &alias{typingAlias, class, nil}
	}
	s.written, s.origins = append(s.written, v), append(s.origins, arg)
}

// build does what builtins.__build_class__ does. It sets s.class, and returns what the metaclass gave.
func (s *statement) build(c *call) value {
	a := s.at.analysis()
	failure := cmp.Or(s.refused, s.resolveEntries())
	s.blueprint.bases = classesAmong(s.bases)
	s.doubt(c.moreKeywords)
	var metaclass value = a.builtin("type")
	explicit := slices.IndexFunc(c.keywords, func(k keyword) bool { return k.name == "metaclass" })
	if explicit >= 0 {
		if metaclass = s.concrete(force(c.keywords[explicit].value), s.node); is[*Class](metaclass) && metaclass.(*Class).Unknown {
			metaclass = a.builtin("type")
		}
		c.keywords = slices.Delete(c.keywords, explicit, explicit+1)
	} else if len(s.bases) > 0 {
		metaclass = cmp.Or(s.at.typeOf(s.bases[0]), a.builtin("type"))
	}
	s.meta = a.builtin("type")
	if class, ok := metaclass.(*Class); ok && failure == nil {
		s.meta, failure = s.winner(class, explicit >= 0, s.bases)
		if metaclass = s.meta; failure == nil && len(s.blueprint.bases) < len(s.bases) {
			failure = s.notAClass()
		} else if failure != nil && failure.Kind == InvalidBase {
			failure.Place = s.placeOfNonClass()
		}
	}
	if failure != nil {
		return s.claim(s.failed(failure))
	}
	if s.meta.is("builtins.type") && metaclass == value(s.meta) {
		s.statement = s
		return s.claim(s.create(c))
	}
	return s.callMetaclass(metaclass, c)
}

func (s *statement) callMetaclass(metaclass value, c *call) value {
	c.at = c.at.with(expressionFrame, nil)
	c.at.frame.building = s
	if provider, _ := s.meta.provider("__prepare__"); provider != nil && !provider.inLibrary() {
		prepare := c.withArgs(s.name, tuple(s.bases...))
		s.prepared = s.at.lazily(func() value { return settle(prepare.on(s.at.attribute(s.meta, "__prepare__", s.node))) })
	}
	if s.body != nil {
		s.namespace = s.at.lazily(func() value { return s.body.dictionary() })
	}
	c.args = []value{s.name, tuple(s.bases...), cmp.Or(s.namespace, value(new(mapping)))}
	result := settle(c.on(metaclass))
	guess, doubt := likeliest(result)
	if class, ok := guess.(*Class); ok && (doubt == nil || s.at.analysis().young(class)) {
		if s.at.analysis().young(class) {
			class.addDoubt(s.doubts...)
			class.addDoubt(doubt)
		}
		return s.claim(class)
	}
	if r, ok := result.(*raised); ok && r.message != "" {
		return s.claim(s.failed(r.failure()))
	}
	doubt = s.at.doubt(Reordered, s.node, "what its metaclass makes of "+s.at.quote(s.node)+" is only known at run time")
	if cause := doubtOf(result); cause != nil && cause.Kind == MissingPackage {
		doubt = cause
	}
	s.doubt(doubt)
	s.statement, s.namespace = s, nil
	class := s.claim(s.create(new(call)))
	class.hooks = append(class.hooks, metaclass)
	if doubtOf(result) == nil {
		return result
	}
	return class
}

// preset returns what the metaclass has put into the body's namespace under a name, which may be unbound.
func (s *statement) preset(name string) value {
	return replace(force(cmp.Or(s.prepared, value(unbound{}))), func(v value) value {
		switch v := v.(type) {
		case *mapping:
			return v.guess(str(name))
		case *instance:
			if v.class.overridesBeyond("__getitem__", "builtins.dict") || v.class.overrides("__missing__") {
				return perhaps(unbound{}, s.at.doubt(Computed, s.node, "its metaclass may supply the name "+name+" to the class body"))
			}
		}
		return unbound{}
	})
}

// claim gives a new class this statement's name, place and body.
func (s *statement) claim(c *Class) *Class {
	s.class = cmp.Or(s.class, c)
	if s.def == nil || c.Node != nil || !s.at.analysis().young(c) {
		return c
	}
	c.Module, c.Node, c.Place, c.statement = s.at.frame.module, s.def, s.at.place(s.node), s
	if c.body != s.body && c.namespace == nil && c.body != nil {
		c.namespace = c.dict(s.at)
	}
	c.body = s.body
	c.name = c.Module.Name + "." + s.qualName()
	if c.lexical = !strings.Contains(c.name, "<locals>"); !c.lexical {
		c.name = strings.TrimSuffix(c.name, s.def.Name.Name)
	} else if !is[str](c.bare) {
		c.bare = str(s.def.Name.Name)
	}
	return c
}

func (s *statement) qualName() string {
	if s.def == nil {
		name, _ := s.name.(str)
		return string(name)
	}
	return s.at.frame.qualName(s.def.Name.Name)
}

// qualName returns the __qualname__ of a class or a function that the frame defines.
func (f *frame) qualName(name string) string {
	if global, _ := f.index.Declared(f.index.Mangle(name)); global {
		return name
	}
	for ; f.kind != moduleFrame; f = f.outer.frame {
		switch f.kind {
		case classFrame:
			return f.outer.frame.qualName(f.statement.def.Name.Name) + "." + name
		case functionFrame:
			return f.outer.frame.qualName(f.function.def.Name.Name) + ".<locals>." + name
		}
	}
	return name
}

func (s *statement) decorate(decorator syntax.Expr) {
	a, before := s.at.analysis(), s.final
	callee := settle(s.at.eval(decorator))
	if b, ok := callee.(*builtin); a.young(before) && (!ok || b.model == nil) {
		before.hooks = append(before.hooks, callee)
	}
	result := settle(s.at.callWith(decorator, s.bound).on(callee))
	if !is[*Class](result) && (doubtOf(result) == nil || !is[*Class](s.bound)) { // the name no longer holds a class
		s.bound = result
		return
	}
	guess, doubt := likeliest(result)
	class, ok := guess.(*Class)
	if !ok || doubt != nil && !a.young(class) {
		class, doubt = before, doubtOf(result)
	}
	// A decorator that rebuilds its class, to add slots or a metaclass, still makes the statement's class.
	madeByCall := a.young(class) && class.Node == nil
	if madeByCall && class.bare == before.bare && !class.IsSubclassOf(before) {
		s.claim(class).hooks = slices.Concat(before.hooks, class.hooks)
		class.dataclass, class.ordered = cmp.Or(class.dataclass, before.dataclass), class.ordered || before.ordered
	}
	if doubt != nil && some(result, func(v value) bool { return !sameAncestry(class, v) }) {
		if doubt.Kind != MissingPackage {
			doubt = s.at.doubt(Computed, decorator, "what the decorator "+s.at.quote(decorator)+" returns is only known at run time")
		}
		class = a.withDoubt(class, doubt)
	}
	s.bound, s.final = class, class
}

// sameAncestry reports whether v is a class whose MRO reads the same as this one's.
func sameAncestry(c *Class, v value) bool {
	other, ok := v.(*Class)
	if !ok || other.Failure != nil {
		return false
	}
	return other.bare == c.bare && other.guessed() == c.guessed() && slices.Equal(other.order[1:], c.order[1:])
}

// withDoubt returns the class with one more doubt: a copy, if others may already have seen it.
func (a *Analysis) withDoubt(c *Class, doubt *Doubt) *Class {
	if !a.young(c) {
		return c.twin(doubt)
	}
	c.addDoubt(doubt)
	return c
}

func (c *Class) twin(doubt *Doubt) *Class {
	twin := *c
	twin.order, twin.afterImport = slices.Concat([]*Class{&twin}, c.order[1:]), nil
	twin.addDoubt(doubt)
	return &twin
}

func (c *Class) addDoubt(doubts ...*Doubt) { c.doubts = AddDoubts(c.doubts, doubts...) }

func classesAmong(values []value) []*Class {
	classes := make([]*Class, 0, len(values))
	for _, v := range values {
		if class, ok := v.(*Class); ok {
			classes = append(classes, class)
		}
	}
	return classes
}
