package members

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// Link is a definition that runs.
type Link struct {
	*Definition
	Accessor  Accessor
	Code      *resolve.Function // the function that runs; nil if it is native, generated or no function
	Steps     []Step            // none where the chain stops
	Runs      Runs              // for one use of the member; zero in a trace
	Index     int               // in Chain.Links
	Unseen    []*resolve.Doubt  // why it may do other things than its Steps
	Decorator Quote             // in a FullTrace, the one that can't be followed; or nothing

	class   *resolve.Class // along whose MRO its calls go
	entry   *Call          // the first that reaches it; nil for the first link
	code    *code          // of Code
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

// Facts returns what the link's code does; nil if it has none.
func (l *Link) Facts() *body.Facts {
	if l.Code == nil {
		return nil
	}
	return body.Of(l.Code.Def)
}

func (l *Link) calls() []*Call {
	calls := make([]*Call, len(l.Steps))
	for i, step := range l.Steps {
		calls[i] = step.Call
	}
	return calls
}

// Step is one call of a link, and where it lands.
type Step struct {
	*Call
	Target *Link  // nil if the call finds nothing, fails or, with Doubts, if that isn't known
	Cycle  bool   // Target is still running, so the call recurses; it isn't counted in Runs
	Fault  string // why super() itself fails; or nothing
	Doubts []*resolve.Doubt
}

// move is a call with its landing, before that has become a link.
type move struct {
	*Call
	Landing
	class *resolve.Class // that of the object, for the code that it reaches
}

// linkKey is a function, and the class along whose MRO its calls go.
type linkKey struct {
	definition *Definition
	accessor   Accessor
	class      *resolve.Class
}

// walk builds the links of a chain or a trace, depth first.
type walk struct {
	*Chain
	x        *Index
	moves    func(*Link) []move // those to follow
	links    map[linkKey]*Link
	finished []*Link // each after all that it calls
}

func (x *Index) walk(m *Member, accessor Accessor, moves func(*Link) []move) *walk {
	w := &walk{Chain: &Chain{Member: m, Accessor: accessor, Doubts: m.Doubts}, x: x, moves: moves, links: map[linkKey]*Link{}}
	if m.Winner() != nil {
		w.follow(linkKey{m.Winner(), accessor, m.Class}, nil)
		w.Skipped = slices.DeleteFunc(slices.Clone(m.Definitions), func(d *Definition) bool { return w.LinkOf(d) != nil })
	}
	return w
}

func (w *walk) follow(key linkKey, entry *Call) *Link {
	d := key.definition
	link := &Link{Definition: d, Accessor: key.accessor, Code: key.accessor.Of(d), Index: len(w.Links), class: key.class, entry: entry, running: true}
	w.links[key], w.Links = link, append(w.Links, link)
	if link.Code != nil {
		link.code = w.x.codeOf(link.Code)
		link.Unseen = resolve.AddDoubts(nil, link.code.problem())
		w.doubt(link.Unseen...)
	}
	for _, m := range w.moves(link) {
		link.Steps = append(link.Steps, w.step(m))
	}
	link.running, w.finished = false, append(w.finished, link)
	return link
}

func (w *walk) doubt(doubts ...*resolve.Doubt) { w.Doubts = resolve.AddDoubts(w.Doubts, doubts...) }

func (w *walk) step(m move) Step {
	step := Step{Call: m.Call, Fault: m.Landing.Fault, Doubts: m.Doubts}
	w.doubt(m.Doubts...)
	if m.Definition == nil {
		return step
	}
	next := linkKey{m.Definition, Get, m.class}
	if m.Definition.Kind == resolve.Property {
		next.accessor = m.Accessor
	}
	switch step.Target = w.links[next]; {
	case step.Target == nil:
		step.Target = w.follow(next, m.Call)
	case step.Target.running:
		step.Cycle = true
	default:
		step.Target.shared = true
	}
	return step
}

// handOver returns the moves of a call on super() or on a named class.
func (x *Index) handOver(link *Link, call *Call) (moves []move) {
	if call.onAttribute() {
		for _, resolved := range x.throughAttribute(link, call) {
			moves = append(moves, x.handOver(link, resolved)...)
		}
		return moves
	}
	m := move{call, x.Land(link.class, call), link.class}
	d := m.Definition
	if d == nil {
		return []move{m}
	}
	if call.Form == Direct && !call.Unwrapped() {
		if d.Kind != resolve.Method && !link.class.IsSubclassOf(call.Class) {
			x.noteSearch(forAncestor, call.Class.BareName())
			return nil // self is an ordinary argument
		}
		if d.Kind == resolve.ClassMethod {
			m.class = call.Class // Base.m() passes Base for cls
		}
	}
	if d.Kind.Runs() && !call.runs(d) {
		return nil
	}
	return []move{m.asCallback()}
}

// asCallback makes a move conditional if it only hands a method on.
func (m move) asCallback() move {
	if m.IsCallback() && m.Definition.Kind.Runs() && m.Definition.Kind != resolve.Property {
		m.Call = m.sometimes()
	}
	return m
}

func (c *Call) sometimes() *Call {
	conditional := *c
	conditional.Conditional = true
	return &conditional
}

// throughAttribute resolves self.x.m(self), where x may be a class attribute that holds a class, or several.
func (x *Index) throughAttribute(link *Link, call *Call) []*Call {
	var receiver resolve.Referent
	if d := x.Lookup(link.class, call.In.Mangle(call.Use.Ref.Name)).Winner(); d != nil && !d.Kind.Runs() {
		receiver = d.Referent()
	}
	return call.code.throughReferent(call, receiver)
}

// original returns the definition that an alias such as "_run = Base.run" copies; else the definition itself.
func (x *Index) original(d *Definition) *Definition {
	for d.From != nil && d.Value != nil && d.Fixed == nil && d.From.Kind == d.Kind {
		d = d.From
	}
	// From is a copy, and a later statement may have replaced what it was taken from.
	if kept := x.Own(d.Owner, d.Name); kept != nil && kept.Place == d.Place {
		return kept
	}
	return d
}

// isWrapper recognises a function, written outside any class, that takes whatever arguments it is to hand on.
// A class decorator may put one around an inherited method.
func isWrapper(fn *resolve.Function) bool {
	return fn != nil && fn.Class() == nil &&
		slices.ContainsFunc(fn.Def.Signature().Params, func(p syntax.Param) bool {
			return p.Kind == syntax.VarPositional && fn.File().Refers(fn.Def, p.Name.Name)
		})
}
