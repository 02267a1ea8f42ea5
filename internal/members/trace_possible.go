package members

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// This file follows methods that travel as values: as an argument, as a result, or in a table.

// possibleMoves returns where one of a function's body.Possible uses may lead.
func (x *Index) possibleMoves(link *Link, c *code, possible *body.Possible) (moves []move) {
	call := c.resolve(&possible.Use)[0]
	call.Possible = true
	switch possible.Reason {
	case body.MayBeSelf:
		return found(x.movesOf(link, []*Call{call}))
	case body.CallsItem:
		return x.tableMoves(link, call)
	case body.CallsResult:
		if d := x.Lookup(link.class, call.Name).Winner(); d != nil && d.Func != nil {
			return x.movesToAny(link, call, x.attributesHanded(link, x.codeOf(d.Func), body.Returned))
		}
	case body.CallsParameter:
		if value := link.argumentsIn(c)[possible.Name]; value.Kind == body.IsAttribute {
			return x.movesToAny(link, call, []string{link.entry.In.Mangle(value.Name)})
		}
	}
	return nil
}

// found drops the moves that lead to no code of the object's.
func found(moves []move) []move {
	return slices.DeleteFunc(moves, func(m move) bool { return m.Definition == nil || Universal(m.Definition) })
}

// movesToAny returns a conditional move to each method among some attributes.
func (x *Index) movesToAny(link *Link, model *Call, names []string) (moves []move) {
	for _, name := range uniq(names) {
		call := model.sometimes()
		call.Name, call.Picked = name, true
		landing := x.Land(link.class, call)
		if d := landing.Definition; d != nil && d.Kind.Runs() && d.Kind != resolve.Property {
			landing.Definition = x.original(d)
			moves = append(moves, move{call, landing, link.class})
		}
	}
	return moves
}

// attributesHanded returns the attributes of self that some code reads with one result, such as body.Returned.
func (x *Index) attributesHanded(link *Link, c *code, result body.Result) (names []string) {
	for _, call := range c.where(func(use *body.Use) bool {
		return use.Action == body.Read && use.On == body.Self && use.Result == result
	}) {
		names = append(names, x.namesOf(link, call)...)
	}
	return names
}

// namesOf returns the attributes that a call may be about.
func (x *Index) namesOf(link *Link, call *Call) []string {
	if call.Name != "" {
		return []string{call.Name}
	}
	names, _ := x.candidates(link, call)
	return names
}

// argumentsIn returns what the first call of a link passes for each parameter, if c is the link's own code.
func (l *Link) argumentsIn(c *code) map[string]body.Value {
	if l.entry == nil || l.entry.Arguments() == nil || l.entry.Form == Implicit || l.entry.Name != l.Name || c.fn.Def != l.Code.Def {
		return nil
	}
	params := l.Code.Def.Signature().Params
	if l.Kind != resolve.StaticMethod && !takesSelfAsArgument(Step{Call: l.entry, Target: l}) {
		params = WithoutSelf(params)
	}
	args := slices.DeleteFunc(slices.Clone(l.entry.Arguments().Args), func(arg body.Arg) bool { return arg.Stars > 0 })
	values := map[string]body.Value{}
	for i, from := range syntax.Bind(params, l.entry.Arguments().Shape()).From {
		if from >= 0 {
			values[params[i].Name.Name] = args[from].Value
		}
	}
	return values
}

// secondSelfMoves follows a parameter that is given the object too, as in self.walk(self).
func (x *Index) secondSelfMoves(link *Link) (moves []move) {
	values := link.argumentsIn(link.code)
	for _, p := range link.Code.Def.Signature().Params {
		if name := p.Name.Name; values[name].Kind == body.IsSelf && name != link.Facts().Self {
			c := newCode(link.Code, body.About(link.Code.Def, name))
			for _, call := range c.where(func(use *body.Use) bool { return use.On == body.Self && use.Action != body.Escape }) {
				call.Possible, call.Conditional = true, true
				moves = append(moves, found(x.movesOf(link, []*Call{call}))...)
			}
		}
	}
	return moves
}

// tableMoves follows self.handlers[key](...).
func (x *Index) tableMoves(link *Link, use *Call) (moves []move) {
	if !use.code.passesSelf(use.Use) { // then the items are bound methods
		return x.movesToAny(link, use, x.attributesKeptIn(link, use.Name))
	}
	table := x.Lookup(link.class, use.Name).Winner()
	if table == nil || table.Kind != resolve.Attribute {
		return nil
	}
	held := table.Referent()
	var methods []*Definition
	for _, item := range held.Items {
		if fn := item.Function; fn != nil && fn.Class() != nil {
			methods = append(methods, x.Own(fn.Class(), fn.Mangle(fn.Def.Name.Name)))
		}
	}
	complete := held.Doubt == nil && len(methods) > 0
	if !complete {
		methods = append(methods, x.registeredMethods(link.class, use.Name)...)
	}
	for _, d := range uniq(methods) {
		if params, known := CallableParams(d); known && new(syntax.Bind(params, use.Arguments().Shape())).Fits() {
			call := use.sometimes()
			call.Form, call.Class, call.Name, call.Picked = Direct, d.Owner, d.Name, true
			moves = append(moves, move{call, Landing{Definition: x.original(d)}, link.class})
		}
	}
	if !complete {
		doubt := &resolve.Doubt{What: "what else `" + table.Name + "` holds is only known at run time", Place: table.Place, Remedy: "run the code"}
		moves = append(moves, move{use, Landing{Doubts: []*resolve.Doubt{doubt}}, link.class})
	}
	return moves
}

// registeredMethods returns the methods of an MRO that look put into a table: by a statement of the class body
// that names the table, or by a call or an assignment of an item at the top level of the class's module.
func (x *Index) registeredMethods(class *resolve.Class, table string) (methods []*Definition) {
	x.noteSearch(forRegistered, table)
	for _, owner := range class.MRO() {
		methods = append(methods, x.registeredIn(owner, table)...)
	}
	return methods
}

// registeredIn remembers registeredBy.
func (x *Index) registeredIn(owner *resolve.Class, table string) []*Definition {
	key := ownKey{owner, table}
	if _, known := x.registered[key]; !known && owner.Node != nil {
		x.registered[key] = x.registeredBy(owner, table)
	}
	return x.registered[key]
}

func (x *Index) registeredBy(owner *resolve.Class, table string) (methods []*Definition) {
	o := x.Outline(owner)
	for _, stmt := range owner.Node.Body {
		if !strings.Contains(table, "__") && !owner.Place.File.MayHold(stmt, table) { // a private name is stored under another
			continue
		}
		if names := namesIn(stmt); slices.ContainsFunc(names, func(name string) bool { return o.Mangle(name) == table }) {
			for _, name := range names {
				methods = append(methods, x.Own(owner, o.Mangle(name)))
			}
		}
	}
	for _, stmt := range owner.Place.File.Body {
		for _, name := range attributesRegistered(stmt, owner.Node.Name.Name) {
			methods = append(methods, x.Lookup(owner, name).Winner())
		}
	}
	return slices.DeleteFunc(methods, func(d *Definition) bool { return d == nil || d.Kind != resolve.Method || d.Func == nil })
}

// namesIn returns the variables that some code mentions, outside def and class statements.
func namesIn(code syntax.Node) (names []string) {
	syntax.Inspect(code, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.FuncDef, *syntax.ClassDef:
			return false
		case *syntax.Name:
			names = append(names, n.ID)
		}
		return true
	})
	return names
}

// attributesRegistered returns the m of "register(key, Class.m)" and of "table[key] = Class.m".
func attributesRegistered(stmt syntax.Stmt, class string) (names []string) {
	var values []syntax.Expr
	switch s := stmt.(type) {
	case *syntax.ExprStmt:
		if call, ok := syntax.Force(s.Value).(*syntax.Call); ok {
			for _, arg := range call.Args {
				values = append(values, arg.Value)
			}
		}
	case *syntax.Assign:
		if _, isItem := scope.Targets(s)[0].(*syntax.Subscript); isItem {
			values = append(values, s.Value)
		}
	}
	for _, value := range values {
		if attribute, ok := syntax.Force(value).(*syntax.Attribute); ok {
			if owner, ok := attribute.Value.(*syntax.Name); ok && owner.ID == class {
				names = append(names, attribute.Attr.Name)
			}
		}
	}
	return names
}

// attributesKeptIn returns the attributes of self that look put into a container of the instance: those that are
// handed on in a statement that uses the container.
func (x *Index) attributesKeptIn(link *Link, container string) (names []string) {
	x.noteSearch(forMention, container)
	for _, ancestor := range link.class.MRO() {
		for m := range x.MethodsNaming(ancestor, container) {
			names = append(names, x.attributesHandedWith(link, x.codeOf(m.Code), container)...)
		}
	}
	return names
}

func (x *Index) attributesHandedWith(link *Link, c *code, container string) (names []string) {
	for i, use := range c.Uses {
		if use.On != body.Self || use.Action != body.Read || use.Result != body.Handed {
			continue
		}
		sameStatement := func(other *body.Use) bool {
			return other.Statement == use.Statement && c.fn.Mangle(other.Name) == container
		}
		if slices.ContainsFunc(c.Uses, sameStatement) {
			for _, call := range c.callsOf(i) {
				names = append(names, x.namesOf(link, call)...)
			}
		}
	}
	return names
}

// storedMethods follows self.handler(), where some method says self.handler = self.on_click. The value may also
// come out of a container: self.state = self.states.pop().
func (x *Index) storedMethods(link *Link, use *Call, assignments []Assignment) []move {
	var names []string
	for _, a := range assignments {
		if a.Use == nil {
			continue
		}
		switch c := x.codeOf(a.Code); a.Use.Value.Kind {
		case body.IsAttribute:
			names = append(names, a.Code.Mangle(a.Use.Value.Name))
		case body.IsItem:
			names = append(names, x.attributesKeptIn(link, a.Code.Mangle(a.Use.Value.Name))...)
		case body.Other, body.IsResult:
			names = append(names, x.attributesHandedWith(link, c, a.Name)...)
		}
	}
	return x.movesToAny(link, use, names)
}
