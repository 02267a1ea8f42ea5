package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// call is the arguments of a call, none of them evaluated before it is needed.
type call struct {
	at       point
	node     syntax.Node
	args     []value
	keywords []keyword

	// Set where unpacking an unknown value may have added more.
	moreArgs, moreKeywords *Doubt
}

type keyword struct {
	name  string
	value value
}

// model does what a function of the standard library would; nil means that the result is unknown.
type model func(*call) value

func (at point) callWith(node syntax.Node, args ...value) *call {
	return &call{at: at, node: node, args: args}
}

func (at point) arguments(node syntax.Node, args []syntax.Arg) *call {
	c := &call{at: at.to(node.Range().Start), node: node, args: make([]value, 0, len(args))}
	for _, arg := range args {
		switch {
		case arg.Stars == 2:
			m := at.mappingOf(at.eval(arg.Value), arg.Value)
			c.moreKeywords = cmp.Or(c.moreKeywords, m.doubt)
			for i, key := range m.keys {
				if name, ok := key.(str); ok {
					c.keywords = append(c.keywords, keyword{string(name), at.guessed(m.values[i], m.doubt)})
				}
			}
		case arg.Keyword != "":
			c.keywords = append(c.keywords, keyword{arg.Keyword, at.later(arg.Value)})
		case arg.Stars == 1:
			s := at.iterate(at.eval(arg.Value), arg.Value)
			c.moreArgs = cmp.Or(c.moreArgs, s.doubt)
			for _, item := range s.items {
				c.args = append(c.args, at.guessed(item, c.moreArgs))
			}
		default:
			c.args = append(c.args, at.guessed(at.later(arg.Value), c.moreArgs))
		}
	}
	return c
}

// callIn returns the call that is the whole of a statement; nil for any other statement.
func callIn(stmt syntax.Stmt) (e *syntax.Call) {
	if s, ok := stmt.(*syntax.ExprStmt); ok {
		e, _ = syntax.Force(s.Value).(*syntax.Call)
	}
	return e
}

// callsLibrary reports whether a call goes to the named function of the standard library.
func (at point) callsLibrary(call *syntax.Call, name string) bool {
	if at.frame.index.Dotted(call.Func) == "" {
		return false
	}
	switch callee := speculate(at.analysis(), func() value { return at.eval(call.Func) }).(type) {
	case *builtin:
		return callee.name == name
	case *function:
		m := callee.at.frame.module
		return m.inLibrary && callee.def != nil && m.Name+"."+callee.def.Name.Name == name
	}
	return false
}

// guessed is perhaps for a value that may not have been needed yet.
func (at point) guessed(v value, doubt *Doubt) value {
	if doubt == nil {
		return v
	}
	return at.lazily(func() value { return perhaps(force(v), doubt) })
}

func (c *call) open() *Doubt { return cmp.Or(c.moreArgs, c.moreKeywords) }

// arg returns a positional argument, which may be unbound.
func (c *call) arg(i int) value {
	if i < len(c.args) {
		return force(c.args[i])
	}
	return perhaps(unbound{}, c.moreArgs)
}

// keyword returns a keyword argument, which may be unbound.
func (c *call) keyword(name string) value {
	if i := slices.IndexFunc(c.keywords, func(k keyword) bool { return k.name == name }); i >= 0 {
		return force(c.keywords[i].value)
	}
	return perhaps(unbound{}, c.moreKeywords)
}

// param returns an argument that can be passed either way.
func (c *call) param(i int, name string) value {
	return orElse(c.arg(i), func() value { return c.keyword(name) })
}

// withArgs returns the call with other positional arguments.
func (c *call) withArgs(args ...value) *call {
	other := *c
	other.args = args
	return &other
}

// after returns the call that a partial makes of this one.
func (c *call) after(p *partial) *call {
	whole := c.withArgs(slices.Concat(p.args, c.args)...)
	for _, k := range p.keywords {
		if is[unbound](c.keyword(k.name)) {
			whole.keywords = append(slices.Clip(whole.keywords), k)
		}
	}
	return whole
}

func (c *call) unknown() value { return c.at.unknown(c.node) }

// on makes the call.
func (c *call) on(callee value) value {
	a := c.at.analysis()
	if !a.spend(1+len(c.args)/buildCost) || !a.descend() { // calls that add an argument each would otherwise take quadratic time
		return exhausted
	}
	result := each(callee, func(callee value) value {
		if v := c.dispatch(callee); v != nil && !some(v, is[unbound]) {
			return v
		}
		return c.unknown()
	})
	a.depth--
	return result
}

func (c *call) dispatch(callee value) value {
	switch callee := callee.(type) {
	case *function:
		return c.likelyIfInstalled(callee, c.run(callee, (*frame).cachedResult))
	case *builtin:
		if callee.model != nil {
			return callee.model(c)
		}
	case *partial:
		return c.after(callee).on(callee.callee)
	case *Class:
		return c.onClass(callee)
	case *form:
		return c.onForm(callee)
	case *alias:
		return c.on(callee.origin)
	case *instance:
		return c.on(c.at.special(callee, "__call__", c.node))
	case *descriptor:
		if callee.class.is("builtins.staticmethod") {
			return c.on(callee.wrapped)
		}
	}
	return nil
}

// run enters a function, and asks its frame for the outcome.
func (c *call) run(fn *function, outcome func(*frame) value) value {
	f, failure := c.frameOf(fn)
	switch {
	case f == nil:
		return failure
	case fn.lambda != nil:
		return point{frame: f}.eval(fn.lambda.Body)
	case fn.suspends() || f.module.stub:
		return nil
	}
	return outcome(f)
}

// functionBody is what all calls of one def statement share.
type functionBody struct {
	index         *scope.Index
	generator     bool
	refersToSlots bool
	table         string // see findTable
}

func (fn *function) body() *functionBody {
	a, file := fn.at.analysis(), fn.at.frame.module.File
	body := a.bodies[fn.def]
	if body == nil {
		body = &functionBody{index: scope.OfFunction(file, fn.def, fn.at.frame.index.Class())}
		if file.MayHold(fn.def.BodySpan, "yield") {
			syntax.Inspect(fn.def, func(n syntax.Node) bool {
				body.generator = body.generator || isNode[*syntax.Yield](n)
				return n == syntax.Node(fn.def) || !isNode[*syntax.FuncDef](n) && !isNode[*syntax.Lambda](n)
			})
		}
		body.refersToSlots = file.Refers(fn.def, "__slots__")
		body.table = fn.findTable(body.index)
		a.bodies[fn.def] = body
	}
	return body
}

// suspends reports whether a call only makes a generator or a coroutine, and so runs none of the body.
func (fn *function) suspends() bool { return fn.def != nil && (fn.def.Async || fn.body().generator) }

func (fn *function) params() []syntax.Param {
	if fn.lambda != nil {
		return fn.lambda.Params
	}
	return fn.def.Signature().Params
}

// newFrame makes a frame for the function, still without its parameters.
func (fn *function) newFrame(caller point) (f *frame) {
	if fn.lambda != nil {
		f = caller.enter(expressionFrame, fn.at, fn.at.frame.index)
	} else {
		f = caller.enter(functionFrame, fn.at, fn.body().index)
	}
	f.function = fn
	f.calls++
	return f
}

// frameOf returns the frame of this call of a function. If there is none, failure is the value of the call.
func (c *call) frameOf(fn *function) (f *frame, failure value) {
	if c.at.frame.calls >= MaxCallDepth {
		return nil, &unknown{doubt: c.at.doubt(PastLimit, c.node, c.at.quote(c.node)+" nests calls too deeply to follow")}
	}
	if c.at.recursesOverUnknown(fn) {
		return nil, c.unknown()
	}
	f, params := fn.newFrame(c.at), fn.params()
	binding := syntax.Bind(params, c.shape(params, f.index))
	if !binding.Fits() && c.open() == nil {
		return nil, c.misfit()
	}
	f.locals = make([]keyword, len(params))
	for i, p := range params {
		f.locals[i] = keyword{f.index.Mangle(p.Name.Name), c.argumentFor(fn, p, binding.From[i], &binding)}
	}
	return f, nil
}

// frameCalledBy returns the frame that a call enters; nil unless it goes to a def statement, and its arguments fit.
func (at point) frameCalledBy(e *syntax.Call) *frame {
	callee, c := at.eval(e.Func), at.arguments(e, e.Args)
	if p, ok := callee.(*partial); ok {
		callee, c = p.callee, c.after(p)
	}
	if fn, ok := callee.(*function); ok && fn.def != nil {
		f, _ := c.frameOf(fn)
		return f
	}
	return nil
}

// shape describes the call for syntax.Bind. A keyword for a private parameter is mangled, and Bind wants it as written.
func (c *call) shape(params []syntax.Param, callee *scope.Index) syntax.Arguments {
	given := syntax.Arguments{Positional: len(c.args), MorePositional: c.moreArgs != nil, MoreKeywords: c.moreKeywords != nil}
	for _, k := range c.keywords {
		if i := slices.IndexFunc(params, func(p syntax.Param) bool { return callee.Mangle(p.Name.Name) == k.name }); i >= 0 {
			k.name = params[i].Name.Name
		}
		given.Keywords = append(given.Keywords, k.name)
	}
	return given
}

// argumentFor returns what a parameter holds on entry; from is the index of its argument, or -1.
func (c *call) argumentFor(fn *function, p syntax.Param, from int, binding *syntax.Binding) value {
	switch {
	case p.Kind == syntax.VarPositional:
		return &sequence{"tuple", c.args[min(binding.Places, len(c.args)):], c.moreArgs}
	case p.Kind == syntax.VarKeyword:
		rest := &call{moreKeywords: c.moreKeywords}
		for _, i := range binding.Rest {
			rest.keywords = append(rest.keywords, c.keywords[i])
		}
		return rest.dictArguments()
	case from >= len(c.args):
		return c.keywords[from-len(c.args)].value
	case from >= 0:
		return c.args[from]
	case p.Default == nil:
		return &unknown{doubt: c.open()}
	case p.Kind == syntax.KeywordOnly:
		return c.at.guessed(fn.defaultValue(p), c.moreKeywords)
	}
	return c.at.guessed(fn.defaultValue(p), c.open())
}

func (c *call) misfit() value {
	return c.at.raises("TypeError", c.node, "the arguments of "+c.at.quote(c.node)+" don't fit the function that gets them")
}

func (fn *function) defaultValue(p syntax.Param) value {
	e := p.Default
	if fn.defaults[e] == nil {
		if fn.defaults == nil {
			fn.defaults = map[syntax.Expr]value{}
		}
		fn.defaults[e] = fn.at.lazily(func() value {
			v := settle(fn.at.eval(e))
			if mutable(v) && fn.def != nil && slices.ContainsFunc(fn.body().index.Tracked(p.Name.Name).Sites, changesInPlace) {
				return doubted(v, fn.at.changedBy(fn.def, "the default of "+p.Name.Name)) // all calls share it
			}
			return v
		})
	}
	return fn.defaults[e]
}

// result is what a call returns, given that it does return: a guard that only raises is passed over.
func (f *frame) result() value {
	if final := f.index.Final; final != nil {
		ends := f.walk(f.index.Top, walk{follow: scope.Jump, until: f.index.Settled})
		if ends.completes {
			ends.completes, ends.exits = false, append(ends.exits, exit{f.end().to(final.Start), final})
		}
		// The same name returned earlier is the same value, unless it is a container that changes in between.
		if v := returned(ends); !mutable(v) {
			return v
		}
	}
	return returned(f.walk(f.index.Top, walk{follow: scope.Jump, until: f.index.Top.End}))
}

// outcome is result for a function that answers by raising, as a __getattr__ does.
func (f *frame) outcome() value {
	ends := f.walk(f.index.Top, walk{follow: scope.Jump | scope.Raise, until: f.index.Top.End})
	v := returned(ends)
	if is[*unknown](v) && len(ends.exits) == 1 && isNode[*syntax.Raise](ends.exits[0].stmt) && !ends.completes {
		raise := ends.exits[0] // of an exception that a helper makes
		return raise.at.raises("AttributeError", raise.stmt, raise.at.quote(raise.stmt)+" is reached")
	}
	return v
}

func returned(ends paths) value {
	var values []value
	for _, exit := range ends.exits {
		switch s := exit.stmt.(type) {
		case *syntax.Raise:
			if r := exit.at.raisedBy(s); is[*raised](r) || len(ends.exits) == 1 && !ends.completes {
				values = append(values, r)
			}
		case *syntax.Return:
			if s.Value == nil {
				values = append(values, none{})
			} else {
				values = append(values, exit.at.eval(s.Value))
			}
		}
	}
	if ends.completes {
		values = append(values, none{})
	}
	return join(ends.doubt, values...)
}
