package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// misfit says why a method can't take a call's arguments, whatever its *args and **kwargs hold; or nothing.
func misfit(call superCall, target *members.Definition) string {
	if call.Node == nil || call.Unwrapped {
		return ""
	}
	params, known := paramsOf(target)
	if !known {
		return ""
	}
	bound := target.Kind == resolve.ClassMethod || target.Kind == resolve.Method
	if bound && target.Kind == resolve.Method && runsOnClass(call) {
		return "" // whether it is bound depends on what super() is given
	}
	if bound {
		params = withoutSelf(params, target.Name)
	}
	return bind(call.Node.Args, params)
}

// withoutSelf returns the parameters of a method that its caller fills.
func withoutSelf(params []syntax.Param, name string) []syntax.Param {
	if name != "__new__" && len(params) > 0 && params[0].Kind <= syntax.PositionalOrKeyword {
		return params[1:]
	}
	return params
}

// runsOnClass reports whether a call's method is given a class, and not an instance. Test runners do that to
// a plain method that is named like setup_class.
func runsOnClass(call superCall) bool {
	return call.in.Kind == resolve.ClassMethod || call.in.Kind == resolve.StaticMethod ||
		strings.HasSuffix(call.Name, "_class") && len(call.Node.Args) == 1 && slices.Contains([]string{"self", "cls"}, call.Place.File.Source(call.Node.Args[0]))
}

// paramsOf returns the parameters that a caller meets, if they are known.
func paramsOf(d *members.Definition) ([]syntax.Param, bool) {
	switch {
	case d.Kind == resolve.Property || !d.Kind.Runs() || d.Opaque:
		return nil, false
	case refusesArguments(d):
		return []syntax.Param{{Name: syntax.Ident{Name: "cls"}}}, true
	case d.Func != nil && (d.Value != nil || slices.ContainsFunc(d.Func.Def.Decorators, func(e syntax.Expr) bool {
		name := d.Func.File().Source(e)
		keeps := []string{"classmethod", "staticmethod", "abstractmethod", "override", "final"}
		return !slices.Contains(keeps, name[strings.LastIndexByte(name, '.')+1:])
	})):
		return nil, false
	}
	return members.Params(d)
}

// refusesArguments knows the methods of object that show *args and **kwargs, but take none from an override.
func refusesArguments(d *members.Definition) bool {
	return isObject(d.Owner) && (d.Name == "__init__" || d.Name == "__new__" || d.Name == "__init_subclass__")
}

func signatureOf(d *members.Definition) string {
	if refusesArguments(d) {
		return ""
	}
	return "def " + d.Name + members.Signature(d)
}

// bind matches arguments with parameters as Python does, and says what is sure to be wrong.
func bind(args []syntax.Arg, params []syntax.Param) string {
	var positional int
	var keywords []string
	var starred [3]bool // by the number of stars
	for _, arg := range args {
		if starred[arg.Stars] = true; arg.Keyword != "" {
			keywords = append(keywords, arg.Keyword)
		} else if arg.Stars == 0 {
			positional++
		}
	}
	has := func(kind syntax.ParamKind) bool {
		return slices.ContainsFunc(params, func(p syntax.Param) bool { return p.Kind == kind })
	}
	var missing []string
	places := 0
	for i, p := range params {
		byPlace, byName := p.Kind <= syntax.PositionalOrKeyword, p.Kind == syntax.PositionalOrKeyword || p.Kind == syntax.KeywordOnly
		if byPlace {
			places++
		}
		placed, named := byPlace && i < positional, byName && slices.Contains(keywords, p.Name.Name)
		switch {
		case placed && named:
			return "gets " + p.Name.Name + " twice"
		case named:
			keywords = slices.DeleteFunc(keywords, func(name string) bool { return name == p.Name.Name })
		case (byPlace || byName) && !placed && p.Default == nil && !(byPlace && starred[1]) && !(byName && starred[2]):
			missing = append(missing, p.Name.Name)
		}
	}
	switch {
	case len(keywords) > 0 && !has(syntax.VarKeyword):
		return "takes no keyword " + keywords[0]
	case positional > places && !has(syntax.VarPositional):
		return fmt.Sprintf("takes %s, not %d", explain.Count(places, "positional argument", "positional arguments"), positional)
	case len(missing) > 0:
		return "needs " + explain.List(missing)
	}
	return ""
}
