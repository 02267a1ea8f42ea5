package members

import "slices"

// nameTable maps a few names to values, and keeps their order. Most lookups are for a name that it lacks, as each class
// of an MRO is asked in turn; a filter answers those without hashing the whole name.
type nameTable[V any] struct {
	filter [4]uint64
	names  []string
	values []V
	index  map[string]int // only for a long table
}

const shortTable = 24

func (t *nameTable[V]) filterBit(name string) (word *uint64, bit uint64) {
	n := len(name)
	if n == 0 {
		return &t.filter[0], 1
	}
	hash := (uint32(n) | uint32(name[n/3])<<8 | uint32(name[n/2])<<16 | uint32(name[n-1])<<24) * 0x9E3779B1
	return &t.filter[hash>>30], 1 << (hash >> 24 & 63)
}

// get returns where the value of a name is kept; or nil.
func (t *nameTable[V]) get(name string) *V {
	if word, bit := t.filterBit(name); *word&bit == 0 {
		return nil
	}
	if t.index != nil {
		if i, found := t.index[name]; found {
			return &t.values[i]
		}
	} else if i := slices.Index(t.names, name); i >= 0 {
		return &t.values[i]
	}
	return nil
}

// add is get, but gives a new name the zero value.
func (t *nameTable[V]) add(name string) *V {
	if value := t.get(name); value != nil {
		return value
	}
	word, bit := t.filterBit(name)
	*word |= bit
	t.names, t.values = append(t.names, name), append(t.values, *new(V))
	if t.index == nil && len(t.names) > shortTable {
		t.index = make(map[string]int, cap(t.names))
	}
	for t.index != nil && len(t.index) < len(t.names) {
		t.index[t.names[len(t.index)]] = len(t.index)
	}
	return &t.values[len(t.values)-1]
}
