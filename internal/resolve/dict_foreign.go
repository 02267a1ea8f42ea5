package resolve

import (
	"slices"

	"github.com/mro/mro/internal/scope"
)

// foreignPatches is what the top levels of some modules write to the classes of others.
type foreignPatches struct {
	waiting  []*Module                  // see CountPatches; those that haven't been read yet
	patchers func(path string) []string // see CountPatchesFrom; or nil
	asked    map[*Module]bool           // whose patchers have been counted
	followed map[*Module][]classWrite
	counted  map[*Module]bool
	foreign  map[classKey][]classWrite
}

// CountPatches lets what this module's top level writes to other modules' classes count against those. It reads
// nothing yet. Call it before asking any class for its Dictionary.
func (m *Module) CountPatches() {
	m.analysis.patching.waiting = append(m.analysis.patching.waiting, m)
}

// CountPatchesFrom is CountPatches for modules that are loaded only once a class that they patch is asked about.
// The function returns their paths, given that of the class's module; see Patched.
func (a *Analysis) CountPatchesFrom(patchers func(path string) []string) {
	a.patching.patchers, a.patching.asked = patchers, map[*Module]bool{}
}

// Patched returns the paths of the other modules to whose classes this one's top level writes.
func (m *Module) Patched() (paths []string) {
	for _, write := range m.patchesOfOthers() {
		if path := write.class.Module.Path; !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

// foreignWrites returns what the counted modules, other than its own, write to a class.
func (c *Class) foreignWrites() []classWrite {
	a := c.Module.analysis
	p := &a.patching.foreignPatches
	if p.patchers != nil && !p.asked[c.Module] {
		p.asked[c.Module] = true
		for _, path := range p.patchers(c.Module.Path) {
			a.Module(path).CountPatches()
		}
	}
	if p.foreign == nil {
		p.foreign, p.counted = map[classKey][]classWrite{}, map[*Module]bool{}
	}
	modules := p.waiting
	p.waiting = nil
	for _, m := range modules {
		if !p.counted[m] {
			p.counted[m] = true
			p.count(m)
		}
	}
	return p.foreign[keyOf(c)]
}

// count keeps the writes to each class in the order of the modules' paths, whichever is counted first.
func (p *foreignPatches) count(m *Module) {
	for _, write := range m.patchesOfOthers() {
		writes := p.foreign[keyOf(write.class)]
		i := len(writes)
		for i > 0 && writes[i-1].patcher > m.Path {
			i--
		}
		write.patcher = m.Path
		p.foreign[keyOf(write.class)] = slices.Insert(writes, i, write)
	}
}

// MayPatch is false if the module's top level writes to no class of another, whatever its names stand for.
func (m *Module) MayPatch() bool { return m.File != nil && scope.Has(m.File.Body, m.mayPatchForeign) }

// patchesOfOthers follows the module's top level, once, for its writes to the classes of others.
func (m *Module) patchesOfOthers() []classWrite {
	p := &m.analysis.patching.foreignPatches
	writes, done := p.followed[m]
	if done || !m.MayPatch() {
		return writes
	}
	w := &follower{module: m, foreign: true, home: m}
	ask(m.analysis, func() bool { w.frame(m.top(), nil); return true })
	if p.followed == nil {
		p.followed = map[*Module][]classWrite{}
	}
	p.followed[m] = slices.DeleteFunc(w.writes, func(write classWrite) bool { return write.class == nil || write.class.Module == nil })
	return p.followed[m]
}
