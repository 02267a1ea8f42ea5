package resolve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// subscriptByHook calls a class's __class_getitem__. Where that can't be followed, the guess is the class itself or,
// if the hook makes classes, a subclass.
func (at point) subscriptByHook(c *Class, hook value, e *syntax.Subscript) value {
	call := at.callWith(e, c, at.later(e.Index))
	fn, ok := hook.(*function)
	if !ok {
		return orItself(c, settle(call.on(hook)))
	}
	makesClasses, fuel := fn.makesClasses(1), MaxSteps/4 // the other bases need fuel too
	if makesClasses {
		fuel = classMakerSteps
	}
	result := speculateWith(at.analysis(), fuel, func() value { return settle(call.on(hook)) })
	if doubtOf(result) == nil || is[*raised](result) || !makesClasses {
		return orItself(c, result)
	}
	doubt := fn.at.doubt(Computed, fn.def.Name, "what "+c.BareName()+"[...] makes is only known at run time")
	return perhaps(at.parametrized(c, e, doubt), doubt)
}

// classMakerSteps is the fuel for a hook that makes classes. One that needs more is seldom settled at all.
const classMakerSteps = 400

func orItself(c *Class, result value) value {
	if is[*unknown](result) {
		return join(doubtOf(result), c, result)
	}
	return result
}

// makesClasses reports whether the function, or one that it calls up to some depth, makes a class by a call.
func (fn *function) makesClasses(depth int) bool {
	if fn.def == nil || fn.at.frame.module.inLibrary {
		return false
	}
	a, outer := fn.at.analysis(), fn.at.frame.end()
	return onceAsTask(a, a.classMakers.memo(classMakerKey{fn.def, depth}), func() bool {
		return syntax.Any(fn.def, func(e *syntax.Call) bool {
			if fn.body().index.Binds(rootOf(e.Func)) {
				return false
			}
			if outer.callsLibrary(e, "types.prepare_class") || outer.callsLibrary(e, "types.new_class") {
				return true
			}
			switch callee := outer.evalName(e.Func).(type) {
			case *Class:
				return callee.inherits("builtins.type") && len(e.Args) >= 3
			case *function:
				return depth > 0 && callee.makesClasses(depth-1)
			}
			return false
		})
	})
}

type classMakerKey struct {
	def   *syntax.FuncDef
	depth int
}

// parametrized guesses the subclass that stands for a subscripted class: one for each spelling of the arguments.
// The class's own type variables change nothing.
func (at point) parametrized(c *Class, e *syntax.Subscript, doubt *Doubt) *Class {
	a := at.analysis()
	arguments := []syntax.Expr{syntax.Force(e.Index)}
	if several, ok := arguments[0].(*syntax.Tuple); ok {
		arguments = several.Items
	}
	spellings, variables := make([]string, len(arguments)), []*instance(nil)
	for i, argument := range arguments {
		v := speculate(a, func() value { return at.eval(argument) })
		if variable, ok := v.(*instance); ok && variable.class.is("typing.TypeVar") {
			variables = append(variables, variable)
		}
		spelling := speculate(a, func() string { return a.spellType(v) })
		spellings[i] = cmp.Or(spelling, strings.Trim(at.quote(argument), "`\"'"))
	}
	if len(variables) == len(arguments) && c.statement != nil {
		if own := c.statement.generics(); own.list == nil || slices.Equal(own.listed, variables) {
			return c
		}
	}
	key := subscriptKey{origin: c, name: c.BareName() + "[" + strings.Join(spellings, ", ") + "]"}
	if len(variables) > 0 {
		key.variable = variables[0]
	}
	if a.subscripted[key] == nil {
		b := blueprint{at: c.Module.top().end(), name: str(key.name), bases: []*Class{c}, meta: c.Metaclass, doubts: []*Doubt{doubt}}
		sub := b.allocate()
		sub.Place, sub.object = c.Place, object{}
		sub.linearize()
		a.subscripted[key] = sub
	}
	return a.subscripted[key]
}

type subscriptKey struct {
	origin   *Class
	name     string
	variable *instance // the first among the arguments, as all are spelled alike
}

// spellType spells a type argument as Pydantic, the commonest maker of such classes, does in their names; or gives "".
func (a *Analysis) spellType(v value) string {
	if !a.spend(1) {
		return ""
	}
	switch v := force(v).(type) {
	case none:
		return "NoneType"
	case *form:
		return v.name
	case *Class:
		if v.lexical {
			return strings.TrimPrefix(v.name, v.Module.Name+".")
		}
		return v.BareName()
	case *instance:
		if v.class.BareName() == "ellipsis" {
			return "..."
		}
		return v.class.BareName()
	case *sequence:
		return v.kind
	case *alias:
		return a.spellAlias(v)
	}
	return ""
}

func (a *Analysis) spellAlias(v *alias) string {
	origin, arguments := a.spellType(v.origin), v.arguments()
	if members := a.unionMembers(v); len(members) > 1 {
		origin, arguments = "Union", members
	} else if class, ok := v.origin.(*Class); ok && v.kind == namedAlias && class.Module.Name == "builtins" {
		origin = strings.ToUpper(origin[:1]) + origin[1:]
	}
	var spellings []string
	for _, argument := range arguments {
		spelling := a.spellType(argument)
		if origin == "Literal" {
			spelling, _ = show(force(argument), true)
		}
		if origin != "Union" || !slices.Contains(spellings, spelling) {
			spellings = append(spellings, spelling)
		}
	}
	switch {
	case origin == "" || slices.Contains(spellings, ""):
		return ""
	case len(spellings) == 0:
		return origin
	}
	return origin + "[" + strings.Join(spellings, ", ") + "]"
}
