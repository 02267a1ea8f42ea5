package fix

import (
	"cmp"
	"errors"
	"slices"

	"github.com/mro/mro/internal/edit"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// MaxEffort bounds the search for the fixes of one batch of findings: the classes that it may merge or analyse anew.
const MaxEffort = 100_000

var errTooMany = errors.New("too many findings")

// candidate is a change of the source that may cure a finding.
type candidate struct {
	title     string
	edits     []edit.Edit
	edited    []*resolve.Class // the classes whose statements hold the edits
	risks     []string         // why it is unsafe, even if it changes no class that works here
	dropsBase bool
	inMethod  bool // the edits change code, and no bases
	size      int  // of two candidates that are as good, the smaller wins

	// The classes that are known to get another MRO. A trial compares names, and so can't tell
	// when two classes of one name change places.
	reordered []*resolve.Class
}

// A generator returns candidates, the most promising first, and the number of classes that it looked at.
// The error says why there are none.
type generator func() (candidates []candidate, effort int, err error)

// repairSearch is the search for the best candidate that cures one finding.
type repairSearch struct {
	finding    *rules.Finding
	generators []generator // that have yet to run
	untried    []*proof
	best       *proof
	harmful    *proof // the first that would do, if it didn't disable a mixin
	err        error  // of the last generator; nil if its candidates only failed their proofs
}

func (x *Fixer) newSearch(f *rules.Finding) *repairSearch {
	s := &repairSearch{finding: f, generators: append(proposed(f), x.reorderings(f)...)}
	if len(s.generators) == 0 {
		s.err = errors.ErrUnsupported
	}
	return s
}

// proposed returns the generator of the edit that a finding's rule proposes, if there is one.
func proposed(f *rules.Finding) []generator {
	if f.Edit == nil {
		return nil
	}
	return []generator{func() ([]candidate, int, error) {
		e := f.Edit()
		if e == nil {
			return nil, 1, nil
		}
		return []candidate{{
			title: e.Title, edits: []edit.Edit{e.Edit}, edited: []*resolve.Class{f.Definition.Class},
			inMethod: true, risks: []string{"it changes what the method does"},
		}}, 1, nil
	}}
}

func (s *repairSearch) isOver() bool {
	if s.best != nil && s.best.isIdeal() {
		return true
	}
	return len(s.untried) == 0 && len(s.generators) == 0
}

// run takes the searches to their ends, the first ones first if the effort runs out. A trial analyses whole files
// anew, so candidates that have no class in common share one.
func (x *Fixer) run(searches []*repairSearch) {
	effort := 0
	for len(searches) > 0 && x.ctx.Err() == nil {
		var round, unfinished []*repairSearch
		taken := claims{}
		for _, s := range searches {
			switch {
			case effort > MaxEffort:
				s.err = errTooMany
			case taken[hierarchy.DependentOf(s.finding.Definition).ID]:
				unfinished = append(unfinished, s)
			case x.advance(s, &effort):
				unfinished = append(unfinished, s)
				if taken.claim(idsOf(s.untried[0].reach)) {
					round = append(round, s)
				}
			}
		}
		effort += x.tryNext(round)
		searches = slices.DeleteFunc(unfinished, (*repairSearch).isOver)
	}
}

// advance reports whether a search has a candidate left to try, and generates more if need be.
func (x *Fixer) advance(s *repairSearch, effort *int) bool {
	for ; len(s.untried) == 0 && len(s.generators) > 0; s.generators = s.generators[1:] {
		s.finding.Definition.Guard(func() {
			candidates, spent, err := s.generators[0]()
			*effort, s.err = *effort+spent, err
			for _, c := range candidates {
				s.untried = append(s.untried, x.newProof(s.finding, c))
			}
		})
	}
	return len(s.untried) > 0
}

// tryNext proves the next candidate of each search, and returns how many classes that took.
func (x *Fixer) tryNext(round []*repairSearch) (classes int) {
	if len(round) == 0 {
		return 0
	}
	var edits []edit.Edit
	for _, s := range round {
		edits = append(edits, s.untried[0].edits...)
	}
	shared := newTrial(x.ctx, x.checker, edit.Apply(edits))
	var promising []attempt
	for _, s := range round {
		a := attempt{s.untried[0], s, shared}
		s.untried = s.untried[1:]
		if len(round) > 1 && shared.lostAny(a.reach) {
			a.trial = newTrial(x.ctx, x.checker, edit.Apply(a.edits)) // another candidate may have broken the file
		}
		s.finding.Definition.Guard(func() {
			switch {
			case !x.prove(a.proof, a.trial) || !a.isBetter():
			case a.disabled != "":
				s.harmful = cmp.Or(s.harmful, a.proof)
			default:
				promising = append(promising, a)
			}
		})
	}
	for _, a := range x.proveElsewhere(promising) { // the other targets cost the most, and can only make it worse
		if a.isBetter() {
			a.search.best = a.proof
		}
	}
	return shared.size()
}

// attempt is the candidate that a search tries in one round.
type attempt struct {
	*proof
	search *repairSearch
	trial  *trial
}

func (a attempt) isBetter() bool { return a.search.best == nil || a.compare(a.search.best) < 0 }

// claims is the dependents that some repairs may change.
type claims map[hierarchy.ID]bool

// claim adds the dependents that one more repair reaches, and reports whether it could: none was taken.
func (taken claims) claim(reach []hierarchy.ID) bool {
	if slices.ContainsFunc(reach, func(id hierarchy.ID) bool { return taken[id] }) {
		return false
	}
	for _, id := range reach {
		taken[id] = true
	}
	return true
}

func idsOf(dependents []dependent) []hierarchy.ID {
	ids := make([]hierarchy.ID, len(dependents))
	for i, d := range dependents {
		ids[i] = d.ID
	}
	return ids
}
