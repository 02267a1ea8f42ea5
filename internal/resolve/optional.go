package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// Code can ask whether a package is installed, with find_spec or by importing it under a handler. Evaluation notes
// each such question in the memos that are running, and using a memo's answer passes its note on. So a base is known
// to depend on the package however many flags, aliases and modules lie between.

// Optional is a package that code can do without.
type Optional struct {
	Package string
	Missing bool  // it is not installed here, or lacks the name that is asked of it
	Place   Place // where the code asks for it
}

// OptionalBase is a base that may be another class where a package is installed than where it isn't.
type OptionalBase struct {
	Optional
	Of   *Class
	Arg  *syntax.Arg // of the class statement; nil if a call supplies the base
	Base *Class      // what it is here; nil for *bases as a whole, and for what is no class
}

// OptionalBases returns those of the class and of its ancestors.
func (c *Class) OptionalBases() (bases []OptionalBase) {
	for _, ancestor := range c.order {
		for _, base := range ancestor.optional {
			base.Of = ancestor
			bases = append(bases, base)
		}
	}
	return bases
}

// StandIns returns the OptionalBases whose package is missing here, such as Task after "except ImportError: Task = object".
func (c *Class) StandIns() []OptionalBase {
	return slices.DeleteFunc(c.OptionalBases(), func(base OptionalBase) bool { return !base.Missing })
}

// dependOn notes that the answer being computed depends on a package. One that is missing matters most.
func (e *evaluation) dependOn(optional *Optional) {
	if optional == nil {
		return
	}
	if e.optional == nil || optional.Missing && !e.optional.Missing {
		e.optional = optional
	}
}

// tracked returns an answer with the package that it depends on, and keeps that from the caller's own answer.
func tracked[T any](a *Analysis, compute func() T) (T, *Optional) {
	outer := a.optional
	a.optional = nil
	answer := compute()
	optional := a.optional
	a.optional = outer
	return answer, optional
}

// asksFor notes an import whose failure the code allows for. The standard library is no option, unless it lacks
// the module, and nor are the parts of an installed package to that package.
func (at point) asksFor(module string, missing bool, node syntax.Node) {
	a, asker := at.analysis(), at.frame.module
	top, _, _ := strings.Cut(module, ".")
	given := a.version.InLibrary(top) || top == topName(asker) && asker.installed
	if !asker.inLibrary && (missing || !given) {
		a.dependOn(&Optional{module, missing, at.place(node)})
	}
}

// mayChange reports whether a statement changed a variable to its present value, or may change it in another arm.
// A star import or a write to globals() is a site of every variable, but changes few.
func (f *frame) mayChange(c *scope.Compound, v *scope.Variable, present value) bool {
	return slices.ContainsFunc(v.Sites, func(site *scope.Site) bool {
		if !c.Stmt.Range().Contains(site.Stmt.Range().Start) {
			return false
		}
		at := point{f, site.Arm, site.Stmt.Range().Start}
		return site.Name != "" || site.Kind == scope.Starred && !is[unbound](at.importStar(site.Stmt.(*syntax.ImportFrom), v.Name))
	}) || present != f.head(c).before(v)
}

// noteOptional records that a base depends on a package, if it does.
func (b *blueprint) noteOptional(optional *Optional, base value, arg *syntax.Arg) {
	if generic, ok := base.(*alias); ok {
		base = generic.origin
	}
	class, _ := base.(*Class)
	if optional != nil {
		b.optional = append(slices.Clip(b.optional), OptionalBase{Optional: *optional, Arg: arg, Base: class})
		b.doubt(b.at.mayBeOnAddedPaths(*optional))
	}
	if class != nil && b.at.hasAddedPaths() {
		for _, standIn := range class.StandIns() {
			b.doubt(b.at.mayBeOnAddedPaths(standIn.Optional))
		}
	}
}

// mayBeOnAddedPaths returns a doubt if another module misses a package that this one's additions to sys.path may supply.
func (at point) mayBeOnAddedPaths(optional Optional) *Doubt {
	top, _, _ := strings.Cut(optional.Package, ".")
	if !optional.Missing || optional.Place.File == at.frame.module.File || is[unbound](at.alongAddedPaths(unbound{}, top)) {
		return nil
	}
	what := "whether this finds " + top + " depends on the folders that " + at.frame.module.Name + " adds to sys.path"
	return &Doubt{Kind: Branch, What: what, Place: optional.Place, Remedy: runVerify}
}
