// Package scope lists, for the body of a module, class or function, which statement binds which name
// and under which branches. It reads syntax alone: what a name then holds is for package resolve to say.
package scope

import (
	"iter"
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// Index is the ordered table of one scope's bindings. It is not safe for concurrent use.
type Index struct {
	Top *Arm

	// Final is the return statement that ends a function, if one does. From Settled on, every return
	// gives what Final gives, so no condition there needs deciding.
	Final   *syntax.Return
	Settled syntax.Pos

	file      *syntax.File
	class     string // the class whose private names are mangled here
	sites     []Site // by position
	wildcards []*Site
	outer     map[string]bool // declared global (false) or nonlocal (true)
	stores    []string        // the names that have an attribute assigned
	sharers   []syntax.Stmt   // the functions and classes that may rebind a variable
	variables map[string]*Variable
	byName    func() map[string][]*Site // nil for a few sites
	tracked   map[string]*Variable
}

// Arm is a run of statements that starts as a whole or not at all: a scope's body, or one branch.
type Arm struct {
	Body      []syntax.Stmt
	Compound  *Compound // that this is a branch of; nil at the top
	Start     syntax.Pos
	End       syntax.Pos
	Holds     Holds
	Leaves    bool // its last statement is a return, raise, break or continue
	compounds []*Compound
	first     int // arms are numbered in source order, and this one holds those from first to last
	last      int
}

// Compound is a statement with branches. Its arms are, for if, for and while: body and else; for try:
// body, the handlers, else and finally; for with: the body; for match: the cases and an empty one.
type Compound struct {
	Stmt   syntax.Stmt
	Parent *Arm
	Arms   []*Arm
	Holds  Holds
}

// Holds is the set of notable statements that stand somewhere in an arm or a compound statement.
type Holds uint8

// The notable statements.
const (
	Jump Holds = 1 << iota // return, break or continue
	Raise
	Import
	Class // or a function that may hold one
)

// Site is a place where a variable may change.
type Site struct {
	Name string     // dotted for an attribute; empty where any name may be bound
	Pos  syntax.Pos // from where the change is in effect
	Kind Kind
	Arm  *Arm
	Stmt syntax.Stmt
	Node syntax.Node // see Kind
}

// Kind says how a site changes its variable.
type Kind uint8

// The kinds of site, each with what its Node is.
const (
	Assigned   Kind = iota // the whole target, which may unpack
	Augmented              // the target
	Named                  // the assignment expression
	Imported               // the *syntax.Alias
	Defined                // the def or class statement
	Deleted                // the target
	Looped                 // the whole target of a for statement
	Opaque                 // by with, except, match or a type alias: the name
	Starred                // a star import
	Dynamic                // through globals() or exec: the subscript or the call
	Unparsed               // the statement that could not be parsed
	SetAttr                // the call of setattr or delattr
	Registered             // in sys.modules: the subscript
	Mutated                // the container changes in place: the method call, or the subscript
	Passed                 // the container is handed to code that might change it: the call
	Aliased                // the container changes under another name: the statement
	Nested                 // a container within it may change: the statement
)

// Variable is all the sites of one name, by position.
type Variable struct {
	Name  string
	Sites []*Site
	// Shared is a function that may change the variable, or the container in it, whenever it is called.
	Shared syntax.Node
}

// Last returns the last site in effect at pos, or nil.
func (v *Variable) Last(pos syntax.Pos) *Site {
	i, _ := slices.BinarySearchFunc(v.Sites, pos+1, func(s *Site, p syntax.Pos) int { return int(s.Pos - p) })
	if i == 0 {
		return nil
	}
	return v.Sites[i-1]
}

// ChangesIn reports whether any of the variable's sites is in the arm.
func (v *Variable) ChangesIn(arm *Arm) bool {
	site := v.Last(arm.End)
	return site != nil && arm.Encloses(site.Arm)
}

// Encloses reports whether other is this arm or lies within it.
func (a *Arm) Encloses(other *Arm) bool { return a.first <= other.first && other.first <= a.last }

// Parent returns the arm that holds this one's statement, or nil at the top.
func (a *Arm) Parent() *Arm {
	if a.Compound == nil {
		return nil
	}
	return a.Compound.Parent
}

// Branch returns the branch, of one of the arm's own statements, that holds a position; or nil.
func (a *Arm) Branch(pos syntax.Pos) *Arm {
	for _, c := range a.compounds {
		for _, arm := range c.Arms {
			if arm.Start <= pos && pos < arm.End {
				return arm
			}
		}
	}
	return nil
}

// Steps yields the arm's statements, each with its Compound if it is one.
func (a *Arm) Steps() iter.Seq2[syntax.Stmt, *Compound] {
	return func(yield func(syntax.Stmt, *Compound) bool) {
		rest := a.compounds
		for _, stmt := range a.Body {
			var compound *Compound
			if len(rest) > 0 && rest[0].Stmt == stmt {
				compound, rest = rest[0], rest[1:]
			}
			if !yield(stmt, compound) {
				return
			}
		}
	}
}

// Head is the position after the statement's test or iterable, and before any of its arms.
func (c *Compound) Head() syntax.Pos { return c.Arms[0].Start - 1 }

// Mangle spells a name as the compiler does in this scope.
func (x *Index) Mangle(name string) string {
	if x.class == "" || len(name) < 3 || name[0] != '_' {
		return name
	}
	return syntax.Mangle(x.class, name)
}

// Class is the name of the innermost class statement around this scope, or empty.
func (x *Index) Class() string { return x.class }

// Sites returns every site, by position.
func (x *Index) Sites() []Site { return x.sites }

// Wildcards returns the sites that may bind any name.
func (x *Index) Wildcards() []*Site { return x.wildcards }

// Declared reports whether a global or nonlocal statement names the variable.
func (x *Index) Declared(name string) (global, nonlocal bool) {
	nonlocal, declared := x.outer[name]
	return declared && !nonlocal, nonlocal
}

// StoresAny reports whether some statement assigns or deletes an attribute.
func (x *Index) StoresAny() bool { return len(x.stores) > 0 }

// Stores reports whether some statement assigns or deletes an attribute of the name.
func (x *Index) Stores(name string) bool { return slices.Contains(x.stores, name) }

// Owners returns the names that have an attribute assigned or deleted.
func (x *Index) Owners() []string { return x.stores }

// Variable returns the sites that may bind a name, or an attribute such as "cls.slug"; nil if none may.
func (x *Index) Variable(name string) *Variable {
	if v, ok := x.variables[name]; ok {
		return v
	}
	sites := x.Named(name)
	var shared syntax.Node
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		sites = merged(sites, x.Named(name[:dot]+".*"))
	} else {
		sites, shared = merged(sites, x.wildcards), x.rebinder(name)
	}
	var v *Variable
	if len(sites) > 0 || shared != nil {
		v = &Variable{Name: name, Sites: sites, Shared: shared}
	} else if len(x.sharers) == 0 { // finding nothing was cheap
		return nil
	}
	if x.variables == nil {
		x.variables = map[string]*Variable{}
	}
	x.variables[name] = v
	return v
}

// VariableAmong is Variable for a plain name that, of the Wildcards, only those in two lists may bind.
func (x *Index) VariableAmong(name string, wildcards, more []*Site) *Variable {
	sites, shared := merged(x.Named(name), merged(wildcards, more)), x.rebinder(name)
	if len(sites) == 0 && shared == nil {
		return nil
	}
	return &Variable{Name: name, Sites: sites, Shared: shared}
}

// Names returns all that have a Variable; nil if any name may.
func (x *Index) Names() map[string]bool {
	if len(x.wildcards)+len(x.sharers) > 0 {
		return nil
	}
	names := make(map[string]bool, len(x.sites))
	for i := range x.sites {
		names[x.sites[i].Name] = true
	}
	return names
}

// Binds reports whether a statement binds the name by spelling it out.
func (x *Index) Binds(name string) bool {
	if len(x.sites) > scanLimit {
		return len(x.Named(name)) > 0
	}
	for i := range x.sites {
		if x.sites[i].Name == name {
			return true
		}
	}
	return false
}

// Registrations returns the assignments to sys.modules.
func (x *Index) Registrations() []*Site { return x.Named(registry) }

// registry stands for sys.modules among the names.
const registry = "sys.modules[]"

// scanLimit is the size up to which searching the sites beats building a map of them.
const scanLimit = 128

// Named returns the sites that bind a name by spelling it out.
func (x *Index) Named(name string) (sites []*Site) {
	if len(x.sites) <= scanLimit {
		for i := range x.sites {
			if x.sites[i].Name == name {
				sites = append(sites, &x.sites[i])
			}
		}
		return sites
	}
	return x.byName()[name]
}

func (x *Index) sitesByName() map[string][]*Site {
	byName, all := make(map[string][]*Site, len(x.sites)), make([]*Site, len(x.sites))
	for i := range x.sites {
		all[i] = &x.sites[i]
		if earlier, ok := byName[all[i].Name]; ok {
			byName[all[i].Name] = append(earlier, all[i])
		} else {
			byName[all[i].Name] = all[i : i+1 : i+1]
		}
	}
	return byName
}

func merged(a, b []*Site) []*Site {
	if len(b) == 0 {
		return a
	}
	if len(a) == 0 {
		return b
	}
	both := slices.Concat(a, b)
	slices.SortStableFunc(both, func(s, t *Site) int { return int(s.Pos - t.Pos) })
	return both
}

// Dotted spells a name or a chain of attributes on one, mangled; it is empty for any other expression.
func (x *Index) Dotted(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.Name:
		return x.Mangle(e.ID)
	case *syntax.Attribute:
		if owner := x.Dotted(e.Value); owner != "" {
			return owner + "." + x.Mangle(e.Attr.Name)
		}
	}
	return ""
}

// Has reports whether some statement of a scope, in any branch, passes a test. It needs no index.
func Has(body []syntax.Stmt, test func(syntax.Stmt) bool) bool {
	return slices.ContainsFunc(body, func(stmt syntax.Stmt) bool {
		switch s := stmt.(type) {
		case *syntax.If:
			return Has(s.Body, test) || Has(s.Else, test)
		case *syntax.For:
			return Has(s.Body, test) || Has(s.Else, test)
		case *syntax.While:
			return Has(s.Body, test) || Has(s.Else, test)
		case *syntax.With:
			return Has(s.Body, test)
		case *syntax.Match:
			return slices.ContainsFunc(s.Cases, func(c syntax.Case) bool { return Has(c.Body, test) })
		case *syntax.Try:
			return Has(s.Body, test) || slices.ContainsFunc(s.Handlers, func(h syntax.Handler) bool { return Has(h.Body, test) }) ||
				Has(s.Else, test) || Has(s.Finally, test)
		}
		return test(stmt)
	})
}
