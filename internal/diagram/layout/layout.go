// Package layout arranges a hierarchy in rows, with each base above its subclasses.
//
// A straight trunk hangs from each base, down to the row of its lowest subclass. An edge leaves a port on top of
// the subclass, runs along a track in the channel above that row, and joins the trunk. So an edge has at most two
// bends, all edges to one base share an arrowhead, and a box with its trunk is one rigid shape: the layout only has
// to choose each box's row, the order of those shapes from left to right, their columns, and the tracks.
//
// Columns are the cells of a terminal. Heights are left to whoever draws.
package layout

// Node is a box to be placed. Nodes are named by their index. They must be connected, and have no cycle.
type Node struct {
	Width int   // the least that it needs
	Bases []int // as declared
}

// Layout is where everything goes.
type Layout struct {
	Boxes  []Box // one for each node
	Tracks []int // for each row, how many tracks the channel above it has
	Width  int
}

// Box is the place of a node. It covers the columns from Left to Right, both included.
type Box struct {
	Row         int
	Left, Right int
	Edges       []Edge // one for each base
}

// Trunk returns the column in which edges arrive at the box.
func (b Box) Trunk() int { return (b.Left + b.Right) / 2 }

// Edge is the way from a box to one of its bases.
type Edge struct {
	Port  int // the column in which it leaves; these rise from one base to the next
	Track int // counted from the top of the channel; unused if Port is the base's trunk
}

// shape is a box with its trunk.
type shape struct {
	bases, subclasses []int
	half              int // columns on each side of the trunk
	row, last         int // of the box, and the last row that the trunk passes; equal if it passes none
	column            int // of the trunk; always even, which keeps the odd ones free for ports
}

// Arrange lays the nodes out. Their order settles ties.
func Arrange(nodes []Node) Layout {
	if len(nodes) == 0 {
		return Layout{}
	}
	best := draft(nodes, false)
	if best.cost > 0 && best.steps < siftBudget/2 {
		if raised := draft(nodes, true); raised.cost < best.cost {
			best = raised
		}
	}
	shapes, rows := best.shapes, best.rows
	assignColumns(shapes, best.order, rows)

	left := shapes[0].column
	for _, s := range shapes {
		left = min(left, s.column-s.half)
	}
	l := Layout{Boxes: make([]Box, len(nodes)), Tracks: make([]int, len(rows))}
	for i, s := range shapes {
		l.Boxes[i] = Box{Row: s.row, Left: s.column - s.half - left, Right: s.column + s.half - left}
		l.Width = max(l.Width, l.Boxes[i].Right+1)
	}
	for row, members := range rows {
		l.Tracks[row] = route(shapes, members, l.Boxes)
	}
	return l
}

func newShapes(nodes []Node) []shape {
	shapes := make([]shape, len(nodes))
	for i, node := range nodes {
		shapes[i].bases = node.Bases
		shapes[i].half = max(node.Width/2, len(node.Bases)&^1+2)
		for _, base := range node.Bases {
			shapes[base].subclasses = append(shapes[base].subclasses, i)
		}
	}
	return shapes
}

// pull says how much it matters that an edge to the base is short, and crosses nothing. Edges to the root say
// little, since every class has it.
func (s *shape) pull() int {
	if len(s.bases) == 0 {
		return 1
	}
	return 3
}
