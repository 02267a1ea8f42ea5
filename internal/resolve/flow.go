package resolve

import (
	"cmp"
	"slices"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// before returns what a variable holds on reaching this point. It walks backwards from the point, so
// it decides only the conditions that stand between a use and its bindings.
func (at point) before(v *scope.Variable) value {
	f, site := at.frame, v.Last(at.pos)
	if f.pass != nil && (site == nil || !f.pass.loop.Arms[0].Encloses(site.Arm)) {
		return f.carried(v)
	}
	if site == nil {
		return f.entry(v.Name)
	}
	var apart *scope.Arm // the outermost arm that holds the site and not this point
	for arm := site.Arm; !arm.Encloses(at.arm); arm = arm.Parent() {
		apart = arm
	}
	if apart == nil {
		return f.bound(site, v)
	}
	for _, sibling := range apart.Compound.Arms {
		if sibling.Encloses(at.arm) {
			return f.entering(sibling, v)
		}
	}
	return f.rememberValue(valueKey{variable: v, compound: apart.Compound}, func() value {
		result, optional := tracked(at.analysis(), func() value { return f.after(apart.Compound, v) })
		if optional != nil && f.mayChange(apart.Compound, v, result) {
			at.analysis().dependOn(optional)
		}
		return result
	})
}

// entering returns what a variable holds at the start of an arm other than its statement's first.
func (f *frame) entering(arm *scope.Arm, v *scope.Variable) value {
	switch c := arm.Compound; c.Stmt.(type) {
	case *syntax.For, *syntax.While:
		return f.afterPasses(c, v)
	case *syntax.Try:
		return f.enteringClause(arm, v)
	default:
		return f.head(c).before(v)
	}
}

// after returns what a variable holds once a compound statement is over.
func (f *frame) after(c *scope.Compound, v *scope.Variable) value {
	switch c.Stmt.(type) {
	case *syntax.For, *syntax.While:
		return f.afterLoop(c, v)
	case *syntax.Try:
		return f.leaving(c.Arms[len(c.Arms)-1], v)
	case *syntax.With:
		return f.afterAttempt(c, v)
	case *syntax.If:
		if i := slices.IndexFunc(c.Arms, func(arm *scope.Arm) bool { return arm.Leaves }); i >= 0 {
			return f.leaving(c.Arms[1-i], v)
		}
	}
	taken := f.branches(c)
	values := make([]value, 0, 2)
	for _, arm := range taken.arms {
		values = append(values, f.leaving(arm, v))
	}
	return join(taken.doubt, values...)
}

// leaving returns what a variable holds when an arm runs to its end; nil if it never does.
func (f *frame) leaving(arm *scope.Arm, v *scope.Variable) value {
	if arm.Leaves {
		return nil
	}
	return point{f, arm, arm.End}.before(v)
}

// finally returns what a variable holds when the frame, or this pass through a loop, is over.
func (f *frame) finally(v *scope.Variable) value {
	body := f.index.Top
	if f.pass != nil {
		body = f.pass.loop.Arms[0]
	}
	end := point{f, body, body.End}
	cannotLeaveEarly := f.pass == nil && f.kind != functionFrame // its breaks belong to its loops
	if cannotLeaveEarly || body.Holds&scope.Jump == 0 || len(v.Sites) == 0 {
		return end.before(v)
	}
	if f.pass == nil && v.Sites[len(v.Sites)-1].Pos < firstJump(body) { // every way out sees the same bindings
		return end.before(v)
	}
	return f.rememberValue(valueKey{variable: v, arm: body}, func() value {
		paths := f.walk(body, walk{follow: scope.Jump, until: body.End})
		var values []value
		if paths.completes {
			values = append(values, end.before(v))
		}
		for _, exit := range paths.exits {
			if isNode[*syntax.Continue](exit.stmt) || isNode[*syntax.Return](exit.stmt) && f.pass == nil {
				values = append(values, exit.at.before(v))
			}
		}
		return join(paths.doubt, values...)
	})
}

func firstJump(arm *scope.Arm) syntax.Pos {
	for _, c := range arm.Steps() {
		if c != nil && c.Holds&scope.Jump != 0 {
			return c.Stmt.Range().Start
		}
	}
	return arm.End
}

// exit is a return, raise, break or continue that may be reached.
type exit struct {
	at   point
	stmt syntax.Stmt
}

// paths are the ways in which an arm may end.
type paths struct {
	exits     []exit
	completes bool
	doubt     *Doubt // the first condition on the way that is undecided
}

func (p *paths) add(other paths) {
	if p.exits == nil {
		p.exits = other.exits // which nothing else keeps
	} else {
		p.exits = append(p.exits, other.exits...)
	}
	p.completes = p.completes || other.completes
	p.doubt = cmp.Or(p.doubt, other.doubt)
}

// walk says how much of an arm to look at.
type walk struct {
	follow scope.Holds // statements that hold none of these are taken to complete
	until  syntax.Pos
}

// walk follows an arm forwards, to find how it may end.
func (f *frame) walk(arm *scope.Arm, w walk) (result paths) {
	for stmt, c := range arm.Steps() {
		if stmt.Range().Start >= w.until {
			break
		}
		switch stmt.(type) {
		case *syntax.Return, *syntax.Raise, *syntax.Break, *syntax.Continue:
			result.exits = append(result.exits, exit{point{f, arm, stmt.Range().Start}, stmt})
			return result
		}
		if c != nil && c.Holds&w.follow != 0 {
			inner := f.through(c, w)
			if result.add(inner); !inner.completes {
				return result
			}
			result.completes = false
		}
	}
	result.completes = true
	return result
}

func (f *frame) through(c *scope.Compound, w walk) (result paths) {
	switch c.Stmt.(type) {
	case *syntax.For, *syntax.While:
		return f.throughLoop(c, w)
	case *syntax.Try, *syntax.With:
		return f.throughAttempt(c, w)
	}
	taken := f.branches(c)
	result.doubt = taken.doubt
	for _, arm := range taken.arms {
		result.add(f.walk(arm, w))
	}
	return result
}

// branches are the arms of an if or a match that may run, the likeliest first.
type branches struct {
	arms  []*scope.Arm
	doubt *Doubt
}

func (f *frame) branches(c *scope.Compound) *branches {
	taken := remember(f, f.memos().branches.memo(c), func() *branches {
		at := f.head(c)
		if match, ok := c.Stmt.(*syntax.Match); ok {
			return at.cases(match, c.Arms)
		}
		test := at.decide(c.Stmt.(*syntax.If).Test)
		switch {
		case test.is(true):
			return &branches{arms: c.Arms[:1]}
		case test.is(false):
			return &branches{arms: c.Arms[1:]}
		}
		if working := f.armThatImports(c); working != nil {
			return &branches{arms: []*scope.Arm{working}}
		}
		if test.holds {
			return &branches{c.Arms, test.doubt}
		}
		return &branches{[]*scope.Arm{c.Arms[1], c.Arms[0]}, test.doubt}
	})
	if taken == nil {
		return &branches{c.Arms, circular.doubt}
	}
	return taken
}

// reaches is the verdict that an arm runs, judging only if and match statements.
func (f *frame) reaches(arm *scope.Arm) verdict {
	result := verdict{holds: true}
	for ; arm.Compound != nil; arm = arm.Parent() {
		if stmt := arm.Compound.Stmt; isNode[*syntax.If](stmt) || isNode[*syntax.Match](stmt) {
			taken := f.branches(arm.Compound)
			if !slices.Contains(taken.arms, arm) {
				return verdict{}
			}
			result.doubt = cmp.Or(result.doubt, taken.doubt)
		}
	}
	return result
}
