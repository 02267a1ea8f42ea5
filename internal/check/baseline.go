package check

import (
	"context"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/catalog"
	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/rules"
)

// Baseline is the findings of an earlier state of the code.
type Baseline struct {
	checker   *Checker
	findings  []*Finding
	classes   map[address]bool
	batchSize int
}

// address is where a class statement stands, whatever its line.
type address struct{ path, name string }

func addressOf(d *resolve.Definition) address { return address{d.Module.Path, catalog.QualName(d)} }

// NewBaseline prepares to apply today's rules to an analysis of the earlier code.
func NewBaseline(ctx context.Context, earlier *resolve.Analysis, today *project.Settings, options Options) (*Baseline, error) {
	selected, err := selectedRules(today, options)
	if err != nil {
		return nil, err
	}
	earlier.Project.Settings.BaseOrder = slices.DeleteFunc(slices.Clone(today.BaseOrder), func(order project.BaseOrder) bool {
		first, _ := earlier.Find(order.Class)
		second, _ := earlier.Find(order.Precedes)
		return first == nil || second == nil
	})
	checker, err := newRootChecker(ctx, earlier, selected, Options{Survey: options.Survey})
	checker.notesAddresses = true
	return &Baseline{checker: checker, classes: map[address]bool{}, batchSize: options.BatchSize}, err
}

// Add checks some files of the earlier code, as Run does today's.
func (b *Baseline) Add(files []string, problems []error) {
	result := (&runner{Checker: b.checker, batchSize: b.batchSize}).checkFiles(files, problems)
	b.findings = append(b.findings, result.Findings...)
	for _, class := range result.Totals.addresses {
		b.classes[class] = true
	}
}

// fresh returns those of today's findings that the baseline lacks. Each of its own cancels one with the same rule
// and subject in the same class, which is sought from the best evidence to the weakest.
func (b *Baseline) fresh(today *resolve.Analysis, findings []*Finding) []*Finding {
	m := pairing{now: slices.Clone(findings), earlier: slices.Clone(b.findings), cancelled: map[*Finding]bool{}}
	m.cancelInPlace()

	// Only a class that is gone can have moved, or have been renamed, and only to one that is new.
	left := slices.Clone(m.now)
	m.earlier = slices.DeleteFunc(m.earlier, func(f *Finding) bool { return remains(f, today) })
	m.now = slices.DeleteFunc(m.now, func(f *Finding) bool { return f.Statement != nil && b.classes[f.Statement.address] })
	m.cancel(func(f *Finding) [3]string { return [3]string{nameOf(f), wordsOf(f)} })
	m.cancel(func(f *Finding) [3]string { return [3]string{wordsOf(f)} })
	m.cancel(func(f *Finding) [3]string { return [3]string{nameOf(f)} })
	return slices.DeleteFunc(left, func(f *Finding) bool { return m.cancelled[f] })
}

// inPlace returns the set of those of today's findings that the baseline, which may be nil, has in the same file and class.
func (b *Baseline) inPlace(findings []*Finding) map[*Finding]bool {
	if b == nil {
		return nil
	}
	m, paths := pairing{now: slices.Clone(findings), cancelled: map[*Finding]bool{}}, map[string]bool{}
	for _, f := range findings {
		paths[pathOf(f)] = true
	}
	m.earlier = slices.DeleteFunc(slices.Clone(b.findings), func(f *Finding) bool { return !paths[pathOf(f)] })
	m.cancelInPlace()
	return m.cancelled
}

// pairing is the findings of both sides that have no partner yet.
type pairing struct {
	now, earlier []*Finding
	cancelled    map[*Finding]bool
}

func (m *pairing) cancelInPlace() {
	// A file may have several classes of one name.
	m.cancel(func(f *Finding) [3]string { return [3]string{pathOf(f), nameOf(f), wordsOf(f)} })
	m.cancel(func(f *Finding) [3]string { return [3]string{pathOf(f), nameOf(f)} })
}

// cancel pairs, in order, the findings that have the same rule, subject and key.
func (m *pairing) cancel(key func(*Finding) [3]string) {
	if len(m.now) == 0 {
		return
	}
	type identity struct {
		rule, subject string
		key           [3]string
	}
	waiting := map[identity][]*Finding{}
	for _, f := range m.earlier {
		id := identity{f.Rule, f.Subject, key(f)}
		waiting[id] = append(waiting[id], f)
	}
	for _, f := range m.now {
		if id := (identity{f.Rule, f.Subject, key(f)}); len(waiting[id]) > 0 {
			m.cancelled[f], m.cancelled[waiting[id][0]] = true, true
			waiting[id] = waiting[id][1:]
		}
	}
	isCancelled := func(f *Finding) bool { return m.cancelled[f] }
	m.now, m.earlier = slices.DeleteFunc(m.now, isCancelled), slices.DeleteFunc(m.earlier, isCancelled)
}

// remains reports whether the class of an earlier finding, or else its file, is still where it was.
func remains(f *Finding, today *resolve.Analysis) bool {
	if _, err := today.Project.Files.Stat(f.Path); err != nil {
		return false
	}
	return f.Statement == nil || slices.ContainsFunc(today.Module(f.Path).Definitions(true), func(d *resolve.Definition) bool {
		return addressOf(d) == f.Statement.address
	})
}

// isPlaceless reports whether a finding stands on whichever class meets its cause first.
func isPlaceless(f *Finding) bool { return f.Rule == rules.MissingPackage.Name }

func pathOf(f *Finding) string {
	if isPlaceless(f) {
		return ""
	}
	return f.Path
}

func nameOf(f *Finding) string {
	switch {
	case isPlaceless(f):
		return ""
	case f.Statement == nil:
		return filepath.Base(f.Path)
	}
	return f.Statement.address.name
}

// wordsOf returns what stays of a finding's statement when it is renamed, reformatted or commented.
func wordsOf(f *Finding) string {
	switch {
	case f.Statement != nil:
		return catalog.WordsIn(f.Statement.Header.File.Source(f.Statement.span), f.Statement.BareName)
	case f.Place.File != nil:
		line, _ := f.Place.Position()
		return strings.TrimSpace(f.Place.File.Line(line))
	}
	return f.Path
}
