package layout

import "math"

// A program is a linear program over whole numbers: minimize the sum of weight[v]*x[v], where each constraint keeps
// two variables apart. Both rows and columns are chosen by one.
type program struct {
	weight      []int
	constraints []constraint
}

// A constraint demands x[to] - x[from] >= gap.
type constraint struct{ from, to, gap int }

func newProgram(variables int) *program { return &program{weight: make([]int, variables)} }

// separate demands x[to] - x[from] >= gap, and charges cost for each unit of that difference.
func (p *program) separate(from, to, gap, cost int) {
	p.constraints = append(p.constraints, constraint{from, to, gap})
	p.weight[from] -= cost
	p.weight[to] += cost
}

// attract charges cost for each unit by which x[a] + offset differs from x[b].
func (p *program) attract(a, offset, b, cost int) {
	below := len(p.weight)
	p.weight = append(p.weight, 0)
	p.separate(below, a, -offset, cost)
	p.separate(below, b, 0, cost)
}

// solve returns an optimal x. The program's dual is a minimum-cost flow with an arc for each constraint, which
// the network simplex method solves; x are the potentials of its final tree.
func (p *program) solve() []int {
	t := newTree(p.weight)
	count := len(p.constraints)
	block := int(math.Sqrt(float64(count))) + 1
	for next, clean := 0, 0; clean < count; {
		worst, worstSlack := constraint{}, 0
		for range block {
			c := p.constraints[next]
			if slack := t.x[c.to] - t.x[c.from] - c.gap; slack < worstSlack {
				worst, worstSlack = c, slack
			}
			if next++; next == count {
				next = 0
			}
		}
		if clean += block; worstSlack < 0 {
			t.pivot(worst, worstSlack)
			clean = 0
		}
	}
	return t.x[:len(p.weight)]
}

// A tree spans the variables and an artificial root with constraints that are tight.
type tree struct {
	x     []int
	nodes []treeNode
}

type treeNode struct {
	parent, depth         int
	child, next, previous int  // its first child and its siblings, or none
	upward                bool // the arc points at the parent
	flow                  int
}

const none = -1

func newTree(weight []int) *tree {
	const far = math.MaxInt / 8
	root := len(weight)
	t := &tree{x: make([]int, root+1), nodes: make([]treeNode, root+1)}
	t.nodes[root].child = none
	for v, w := range weight {
		t.nodes[v] = treeNode{child: none, depth: 1, upward: w <= 0, flow: max(w, -w)}
		if t.x[v] = far; w > 0 {
			t.x[v] = -far
		}
		t.attach(v, root)
	}
	return t
}

// pivot makes a violated constraint tight, in exchange for an arc of the cycle that it closes.
func (t *tree) pivot(c constraint, slack int) {
	// Of the arcs that limit the flow, the last one round the cycle leaves: this rule can't loop for ever.
	fromFlow, toFlow, fromArc, toArc := math.MaxInt, math.MaxInt, none, none
	a, b := c.from, c.to
	for a != b {
		if n := &t.nodes[a]; n.depth > t.nodes[b].depth {
			if n.upward && n.flow < fromFlow {
				fromFlow, fromArc = n.flow, a
			}
			a = n.parent
		} else {
			if n = &t.nodes[b]; !n.upward && n.flow <= toFlow {
				toFlow, toArc = n.flow, b
			}
			b = t.nodes[b].parent
		}
	}
	flow := min(fromFlow, toFlow)
	if flow > 0 {
		t.push(c.from, a, -flow)
		t.push(c.to, a, flow)
	}
	if toFlow <= fromFlow {
		t.rehang(c.to, toArc, c.from, false, flow)
		t.shift(c.to, -slack)
	} else {
		t.rehang(c.from, fromArc, c.to, true, flow)
		t.shift(c.from, slack)
	}
}

// push sends flow from v up to its ancestor.
func (t *tree) push(v, ancestor, flow int) {
	for ; v != ancestor; v = t.nodes[v].parent {
		if n := &t.nodes[v]; n.upward {
			n.flow += flow
		} else {
			n.flow -= flow
		}
	}
}

// rehang cuts off the subtree of top, and hangs it from parent by its member v.
func (t *tree) rehang(v, top, parent int, upward bool, flow int) {
	for {
		old := t.nodes[v]
		t.detach(v)
		t.attach(v, parent)
		t.nodes[v].upward, t.nodes[v].flow = upward, flow
		if v == top {
			return
		}
		v, parent, upward, flow = old.parent, v, !old.upward, old.flow
	}
}

// shift moves a subtree, and renews its depths.
func (t *tree) shift(v, by int) {
	n := &t.nodes[v]
	t.x[v] += by
	n.depth = t.nodes[n.parent].depth + 1
	for child := n.child; child != none; child = t.nodes[child].next {
		t.shift(child, by)
	}
}

func (t *tree) attach(v, parent int) {
	n, first := &t.nodes[v], t.nodes[parent].child
	n.parent, n.next, n.previous = parent, first, none
	if first != none {
		t.nodes[first].previous = v
	}
	t.nodes[parent].child = v
}

func (t *tree) detach(v int) {
	n := t.nodes[v]
	if n.previous == none {
		t.nodes[n.parent].child = n.next
	} else {
		t.nodes[n.previous].next = n.next
	}
	if n.next != none {
		t.nodes[n.next].previous = n.previous
	}
}
