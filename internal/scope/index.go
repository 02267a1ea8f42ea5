// Package scope lists, for the body of a module, class or function, which statement binds which name
// and under which branches. It reads syntax alone: what a name then holds is for package resolve to say.
package scope

import (
	"iter"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/mro/mro/internal/syntax"
)

// Index is the ordered table of one scope's bindings. It is kept with the tree, and all analyses share it.
type Index struct {
	Top *Arm

	// Final is the return statement that ends a function, if one does. From Settled on, every return
	// gives what Final gives, so no condition there needs deciding.
	Final   *syntax.Return
	Settled syntax.Pos

	file      *syntax.File
	class     string           // the class whose private names are mangled here
	sites     []Site           // by position
	tags      []byte           // the tagOf each site
	byName    map[string][]int // the numbers of the sites, in place of tags if there are many
	wildcards []*Site
	outer     map[string]bool // declared global (false) or nonlocal (true)
	stores    []string        // the names that have an attribute assigned
	sharers   []syntax.Stmt   // the functions and classes that may rebind a variable
	asked     atomic.Pointer[answers]
}

// Arm is a run of statements that starts as a whole or not at all: a scope's body, or one branch.
type Arm struct {
	Body        []syntax.Stmt
	Compound    *Compound // that this is a branch of; nil at the top
	compounds   []*Compound
	Start       syntax.Pos
	End         syntax.Pos
	first, last int32 // arms are numbered in source order, and this one holds those from first to last
	Holds       Holds
	Leaves      bool // its last statement is a return, raise, break or continue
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
	i := sort.Search(len(v.Sites), func(i int) bool { return v.Sites[i].Pos > pos })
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

// Registrations returns the assignments to sys.modules.
func (x *Index) Registrations() []*Site { return x.Named(registry) }

// registry stands for sys.modules among the names.
const registry = "sys.modules[]"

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
