package members

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Chain is what runs when a member is used on an instance of one class. It is a tree of calls from Links[0],
// in which a definition that is reached twice is one shared Link, so its size never outgrows the source.
type Chain struct {
	*Member
	Accessor Accessor
	Links    []*Link          // in the order in which they first start; none if the name isn't found
	Skipped  []*Definition    // of Member.Definitions, those that never run
	Doubts   []*resolve.Doubt // the member's, and those of each step
}

// Status says how far the whole chain can be trusted; Member.Status speaks of its first link alone.
func (c *Chain) Status() resolve.Status { return StatusOf(c.Doubts) }

// Link is a definition that runs.
type Link struct {
	*Definition
	Code  *resolve.Function // the function that runs; nil if it is native, generated or no function
	Steps []Step            // none where the chain stops
	Flow  *Flow
	Runs  Runs // for one use of the member
	Index int  // in Chain.Links

	running bool
	shared  bool // more than one step reaches it
}

// Start returns where the link's code is named: for a setter or an alias, that isn't the definition's own place.
func (l *Link) Start() resolve.Place {
	if l.Code == nil {
		return l.Place
	}
	return resolve.Place{File: l.Code.File(), Span: l.Code.Def.Name.Span}
}

// Runs is how often something runs, over all paths. Least is 0 for what is conditional, and calls that exclude
// each other add nothing to Most.
type Runs struct{ Least, Most int }

// Step is one call of a link, and where it lands.
type Step struct {
	*Call
	Target *Link // nil if the call finds nothing or, with Doubts, if that isn't known
	Cycle  bool  // Target is still running, so the call recurses; it isn't counted in Runs
	Doubts []*resolve.Doubt
}

// Chain follows a method, or a property's getter, for an instance of the class.
func (x *Index) Chain(c *resolve.Class, name string) *Chain { return x.ChainOf(x.Lookup(c, name), Get) }

// ChainOf follows one accessor of a member.
func (x *Index) ChainOf(m *Member, accessor Accessor) *Chain {
	t := tracer{Index: x, Chain: &Chain{Member: m, Accessor: accessor, Doubts: m.Doubts}, links: map[linkKey]*Link{}}
	if m.Winner() == nil {
		return t.Chain
	}
	t.follow(linkKey{m.Winner(), m.Class})
	t.countRuns()
	ran := map[*Definition]bool{}
	for _, link := range t.Links {
		ran[link.Definition] = true
	}
	for _, d := range m.Definitions {
		if !ran[d] {
			t.Skipped = append(t.Skipped, d)
		}
	}
	return t.Chain
}

// linkKey is a definition, and the class along whose MRO its super() goes.
type linkKey struct {
	definition *Definition
	class      *resolve.Class
}

type tracer struct {
	*Index
	*Chain
	links    map[linkKey]*Link
	finished []*Link // each after all that it calls
}

func (t *tracer) follow(key linkKey) *Link {
	d := key.definition
	link := &Link{Definition: d, Code: t.Accessor.Of(d), Flow: t.Index.Flow(d, t.Accessor), Index: len(t.Links), running: true}
	t.links[key], t.Links = link, append(t.Links, link)
	if d.Forwards && link.Index == 0 && d.Owner != t.Member.Class {
		next := slices.IndexFunc(t.Definitions, func(d *Definition) bool { return !d.Forwards })
		link.Flow = passingOn(t.Definitions[next-1])
	}
	if len(link.Flow.Calls) == 0 && len(t.Definitions) > 1 && d != t.Definitions[len(t.Definitions)-1] {
		t.Doubts = addDoubts(t.Doubts, t.mayGoOn(link))
	}
	for _, call := range link.Flow.Calls {
		link.Steps = append(link.Steps, t.step(key.class, call))
	}
	link.running, t.finished = false, append(t.finished, link)
	return link
}

// mayGoOn returns why a link in which no call is seen may yet pass the call on; nil if there is no reason.
func (t *tracer) mayGoOn(link *Link) *resolve.Doubt {
	name := link.Owner.BareName() + "." + link.Name
	if (link.Opaque || isWrapper(link.Code)) && slices.ContainsFunc(t.Definitions, func(d *Definition) bool { return d != link.Definition && d.Kind.Runs() }) {
		return &resolve.Doubt{What: "what " + name + " calls is only known at run time", Place: link.Place, Remedy: "read the code that makes it"}
	}
	if link.Code == nil || link.Owner.Node == nil {
		return nil
	}
	file := link.Owner.Module.File
	for _, stmt := range link.Owner.Node.Body {
		helper, ok := stmt.(*syntax.FuncDef)
		if ok && helper.Mentions&syntax.MentionsSuper != 0 && helper.Name.Name != link.Name &&
			strings.Contains(file.Source(helper.BodySpan), ")."+link.Name+"(") &&
			strings.Contains(link.Code.File().Source(link.Code.Def.BodySpan), "."+helper.Name.Name+"(") {
			what := name + " may pass the call on through " + helper.Name.Name
			return &resolve.Doubt{What: what, Place: resolve.Place{File: file, Span: helper.Name.Span}, Remedy: "read that method"}
		}
	}
	return nil
}

// isWrapper recognises a function, written outside any class, that takes whatever arguments it is to hand on.
// A class decorator may put one around an inherited method.
func isWrapper(fn *resolve.Function) bool {
	return fn != nil && fn.Class() == nil &&
		slices.ContainsFunc(fn.Def.Signature().Params, func(p syntax.Param) bool { return p.Kind == syntax.VarPositional })
}

func (t *tracer) step(class *resolve.Class, call *Call) Step {
	landing := t.Land(class, call)
	step := Step{Call: call, Doubts: landing.Doubts}
	t.Doubts = addDoubts(t.Doubts, landing.Doubts...)
	if landing.Definition == nil {
		return step
	}
	if call.Form == Direct && landing.Definition.Kind == resolve.ClassMethod && !call.Unwrapped {
		class = call.Class // Base.m() passes Base for cls
	}
	next := linkKey{landing.Definition, class}
	switch step.Target = t.links[next]; {
	case step.Target == nil:
		step.Target = t.follow(next)
	case step.Target.running:
		step.Cycle = true
	default:
		step.Target.shared = true
	}
	return step
}

// countRuns sets Runs, callers first. A link that only one step reaches runs as often as its caller.
func (t *tracer) countRuns() {
	t.Links[0].Runs = Runs{1, 1}
	for _, link := range slices.Backward(t.finished) {
		if link.shared {
			link.Runs = t.runsOf(link)
		}
		for _, step := range link.Steps {
			if step.Target != nil && !step.Cycle && !step.Target.shared {
				if step.Target.Runs = link.Runs; step.Conditional {
					step.Target.Runs.Least = 0
				}
			}
		}
	}
}

// runsOf works upwards, counting the runs of the target that one run of each link leads to.
func (t *tracer) runsOf(target *Link) Runs {
	from := make([]Runs, len(t.Links))
	for _, link := range t.finished {
		from[link.Index] = link.Flow.count(func(call int) Runs {
			if step := link.Steps[call]; step.Target != nil && !step.Cycle {
				return from[step.Target.Index]
			}
			return Runs{}
		})
		if link == target {
			from[link.Index] = Runs{1, 1}
		}
	}
	return from[0]
}

// DoubtsOf returns the doubts of several chains, each once.
func DoubtsOf(chains []*Chain) (doubts []*resolve.Doubt) {
	for _, chain := range chains {
		doubts = addDoubts(doubts, chain.Doubts...)
	}
	return doubts
}

// Chains returns the member's chain, and those of a property's setter and deleter.
func (x *Index) Chains(m *Member) []*Chain {
	chains := []*Chain{x.ChainOf(m, Get)}
	for _, accessor := range []Accessor{Set, Delete} {
		if m.Winner() != nil && accessor.Of(m.Winner()) != nil {
			chains = append(chains, x.ChainOf(m, accessor))
		}
	}
	return chains
}
