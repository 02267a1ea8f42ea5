package c3

// entry is the outcome of linearizing a node. A node with one base stores no order of its own, so a chain takes
// memory in proportion to its length.
type entry struct {
	node   id
	bases  []*entry
	size   int  // the length of the linearization, or 0 if there is none
	merged []id // with several bases: the merge, as far as it got
	heads  []id // where the merge stuck
}

func (e *entry) ok() bool { return e.size > 0 }

func (e *entry) order() []id { return e.appendOrder(make([]id, 0, e.size)) }

func (e *entry) appendOrder(order []id) []id {
	for ; len(e.bases) == 1; e = e.bases[0] {
		order = append(order, e.node)
	}
	return append(append(order, e.node), e.merged...)
}

func (e *entry) appendBases(list []id) []id {
	for _, base := range e.bases {
		list = append(list, base.node)
	}
	return list
}

// lists returns the inputs of the merge. All bases must be ok.
func (e *entry) lists() [][]id {
	lists := make([][]id, 0, len(e.bases)+1)
	for _, base := range e.bases {
		lists = append(lists, base.order())
	}
	return append(lists, e.appendBases(nil))
}

// ancestry returns the entry and its ancestors, nearest first, and for each ancestor the heir that is on a shortest
// way to it.
func (e *entry) ancestry() (entries []*entry, heirs map[*entry]*entry) {
	entries, heirs = []*entry{e}, map[*entry]*entry{e: nil}
	for i := 0; i < len(entries); i++ {
		for _, base := range entries[i].bases {
			if _, seen := heirs[base]; !seen {
				heirs[base] = entries[i]
				entries = append(entries, base)
			}
		}
	}
	return entries, heirs
}

func (e *entry) failedBase() *entry {
	for _, base := range e.bases {
		if !base.ok() {
			return base
		}
	}
	return nil
}

// fault follows the first failed base of a failed entry, up to the one whose own merge failed or round a cycle.
func (e *entry) fault() (culprit *entry, cycle []id) {
	var path []id
	seenAt := map[id]int{}
	for base := e.failedBase(); base != nil; e, base = base, base.failedBase() {
		if at, seen := seenAt[e.node]; seen {
			return nil, path[at:]
		}
		seenAt[e.node] = len(path)
		path = append(path, e.node)
	}
	return e, nil
}

// duplicate returns the first base that comes again later, or none.
func (e *entry) duplicate() id {
	counts := make(map[id]int, len(e.bases))
	for _, base := range e.bases {
		counts[base.node]++
	}
	for _, base := range e.bases {
		if counts[base.node] > 1 {
			return base.node
		}
	}
	return none
}
