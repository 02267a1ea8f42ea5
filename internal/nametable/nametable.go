// Package nametable maps the names of one class or one function to values.
package nametable

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// Table keeps its names in the order in which they were added. The zero value is empty.
//
// It is quicker than a map for this work: most tables are short, and most lookups are for a name that the table lacks,
// as each class of an MRO is asked in turn. A filter answers those without hashing the whole name.
type Table[V any] struct {
	Names  []string
	Values []V

	filter [4]uint64
	index  []int32 // of a long table: open addressing, and each place plus one
}

// short is the length up to which a table is searched from start to end.
const short = 16

var seed = maphash.MakeSeed()

// filterBit returns a number below 256.
func filterBit(name string) uint32 {
	n := len(name)
	if n == 0 {
		return 0
	}
	return (uint32(n) | uint32(name[n/3])<<8 | uint32(name[n/2])<<16 | uint32(name[n-1])<<24) * 0x9E3779B1 >> 24
}

// Find returns the place of a name in Names and Values; or -1.
func (t *Table[V]) Find(name string) int {
	if bit := filterBit(name); t.filter[bit/64]&(1<<(bit%64)) == 0 {
		return -1
	}
	if len(t.index) == 0 {
		return slices.Index(t.Names, name)
	}
	return int(*t.bucket(name)) - 1
}

// Get returns the value of a name, or the zero value.
func (t *Table[V]) Get(name string) (value V) {
	if i := t.Find(name); i >= 0 {
		return t.Values[i]
	}
	return value
}

// Add is Find, but first adds a new name with the zero value.
func (t *Table[V]) Add(name string) int {
	if i := t.Find(name); i >= 0 {
		return i
	}
	bit := filterBit(name)
	t.filter[bit/64] |= 1 << (bit % 64)
	t.Names, t.Values = append(t.Names, name), append(t.Values, *new(V))
	switch count := len(t.Names); {
	case count <= short:
	case 2*count <= len(t.index):
		*t.bucket(name) = int32(count)
	default:
		t.index = make([]int32, 2<<bits.Len(uint(count)))
		for i, name := range t.Names {
			*t.bucket(name) = int32(i + 1)
		}
	}
	return len(t.Names) - 1
}

// At is Add, but returns where the value is kept until another name is added.
func (t *Table[V]) At(name string) *V {
	i := t.Add(name)
	return &t.Values[i]
}

// bucket returns the entry of the index that has a name, or the empty one that would.
func (t *Table[V]) bucket(name string) *int32 {
	for i := maphash.String(seed, name); ; i++ {
		if entry := &t.index[i&uint64(len(t.index)-1)]; *entry == 0 || t.Names[*entry-1] == name {
			return entry
		}
	}
}

// Grow makes room for some more names.
func (t *Table[V]) Grow(n int) { t.Names, t.Values = slices.Grow(t.Names, n), slices.Grow(t.Values, n) }

// Clear empties the table, and keeps its room.
func (t *Table[V]) Clear() {
	clear(t.Names)
	clear(t.Values)
	*t = Table[V]{Names: t.Names[:0], Values: t.Values[:0]}
}

// Clone returns a copy without spare room.
func (t *Table[V]) Clone() Table[V] {
	return Table[V]{append([]string(nil), t.Names...), append([]V(nil), t.Values...), t.filter, slices.Clone(t.index)}
}
