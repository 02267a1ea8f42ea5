package c3

import "math/bits"

// id numbers the distinct values of a merge, or the nodes of a graph, from zero.
type id = int32

// none stands for no id and no list.
const none = -1

// merger does the C3 merge, for all but tiny lists. It counts the tails that hold each value and keeps the set of
// lists whose head is in no tail, so it never searches a list.
type merger struct {
	items   []id     // the lists end to end, each followed by none
	cursors []cursor // one for each list
	tallies []tally  // by id; all zero again once the lists are used up
	ready   []uint64 // bit i is set if the head of list i is in no tail
}

type cursor struct {
	at   int32 // the index in items of the list's head
	next int32 // 1 + the next list with the same head, or 0
}

type tally struct {
	tails int32 // how often the value stands in a tail
	first int32 // 1 + the first in the chain of lists that the value heads, or 0
}

// start counts the tails. The caller has set items and where each list begins; all else is zero.
func (m *merger) start() {
	for _, c := range m.cursors {
		for _, item := range m.items[c.at:] {
			if item == none {
				break
			}
			m.tallies[item].tails++
		}
	}
	for list := range m.cursors {
		m.expose(int32(list))
	}
}

// expose moves the value under a list's cursor from its tail to its head.
func (m *merger) expose(list int32) {
	c := &m.cursors[list]
	head := m.items[c.at]
	if head == none {
		return
	}
	t := &m.tallies[head]
	c.next, t.first = t.first, list+1
	if t.tails--; t.tails == 0 {
		for link := t.first; link != 0; link = m.cursors[link-1].next {
			m.ready[(link-1)>>6] |= 1 << ((link - 1) & 63)
		}
	}
}

// choose returns the first list whose head is in no tail, or none.
func (m *merger) choose() int {
	for i, word := range m.ready {
		if word != 0 {
			return i<<6 + bits.TrailingZeros64(word)
		}
	}
	return none
}

func (m *merger) head(list int) id { return m.items[m.cursors[list].at] }

// take removes the head of a chosen list from all the lists, and returns it.
func (m *merger) take(chosen int) id {
	head := m.head(chosen)
	link := m.tallies[head].first
	m.tallies[head].first = 0
	for link != 0 {
		list := link - 1
		link = m.cursors[list].next
		m.ready[list>>6] &^= 1 << (list & 63)
		m.cursors[list].at++
		m.expose(list)
	}
	return head
}

// run takes heads for as long as it can, and appends them to merged.
func (m *merger) run(merged []id) []id {
	for list := m.choose(); list != none; list = m.choose() {
		merged = m.takeUnshared(list, merged)
		merged = append(merged, m.take(list))
	}
	return merged
}

// takeUnshared takes all but the last of the values that begin a chosen list and are in no other. Taking such a value
// frees no other list, so the next would be chosen anyway. Most of a real hierarchy goes this way.
func (m *merger) takeUnshared(chosen int, merged []id) []id {
	c, rest := &m.cursors[chosen], m.items[m.cursors[chosen].at:]
	alone := tally{first: int32(chosen) + 1}
	if m.tallies[rest[0]] != alone || c.next != 0 {
		return merged
	}
	n := 0
	for ; rest[n+1] != none && m.tallies[rest[n+1]] == (tally{tails: 1}); n++ {
		m.tallies[rest[n]] = tally{}
	}
	m.tallies[rest[n]] = alone
	c.at += int32(n)
	return append(merged, rest[:n]...)
}

// heads ends the merge, and returns the distinct heads of the lists that remain, in list order.
func (m *merger) heads() []id {
	var heads []id
	for list := range m.cursors {
		if head := m.head(list); head != none && m.tallies[head].first != 0 {
			m.tallies[head].first = 0
			heads = append(heads, head)
		}
	}
	return heads
}

// place is a list, and an index in items.
type place struct{ list, at int32 }

// places returns, by id, where each value stands in the lists.
func (m *merger) places() [][]place {
	places := make([][]place, len(m.tallies))
	var list int32
	for at, item := range m.items {
		if item == none {
			list++
		} else {
			places[item] = append(places[item], place{list, int32(at)})
		}
	}
	return places
}

// words returns the length of a bit set with a bit for each of n lists.
func words(n int) int { return (n + 63) / 64 }
