package members

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
)

// Chain is what runs when a member is used on an instance of one class. It is a tree of calls from Links[0],
// in which a definition that is reached twice is one shared Link, so its size never outgrows the source.
type Chain struct {
	*Member
	Accessor Accessor
	Links    []*Link          // in the order in which they first start; none if the name isn't found
	Skipped  []*Definition    // of Member.Definitions, those that never run
	Doubts   []*resolve.Doubt // the member's, and those of each step

	indexed      int                   // how many of the Links are in these
	byDefinition map[*Definition]*Link // of its own accessor
	byCode       map[resolve.Function]*Link
}

// Status says how far the whole chain can be trusted; Member.Status speaks of its first link alone.
func (c *Chain) Status() resolve.Status { return StatusOf(c.Doubts) }

// LinkOf returns the link in which a definition runs, under its own name or an alias; or nil.
func (c *Chain) LinkOf(d *Definition) *Link {
	code := c.Accessor.Of(d)
	if len(c.Links) > fewLinks {
		c.indexLinks()
		if code != nil && c.byDefinition[d] == nil {
			return c.byCode[*code]
		}
		return c.byDefinition[d]
	}
	i := slices.IndexFunc(c.Links, func(link *Link) bool { return link.Definition == d && c.standsForDefinition(link) })
	if i < 0 && code != nil {
		i = slices.IndexFunc(c.Links, func(link *Link) bool { return link.Code != nil && *link.Code == *code })
	}
	if i < 0 {
		return nil
	}
	return c.Links[i]
}

// fewLinks is how many are searched more quickly than they are indexed.
const fewLinks = 32

func (c *Chain) standsForDefinition(link *Link) bool {
	return link.Accessor == c.Accessor || link.Kind != resolve.Property
}

func (c *Chain) indexLinks() {
	if c.byDefinition == nil {
		c.byDefinition, c.byCode = map[*Definition]*Link{}, map[resolve.Function]*Link{}
	}
	for _, link := range c.Links[c.indexed:] {
		if c.byDefinition[link.Definition] == nil && c.standsForDefinition(link) {
			c.byDefinition[link.Definition] = link
		}
		if link.Code != nil && c.byCode[*link.Code] == nil {
			c.byCode[*link.Code] = link
		}
	}
	c.indexed = len(c.Links)
}

// Chain follows a method, or a property's getter, for an instance of the class.
func (x *Index) Chain(c *resolve.Class, name string) *Chain { return x.chain(c, name, Get) }

// ChainOf follows one accessor of a member, from each of its definitions to the next. A method of another name is
// part of it only where a definition is reached through that method alone.
func (x *Index) ChainOf(m *Member, accessor Accessor) *Chain {
	return x.chain(m.Class, m.Name, accessor)
}

type chainKey struct {
	class    *resolve.Class
	name     string
	accessor Accessor
}

func (x *Index) chain(c *resolve.Class, name string, accessor Accessor) *Chain {
	key := chainKey{c, name, accessor}
	if chain := x.chains[key]; chain != nil && x.searches == nil {
		return chain
	}
	m := x.Lookup(c, name)
	w := x.walk(m, accessor, func(link *Link) []move { return x.passingMoves(m, link) })
	if routes := x.routesToSkipped(w.Chain); len(routes) > 0 {
		w = x.walk(m, accessor, func(link *Link) []move { return x.movesAlong(routes, m, link) })
	}
	if slices.ContainsFunc(w.Skipped, func(d *Definition) bool { return d.Kind.Runs() && !Universal(d) }) || len(w.Skipped) > 0 && w.Links[0].Opaque {
		for _, link := range w.Links {
			w.doubt(x.mayGoOn(link))
		}
	}
	w.countRuns()
	if x.searches == nil { // otherwise the caller keeps what it needs
		x.keep(key, w.Chain)
	}
	return w.Chain
}

// keep remembers a chain. Chains are asked for class by class, so the old ones can go once there are many.
func (x *Index) keep(key chainKey, chain *Chain) {
	if x.linksKept > maxLinksKept {
		clear(x.chains)
		x.linksKept = 0
	}
	x.chains[key] = chain
	x.linksKept += len(chain.Links)
}

const maxLinksKept = 20_000

// passingMoves returns those by which a link passes its own name on.
func (x *Index) passingMoves(m *Member, link *Link) (moves []move) {
	calls := x.handovers(link.Definition, link.Accessor)
	if link.Forwards {
		x.noteSearch(forAnything, "")
	}
	if link.Forwards && link.Index == 0 && link.Owner != m.Class {
		if next := slices.IndexFunc(m.Definitions, func(d *Definition) bool { return !d.Forwards }); next > 0 {
			calls = []*Call{passingOn(m.Definitions[next-1])}
		}
	}
	for _, call := range calls {
		moves = append(moves, x.handOver(link, call)...)
	}
	return moves
}

// routesToSkipped returns the definitions, of any name, through which a call reaches one that its chain skips.
func (x *Index) routesToSkipped(chain *Chain) map[*Definition]bool {
	if !slices.ContainsFunc(chain.Skipped, func(d *Definition) bool { return d.Kind.Runs() && !Universal(d) }) || !x.isRelayed(chain.Class, chain.Name) {
		return nil
	}
	trace := x.TraceOf(chain.Member, chain.Accessor)
	callers := map[*Link][]*Link{}
	for _, link := range trace.Links {
		for _, step := range link.Steps {
			if step.Target != nil && !step.recurses(chain.Name) {
				callers[step.Target] = append(callers[step.Target], link)
			}
		}
	}
	var queue []*Link
	for _, d := range chain.Skipped {
		if link := trace.LinkOf(d); link != nil {
			queue = append(queue, link)
		}
	}
	routes := map[*Definition]bool{}
	for seen := map[*Link]bool{}; len(queue) > 0; queue = queue[1:] {
		if link := queue[0]; !seen[link] {
			seen[link], routes[link.Definition], queue = true, true, append(queue, callers[link]...)
		}
	}
	return routes
}

// recurses reports whether a call starts a member's chain anew.
func (c *Call) recurses(name string) bool { return !c.HandsOver() && c.Name == name }

// movesAlong returns a link's passing moves, and those that keep to some routes.
func (x *Index) movesAlong(routes map[*Definition]bool, m *Member, link *Link) []move {
	if !routes[link.Definition] || link.Forwards {
		return x.passingMoves(m, link)
	}
	return slices.DeleteFunc(x.allMoves(link), func(each move) bool {
		passes := each.HandsOver() && each.Name == m.Name && link.Name == m.Name
		return !passes && (!routes[each.Definition] || each.recurses(m.Name))
	})
}

// mayGoOn returns why a link may pass the call on in a way that isn't followed; nil if there is no reason.
func (x *Index) mayGoOn(link *Link) *resolve.Doubt {
	name := label(link.Definition)
	if len(link.Steps) == 0 && (link.Opaque || isWrapper(link.Code)) {
		return opaqueDoubt(link)
	}
	if link.Code == nil {
		return nil
	}
	c := x.codeOf(link.Code)
	for _, use := range c.Uses {
		if use.On.IsSuper() && use.Pattern != nil && use.Action != body.Test && use.Pattern.Matches(link.Name) {
			return &resolve.Doubt{What: name + " asks super() for a name that is computed", Place: c.place(use.Span), Remedy: "write the name in the code"}
		}
		if helper := c.helperOf(use); helper != nil && helper.handsOver(link.Name) {
			return &resolve.Doubt{What: name + " may pass the call on through " + helper.fn.Def.Name.Name, Place: c.place(use.Span), Remedy: "read that function"}
		}
	}
	return nil
}

func opaqueDoubt(link *Link) *resolve.Doubt {
	return &resolve.Doubt{What: "what " + label(link.Definition) + " calls is only known at run time", Place: link.Place, Remedy: "read the code that makes it"}
}

// label names a definition in a message.
func label(d *Definition) string { return d.Owner.BareName() + "." + d.Name }

// handsOver reports whether a function uses a name on super() or on a named class.
func (c *code) handsOver(name string) bool {
	return slices.ContainsFunc(c.Uses, func(use *body.Use) bool {
		return (use.On.IsSuper() || use.On == body.Named) && c.fn.Mangle(use.Name) == name
	})
}

// countRuns sets Runs, callers first. A link that only one step reaches runs as often as its caller.
func (w *walk) countRuns() {
	for _, link := range slices.Backward(w.finished) {
		if link.Index == 0 {
			link.Runs = Runs{Least: 1, Most: 1}
		} else if link.shared {
			link.Runs = w.runsOf(link)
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
func (w *walk) runsOf(target *Link) Runs {
	from := make([]Runs, len(w.Links))
	for _, link := range w.finished {
		from[link.Index] = count(link.calls(), func(i int) Runs {
			if step := link.Steps[i]; step.Target != nil && !step.Cycle {
				return from[step.Target.Index]
			}
			return Runs{}
		})
		if link == target {
			from[link.Index] = Runs{Least: 1, Most: 1}
		}
	}
	return from[0]
}

// DoubtsOf returns the doubts of several chains, each once.
func DoubtsOf(chains []*Chain) (doubts []*resolve.Doubt) {
	for _, chain := range chains {
		doubts = resolve.AddDoubts(doubts, chain.Doubts...)
	}
	return doubts
}

// Chains returns the member's chain, and those of a property's setter and deleter.
func (x *Index) Chains(m *Member) (chains []*Chain) {
	for _, accessor := range m.accessors() {
		chains = append(chains, x.ChainOf(m, accessor))
	}
	return chains
}

// accessors returns Get, and each other for which the member has a function.
func (m *Member) accessors() []Accessor {
	return slices.DeleteFunc([]Accessor{Get, Set, Delete}, func(a Accessor) bool {
		return a != Get && (m.Winner() == nil || a.Of(m.Winner()) == nil)
	})
}
