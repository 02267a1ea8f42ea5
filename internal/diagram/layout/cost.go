package layout

import (
	"cmp"
	"iter"
	"math"
	"slices"
)

// swapCost returns how much more it costs to have a just right of b than just left of it. The position of a itself
// is not read, so it can be tried everywhere without being moved.
func (o *ordering) swapCost(a, b int) (cost int) {
	o.steps += 1 + len(o.follows[a]) + len(o.follows[b])
	cost = swappedBases * (count(o.follows[a], b) - count(o.follows[b], a))
	s, t := &o.shapes[a], &o.shapes[b]
	if s.row > t.last || t.row > s.last {
		return cost
	}
	// An end that is a itself is where b is, give or take the swap.
	at := func(i int) int {
		if i == a {
			return o.position[b]
		}
		return o.position[i]
	}
	cost += o.upwardCost(a, b, at) - o.upwardCost(b, a, at)
	o.steps += len(s.bases)*len(t.bases) + (len(s.subclasses)+1)*(len(t.subclasses)+1)
	for _, x := range s.subclasses {
		for _, y := range t.subclasses {
			if o.shapes[x].row == o.shapes[y].row {
				cost += s.pull() * t.pull() * cmp.Compare(at(y), at(x))
			}
		}
	}
	return cost + o.trunkCost(a, b, at) - o.trunkCost(b, a, at)
}

// upwardCost returns the part of swapCost that comes from the edges that leave a: they meet those that leave b,
// or the trunk of b.
func (o *ordering) upwardCost(a, b int, at func(int) int) (cost int) {
	s, t := &o.shapes[a], &o.shapes[b]
	for _, x := range s.bases {
		if t.passes(s.row) {
			cost += o.shapes[x].pull() * t.pull() * cmp.Compare(at(b), at(x))
		} else if s.row == t.row && a < b { // each pair once
			for _, y := range t.bases {
				cost += o.shapes[x].pull() * o.shapes[y].pull() * cmp.Compare(at(y), at(x))
			}
		}
	}
	return cost
}

// trunkCost returns the part of swapCost that comes from the edges that arrive at a, and meet the trunk of b.
func (o *ordering) trunkCost(a, b int, at func(int) int) (cost int) {
	s, t := &o.shapes[a], &o.shapes[b]
	for _, x := range s.subclasses {
		if t.passes(o.shapes[x].row) {
			cost += s.pull() * t.pull() * cmp.Compare(at(b), at(x))
		}
	}
	return cost
}

// passes reports whether the trunk runs through a row.
func (s *shape) passes(row int) bool { return s.row < row && row <= s.last }

// weigh returns the cost of the whole order.
func (o *ordering) weigh() int {
	clear(o.skyline)
	for _, i := range o.order {
		o.pack(&o.shapes[i])
	}
	return o.widthCost(slices.Max(o.skyline)) + o.tangle()
}

// tangle returns the cost of the crossings and the swapped bases.
func (o *ordering) tangle() (cost int) {
	for i, later := range o.follows {
		for _, j := range later {
			if o.position[j] < o.position[i] {
				cost += swappedBases
			}
		}
	}
	// Lines cross a channel from the row below to the row above, and are met here by their lower ends, from left to
	// right. Each crosses those that were met before it and have their upper ends further right.
	upperEnds := make([][]int, len(o.rows))
	cross := func(row, upper int) {
		for _, other := range upperEnds[row] {
			if o.position[other] > o.position[upper] {
				cost += o.shapes[other].pull() * o.shapes[upper].pull()
			}
		}
		o.steps += len(upperEnds[row]) / 4
	}
	for _, i := range o.order {
		s := &o.shapes[i]
		for _, base := range s.bases {
			cross(s.row, base)
		}
		upperEnds[s.row] = append(upperEnds[s.row], s.bases...)
		if o.steps > 4*siftBudget {
			return math.MaxInt / 2 // too large to weigh
		}
		for row := s.row + 1; row <= s.last; row++ {
			cross(row, i)
			upperEnds[row] = append(upperEnds[row], i)
		}
	}
	return cost
}

func count(list []int, wanted int) (n int) {
	for _, i := range list {
		if i == wanted {
			n++
		}
	}
	return n
}

func (o *ordering) widthCost(width int) int { return extraColumn * max(0, width-o.page) }

// measureAround finds, for each position that shape i could move to, how much room the others then need on each
// side of its trunk.
func (o *ordering) measureAround(i int) {
	s := &o.shapes[i]
	measure := func(room []int, order iter.Seq2[int, int], position, direction int) {
		clear(o.skyline)
		room[position] = o.nearest(s)
		for _, j := range order {
			if j != i {
				o.pack(&o.shapes[j])
				position += direction
				room[position] = o.nearest(s)
			}
		}
	}
	measure(o.leftward, slices.All(o.order), 0, 1)
	measure(o.rightward, slices.Backward(o.order), len(o.order)-1, -1)
}

// nearest returns how close to the side a shape's trunk can stand, next to those that are packed against it.
func (o *ordering) nearest(s *shape) int {
	column := o.skyline[s.row] + s.half + 1
	for _, taken := range o.skyline[s.row+1 : s.last+1] {
		column = max(column, taken+1)
	}
	o.steps += 1 + (s.last-s.row)/4
	return column
}

func (o *ordering) pack(s *shape) {
	column := o.nearest(s)
	for row := s.row; row <= s.last; row++ {
		o.skyline[row] = column + s.reach(row) + trunkGap
	}
}
