package hierarchy

import (
	"slices"

	"github.com/mro/mro/internal/resolve"
)

// Part returns a project of which only the modules that will be added are known yet. It answers as if there were no
// others, and notes what it has assumed. Most such answers stand, and once there is a Survey that is quick to confirm.
func Part(a *resolve.Analysis) *Project { return New(a, nil, nil) }

// Assumption is what some answers of a Part take for granted about the rest of the project. It is plain data.
// A nil one takes nothing for granted.
type Assumption struct {
	test  func(*Project) bool // nil once it has been made
	parts []*Assumption
	fails bool
}

// Holds reports whether the whole project would have given the same answers. It loads no module.
func (a *Assumption) Holds(whole *Project) bool {
	if a == nil {
		return true
	}
	fails := func(part *Assumption) bool { return !part.Holds(whole) }
	a.fails = a.fails || a.test != nil && !a.test(whole) || slices.ContainsFunc(a.parts, fails)
	a.test, a.parts = nil, nil
	return !a.fails
}

// Assuming runs some work, and returns what its answers have assumed. To reuse such an answer, call Assume.
func (p *Project) Assuming(work func()) *Assumption {
	before := len(p.assumed)
	work()
	if len(p.assumed) == before {
		return nil
	}
	all := p.assumed[before]
	if len(p.assumed) > before+1 {
		all = &Assumption{parts: slices.Clone(p.assumed[before:])}
	}
	p.assumed = p.assumed[:before]
	return all
}

// Assume notes that the work under way rests on an assumption.
func (p *Project) Assume(a *Assumption) {
	if a != nil {
		p.assumed = append(p.assumed, a)
	}
}

// assume notes, in a Part, a test that the whole project must pass.
func (p *Project) assume(test func(whole *Project) bool) {
	if p.survey == nil {
		p.Assume(&Assumption{test: test})
	}
}

func never(*Project) bool { return false }

// Decide answers a question about the project's Counts. A Part assumes only that the answer stays the same, and not
// that each count does. The question must not lead back to the analysis.
func (p *Project) Decide(question func(*Project) bool) (answer bool) {
	p.Assuming(func() { answer = question(p) })
	p.assume(func(whole *Project) bool { return question(whole) == answer })
	return answer
}
