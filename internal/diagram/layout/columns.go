package layout

import (
	"math"
	"slices"
)

// The least distances, in columns, from a box's side or a trunk to its neighbour.
const (
	boxGap   = 3
	trunkGap = 2
)

// mostStraightened bounds the simplex method, whose time can grow with the square of the shapes. More are just packed.
const mostStraightened = 3_200

// assignColumns keeps the shapes apart and in order, with the least length of tracks. It counts in pairs of columns.
func assignColumns(shapes []shape, order []int, rows [][]int) {
	p := newProgram(len(shapes))
	rightmost := slices.Repeat([]int{none}, len(rows))
	for _, i := range order {
		s := &shapes[i]
		previous := constraint{from: none}
		for row := s.row; row <= s.last; row++ {
			if left := rightmost[row]; left != none {
				gap := shapes[left].reach(row) + s.reach(row) + trunkGap
				if shapes[left].row == row && s.row == row {
					gap += boxGap - trunkGap
				}
				if c := (constraint{left, i, (gap + 1) / 2}); c != previous {
					p.separate(c.from, c.to, c.gap, 0)
					previous = c
				}
			}
			rightmost[row] = i
		}
	}
	apart := p.constraints
	x := make([]int, len(shapes))
	if len(shapes) > mostStraightened {
		for _, c := range apart {
			x[c.to] = max(x[c.to], x[c.from]+c.gap)
		}
	} else {
		for i, s := range shapes {
			for k, base := range s.bases {
				p.attract(i, s.port(k)/2, base, shapes[base].pull())
			}
		}
		copy(x, p.solve())
	}
	centre(shapes, x, apart)
	for i := range shapes {
		shapes[i].column = 2 * (x[i] - x[0])
	}
}

// reach returns how far the shape spreads from its trunk in a row.
func (s *shape) reach(row int) int {
	if row == s.row {
		return s.half
	}
	return 0
}

// port returns where the edge to base k would best leave, from the trunk. It is even.
func (s *shape) port(k int) int {
	n := len(s.bases)
	if 2*(n-1) < s.half {
		return 4*k - 2*(n-1)
	}
	return 2 * (k - n/2)
}

// centre makes the picture symmetric where there is room. A class with two bases costs the same anywhere between
// them, and the simplex method leaves it at one end.
func centre(shapes []shape, x []int, apart []constraint) {
	// A plain chain that stands straight moves as one.
	chain := make([]int, len(shapes))
	var chains [][]int
	continues := func(i int) bool {
		s := shapes[i]
		return len(s.bases) == 1 && len(shapes[s.bases[0]].subclasses) == 1 && x[s.bases[0]] == x[i]
	}
	for i := range shapes {
		if continues(i) {
			continue
		}
		members := []int{i}
		for j := i; len(shapes[j].subclasses) == 1 && continues(shapes[j].subclasses[0]); {
			j = shapes[j].subclasses[0]
			members = append(members, j)
		}
		for _, j := range members {
			chain[j] = len(chains)
		}
		chains = append(chains, members)
	}

	// An anchor draws a chain to x[other] + offset.
	type anchor struct{ other, offset int }
	anchors := make([][]anchor, len(chains))
	for i, s := range shapes {
		for k, base := range s.bases {
			if chain[i] != chain[base] {
				anchors[chain[i]] = append(anchors[chain[i]], anchor{base, -s.port(k) / 2})
				// A class with several bases looks best amid those, wherever its subclasses are.
				if head := chains[chain[base]][0]; len(shapes[head].bases) < 2 {
					anchors[chain[base]] = append(anchors[chain[base]], anchor{i, s.port(k) / 2})
				}
			}
		}
	}
	limits := make([][]constraint, len(chains))
	for _, c := range apart {
		limits[chain[c.from]] = append(limits[chain[c.from]], c)
		limits[chain[c.to]] = append(limits[chain[c.to]], c)
	}

	const rounds = 8
	var wanted []int
	for range rounds {
		for n, members := range chains {
			if wanted = wanted[:0]; len(anchors[n]) == 0 {
				continue
			}
			for _, a := range anchors[n] {
				wanted = append(wanted, x[a.other]+a.offset)
			}
			slices.Sort(wanted)
			low, high := math.MinInt, math.MaxInt
			for _, c := range limits[n] {
				if chain[c.to] == n {
					low = max(low, x[c.from]+c.gap)
				} else {
					high = min(high, x[c.to]-c.gap)
				}
			}
			median := (wanted[(len(wanted)-1)/2] + wanted[len(wanted)/2]) >> 1
			for _, i := range members {
				x[i] = min(max(median, low), high)
			}
		}
	}
}
