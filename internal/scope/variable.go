package scope

import (
	"bytes"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/mro/mro/internal/syntax"
)

// answers keeps what an index has been asked. Most indexes never need one.
type answers struct {
	spelled   []atomic.Pointer[Variable] // at the number of the first site that spells the name
	unspelled memo[*Variable]
	tracked   memo[*Variable]
	rebinders atomic.Pointer[map[string]syntax.Node]
}

func (x *Index) answers() *answers {
	if x.asked.Load() == nil {
		x.asked.CompareAndSwap(nil, &answers{spelled: make([]atomic.Pointer[Variable], len(x.sites))})
	}
	return x.asked.Load()
}

// memo keeps one value for each name. Goroutines that race may each compute one, but all get the same.
type memo[T any] struct {
	mutex  sync.Mutex
	values map[string]T
}

func (m *memo[T]) get(name string, compute func(name string) T) T {
	m.mutex.Lock()
	value, ok := m.values[name]
	m.mutex.Unlock()
	if ok {
		return value
	}
	name = strings.Clone(name) // lest it keep the text of the asker's file alive
	value = compute(name)
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if earlier, ok := m.values[name]; ok {
		return earlier
	}
	if m.values == nil {
		m.values = map[string]T{}
	}
	m.values[name] = value
	return value
}

// Variable returns the sites that may bind a name, or an attribute such as "cls.slug"; nil if none may.
// It returns the same pointer each time.
func (x *Index) Variable(name string) *Variable {
	first := x.nextSite(name, 0)
	if first < 0 {
		if sites, shared := x.unspelled(name); len(sites) > 0 || shared != nil {
			return x.answers().unspelled.get(name, func(name string) *Variable { return &Variable{name, sites, shared} })
		}
		return nil
	}
	kept := &x.answers().spelled[first]
	if kept.Load() == nil {
		sites, shared := x.unspelled(name)
		kept.CompareAndSwap(nil, &Variable{x.sites[first].Name, merged(x.Named(name), sites), shared})
	}
	return kept.Load()
}

// unspelled returns what may bind a variable, but for the sites that spell it out.
func (x *Index) unspelled(name string) (sites []*Site, shared syntax.Node) {
	if len(x.stores)+len(x.wildcards)+len(x.sharers) == 0 {
		return nil, nil
	}
	if dot := strings.LastIndexByte(name, '.'); dot >= 0 {
		return x.Named(name[:dot] + ".*"), nil
	}
	return x.wildcards, x.rebinder(name)
}

// VariableAmong is Variable for a plain name that, of the Wildcards, only those in two lists may bind.
func (x *Index) VariableAmong(name string, wildcards, more []*Site) *Variable {
	sites, shared := merged(x.Named(name), merged(wildcards, more)), x.rebinder(name)
	if len(sites) == 0 && shared == nil {
		return nil
	}
	return &Variable{Name: name, Sites: sites, Shared: shared}
}

// Names returns all that have a Variable; nil if any name may.
func (x *Index) Names() map[string]bool {
	if len(x.wildcards)+len(x.sharers) > 0 {
		return nil
	}
	names := make(map[string]bool, len(x.sites))
	for i := range x.sites {
		names[x.sites[i].Name] = true
	}
	return names
}

// Binds reports whether a statement binds the name by spelling it out.
func (x *Index) Binds(name string) bool { return x.nextSite(name, 0) >= 0 }

// Named returns the sites that bind a name by spelling it out.
func (x *Index) Named(name string) (sites []*Site) {
	for i := x.nextSite(name, 0); i >= 0; i = x.nextSite(name, i+1) {
		sites = append(sites, &x.sites[i])
	}
	return sites
}

// scanLimit is the number of sites up to which searching their tags beats building a map.
const scanLimit = 1024

// indexNames prepares for nextSite.
func (x *Index) indexNames() {
	if len(x.sites) > scanLimit {
		x.byName = make(map[string][]int, len(x.sites))
		for i := range x.sites {
			x.byName[x.sites[i].Name] = append(x.byName[x.sites[i].Name], i)
		}
		return
	}
	x.tags = make([]byte, len(x.sites))
	for i := range x.sites {
		x.tags[i] = tagOf(x.sites[i].Name)
	}
}

// tagOf is a quick hash of a name.
func tagOf(name string) byte {
	n := len(name)
	if n == 0 {
		return 0
	}
	return byte(n)*37 + name[0]*11 + name[n/2]*5 + name[n-1]
}

// nextSite returns the number of the first site, from a number on, that spells a name; or -1.
func (x *Index) nextSite(name string, from int) int {
	if x.byName != nil {
		numbers := x.byName[name]
		if i, _ := slices.BinarySearch(numbers, from); i < len(numbers) {
			return numbers[i]
		}
		return -1
	}
	for tag := tagOf(name); ; from++ {
		i := bytes.IndexByte(x.tags[from:], tag)
		if i < 0 {
			return -1
		}
		if from += i; x.sites[from].Name == name {
			return from
		}
	}
}

func merged(a, b []*Site) []*Site {
	if len(b) == 0 {
		return a
	}
	if len(a) == 0 {
		return b
	}
	both := slices.Concat(a, b)
	slices.SortStableFunc(both, func(s, t *Site) int { return int(s.Pos - t.Pos) })
	return both
}
