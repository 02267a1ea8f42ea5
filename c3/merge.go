package c3

import (
	"hash/maphash"
	"math/bits"
	"reflect"
	"unsafe"
)

// Merge returns the C3 merge of the lists: each of their values once, in an order that agrees with every list.
// It takes the first head that is in no list's tail, removes it everywhere, and starts again from the first list.
// If lists remain and no head qualifies, the error is a [*MergeError].
//
// Merge neither changes nor keeps the lists.
func Merge[T comparable](lists ...[]T) ([]T, error) {
	if merged := mergeTiny(lists); merged != nil {
		return merged, nil
	}
	return merge(lists)
}

func merge[T comparable](lists [][]T) ([]T, error) {
	var room smallRoom[T]
	m, values := load(lists, &room)
	merged := valuesOf(values, m.run(fit(room.merged[:], len(values))[:0]))
	if len(merged) < len(values) {
		return nil, &MergeError[T]{Merged: merged, Heads: valuesOf(values, m.heads())}
	}
	return merged, nil
}

// small is the total length of lists up to which a merge allocates nothing but its result.
const small = 128

// smallRoom is the working memory of a small merge, to be kept on the stack.
type smallRoom[T any] struct {
	values  [small]T
	items   [small]id
	merged  [small]id
	tallies [small]tally
	slots   [4 * small]id
	cursors [small / 8]cursor
	ready   [1]uint64
}

// fit returns n zero elements, from room if that is enough.
func fit[E any](room []E, n int) []E {
	if n <= len(room) {
		return room[:n]
	}
	return make([]E, n)
}

// load numbers the distinct values of the lists, and returns a started merger with the value of each id.
func load[T comparable](lists [][]T, room *smallRoom[T]) (merger, []T) {
	size := len(lists)
	for _, list := range lists {
		size += len(list)
	}
	m := merger{
		items:   fit(room.items[:], size),
		cursors: fit(room.cursors[:], len(lists)),
		ready:   fit(room.ready[:], words(len(lists))),
	}
	values := fit(room.values[:], size)

	// An open-addressed table of 1 + id. Filling a built-in map would take longer than all the rest of the merge.
	slots := fit(room.slots[:], max(len(room.slots), 2<<bits.Len(uint(size))))
	seed, mask := maphash.MakeSeed(), uint64(len(slots)-1)
	// Pointers are the usual nodes, and one multiplication spreads them well. Their targets can't move, since
	// maphash.Comparable makes the compiler keep them on the heap.
	const goldenRatio = 0x9E3779B97F4A7C15
	isPointer, shift := reflect.TypeFor[T]().Kind() == reflect.Pointer, bits.LeadingZeros64(mask)&63
	var at, count int32
	for i, list := range lists {
		m.cursors[i].at = at
		for _, value := range list {
			var slot uint64
			if isPointer {
				slot = uint64(*(*uintptr)(unsafe.Pointer(&value))) * goldenRatio >> shift
			} else {
				slot = maphash.Comparable(seed, value) & mask
			}
			for slots[slot] != 0 && values[slots[slot]-1] != value {
				slot = (slot + 1) & mask
			}
			if slots[slot] == 0 {
				values[count] = value
				count++
				slots[slot] = count
			}
			m.items[at] = slots[slot] - 1
			at++
		}
		m.items[at] = none
		at++
	}
	m.tallies = fit(room.tallies[:], int(count))
	m.start()
	return m, values[:count]
}

func valuesOf[T any](values []T, ids []id) []T {
	result := make([]T, len(ids))
	for i, n := range ids {
		result[i] = values[n]
	}
	return result
}
