package resolve

import (
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// cache holds the classes that a function has made: calls with the same arguments give the very same class.
type cache []cachedCall

type cachedCall struct {
	args   *sequence
	result value
}

func (seen *cache) answer(c *call, compute func() value) value {
	args := tuple(slices.Clone(c.args)...)
	for _, k := range c.keywords {
		args.items = append(args.items, str(k.name), k.value)
	}
	for _, earlier := range *seen {
		if c.at.equal(earlier.args, args, c.node).is(true) {
			return earlier.result
		}
	}
	result := compute()
	if is[*Class](result) {
		*seen = append(*seen, cachedCall{args, result})
	}
	return result
}

// cachedFunction is the name of the builtin that lru_cache makes of a function.
const cachedFunction = "functools._lru_cache_wrapper"

// cached is functools.lru_cache.
func (c *call) cached() value {
	fn := c.arg(0)
	if is[unbound](fn) || is[none](fn) || is[integer](fn) {
		return &builtin{"functools.lru_cache", (*call).cached}
	}
	var seen cache
	var flag memo[value]
	return &builtin{cachedFunction, func(c *call) value {
		if v := c.cachedFlag(fn, &flag); v != nil {
			return v
		}
		return seen.answer(c, func() value { return c.on(fn) })
	}}
}

// cachedFlag answers a call such as is_torch_available() from another module, as thousands may make it. Python runs
// the function once, so this does too. It gives nil unless the call has no arguments, and the result is a truth value.
func (c *call) cachedFlag(callee value, flag *memo[value]) value {
	fn, ok := callee.(*function)
	if !ok || len(c.args)+len(c.keywords) > 0 || c.open() != nil || fn.at.frame.kind != moduleFrame {
		return nil
	}
	if _, inside := c.at.moment(fn.at.frame); inside {
		return nil
	}
	if top := c.at.topLevel(); top.frame != nil && top.frame.index.StoresAny() { // see assignedByCaller
		return nil
	}
	a := c.at.analysis()
	v := onceAsTask(a, flag, func() value { return a.outside().callWith(nil).on(fn) })
	if doubt := doubtOf(v); v == nil || !some(v, is[boolean]) || doubt != nil && doubt.Place.File == nil {
		return nil
	}
	return v
}

// cachedResult is the result of a call of a function that may keep its results in a table. The first call with
// some arguments finds nothing there, so it is given an empty table of its own, and later calls get its result.
func (f *frame) cachedResult() value {
	fn := f.function
	if fn.body().table == "" || !fn.tableStartsEmpty() {
		return f.result()
	}
	key := &call{at: f.caller}
	for _, param := range f.locals {
		key.args = append(key.args, param.value)
	}
	return fn.results.answer(key, func() value {
		f.locals = append(f.locals, keyword{fn.body().table, new(mapping)})
		return f.result()
	})
}

// tableStartsEmpty reports whether the function's table is made as an empty dict, or as one of the library's like it.
func (fn *function) tableStartsEmpty() bool {
	outer := fn.at.frame
	site := outer.index.Named(fn.body().table)[0]
	switch table := outer.bound(site, outer.index.Variable(site.Name)).(type) {
	case *mapping:
		return len(table.keys) == 0 && table.doubt == nil
	case *instance:
		return table.class.inLibrary() && table.call != nil && len(table.call.args)+len(table.call.keywords) == 0
	}
	return false
}

// findTable returns the name of a variable that is assigned once, that no other code uses, and in which the function
// stores one value under all of its parameters; empty if it has none.
func (fn *function) findTable(body *scope.Index) string {
	outer := fn.at.frame.index
	var stores []*syntax.Subscript
	scope.Has(body.Top.Body, func(stmt syntax.Stmt) bool {
		for _, target := range scope.Targets(stmt) {
			if item, ok := target.(*syntax.Subscript); ok {
				stores = append(stores, item)
			}
		}
		return false
	})
	if len(stores) != 1 || fn.at.frame.kind == classFrame || !fn.isKeyedBy(stores[0].Index, body) {
		return ""
	}
	table := body.Dotted(stores[0].Value)
	sites := outer.Named(table)
	if len(sites) != 1 || sites[0].Kind != scope.Assigned || body.Binds(table) {
		return ""
	}
	usedElsewhere := outer.UsedIn(table, syntax.Span{Start: outer.Top.Start, End: sites[0].Stmt.Range().Start}) ||
		outer.UsedIn(table, syntax.Span{Start: sites[0].Pos, End: fn.def.Start}) ||
		outer.UsedIn(table, syntax.Span{Start: fn.def.End, End: outer.Top.End})
	if usedElsewhere {
		return ""
	}
	return table
}

// isKeyedBy reports whether a key is the function's parameters and nothing else, or a variable that holds them.
func (fn *function) isKeyedBy(key syntax.Expr, body *scope.Index) bool {
	if sites := body.Named(body.Dotted(key)); len(sites) == 1 && isNode[*syntax.Assign](sites[0].Stmt) {
		key = syntax.Force(sites[0].Stmt.(*syntax.Assign).Value)
	}
	parts := scope.Unpacked(key)
	if parts == nil {
		parts = []syntax.Expr{key}
	}
	return len(parts) == len(fn.params()) && !slices.ContainsFunc(fn.params(), func(p syntax.Param) bool {
		return body.Binds(p.Name.Name) || !slices.ContainsFunc(parts, func(e syntax.Expr) bool { return body.Dotted(e) == p.Name.Name })
	})
}
