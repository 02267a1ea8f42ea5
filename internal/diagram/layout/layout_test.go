package layout

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// randomHierarchy has its root last. If consistent, bases are declared in one global order, as C3 demands.
func randomHierarchy(random *rand.Rand, size int, consistent bool) []Node {
	nodes := make([]Node, size)
	for i := range nodes {
		nodes[i].Width = 5 + random.IntN(24)
		if i == size-1 {
			break
		}
		for range 1 + random.IntN(3)*random.IntN(3) {
			nodes[i].Bases = append(nodes[i].Bases, i+1+random.IntN(size-1-i))
		}
		if consistent {
			slices.Sort(nodes[i].Bases)
			nodes[i].Bases = slices.Compact(nodes[i].Bases)
		}
	}
	return nodes
}

func checkLayout(t *testing.T, nodes []Node, l Layout) {
	t.Helper()
	rows := make([][]int, len(l.Tracks))
	for i, box := range l.Boxes {
		if box.Right-box.Left+1 < nodes[i].Width || box.Left < 0 || box.Right >= l.Width {
			t.Fatalf("box %d is %+v, for a width of %d in a picture of %d", i, box, nodes[i].Width, l.Width)
		}
		for _, j := range rows[box.Row] {
			if other := l.Boxes[j]; box.Left <= other.Right+1 && other.Left <= box.Right+1 {
				t.Fatalf("boxes %d and %d touch", i, j)
			}
		}
		rows[box.Row] = append(rows[box.Row], i)
	}
	type stretch struct{ base, track, left, right, port, trunk int }
	channels := make([][]stretch, len(l.Tracks))
	for i, box := range l.Boxes {
		previous := box.Left
		for k, base := range nodes[i].Bases {
			edge, trunk := box.Edges[k], l.Boxes[base].Trunk()
			if edge.Port <= previous || edge.Port >= box.Right {
				t.Fatalf("the bases of %d don't leave it in order: %+v", i, box)
			}
			previous = edge.Port
			if l.Boxes[base].Row >= box.Row {
				t.Fatalf("%d is not below its base %d", i, base)
			}
			for _, row := range rows[l.Boxes[base].Row+1 : box.Row] {
				for _, j := range row {
					if l.Boxes[j].Left-1 <= trunk && trunk <= l.Boxes[j].Right+1 {
						t.Fatalf("the edge from %d to %d runs through %d", i, base, j)
					}
				}
			}
			s := stretch{base, edge.Track, min(edge.Port, trunk), max(edge.Port, trunk), edge.Port, trunk}
			for _, other := range channels[box.Row] {
				shareTrack := s.left < s.right && other.left < other.right && s.track == other.track &&
					s.left <= other.right && other.left <= s.right
				if other.base != base && (shareTrack || s.port == other.trunk || s.trunk == other.port || s.trunk == other.trunk) {
					t.Fatalf("edges to %d and %d run into each other above row %d", base, other.base, box.Row)
				}
			}
			channels[box.Row] = append(channels[box.Row], s)
		}
	}
}

func TestNothingCollides(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 400 {
		consistent := round%2 == 0
		nodes := randomHierarchy(random, 1+random.IntN(40), consistent)
		l := Arrange(nodes)
		checkLayout(t, nodes, l)
		if round%10 == 0 && !reflect.DeepEqual(l, Arrange(nodes)) {
			t.Fatalf("two layouts of %v differ", nodes)
		}
		for i, node := range nodes {
			for k := 1; consistent && k < len(node.Bases); k++ {
				if l.Boxes[node.Bases[k-1]].Trunk() >= l.Boxes[node.Bases[k]].Trunk() {
					t.Fatalf("the bases of %d don't stand as declared in %v", i, nodes)
				}
			}
		}
	}
}

func TestDiamondIsSymmetric(t *testing.T) {
	boxes := Arrange([]Node{{9, []int{1, 2}}, {9, []int{3}}, {9, []int{3}}, {9, nil}}).Boxes
	middle := (boxes[1].Trunk() + boxes[2].Trunk()) / 2
	if boxes[0].Trunk() != middle || boxes[3].Trunk() != middle {
		t.Errorf("the diamond is lopsided: %+v", boxes)
	}
}

func TestSiblingsWrap(t *testing.T) {
	nodes := append(slices.Repeat([]Node{{20, []int{100}}}, 100), Node{Width: 10})
	if l := Arrange(nodes); l.Width > 200 {
		t.Errorf("100 siblings take %d columns", l.Width)
	}
}

// The change that sifting works with must be the change in the cost of the whole order.
func TestSwapCost(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 100 {
		o := newOrdering(randomHierarchy(random, 15, false), false)
		o.adopt(random.Perm(len(o.shapes)))
		for i := 1; i < len(o.shapes); i++ {
			want := o.tangle() + o.swapCost(o.order[i-1], o.order[i])
			o.order[i-1], o.order[i] = o.order[i], o.order[i-1]
			if o.adopt(o.order); o.tangle() != want {
				t.Fatalf("the cost is %d after a swap, want %d", o.tangle(), want)
			}
		}
	}
}

func TestProgramAgainstBruteForce(t *testing.T) {
	const variables, span = 4, 7
	random := rand.New(rand.NewPCG(5, 6))
	for range 200 {
		p := newProgram(variables)
		for to := 1; to < variables; to++ {
			p.separate(random.IntN(to), to, random.IntN(3), 1+random.IntN(3))
			p.separate(random.IntN(to), to, random.IntN(3), random.IntN(3))
		}
		value := func(x []int) (sum int, feasible bool) {
			for v, weight := range p.weight {
				sum += weight * (x[v] - x[0])
			}
			return sum, !slices.ContainsFunc(p.constraints, func(c constraint) bool { return x[c.to]-x[c.from] < c.gap })
		}
		got, feasible := value(p.solve())
		if !feasible {
			t.Fatalf("the solution of %+v breaks a constraint", p)
		}
		for n := range span * span * span {
			if sum, feasible := value([]int{0, n % span, n / span % span, n / span / span}); feasible && sum < got {
				t.Fatalf("%+v: got %d, but %d is possible", p, got, sum)
			}
		}
	}
}

type sample struct {
	name  string
	nodes []Node
}

func largeHierarchies() []sample {
	build := func(size int, bases func(i int) []int) []Node {
		nodes := make([]Node, size)
		for i := range size - 1 {
			nodes[i] = Node{12, bases(i)}
		}
		return nodes
	}
	upTo := func(last int) (all []int) {
		for i := range last {
			all = append(all, i+1)
		}
		return all
	}
	return []sample{
		{"57 classes", randomHierarchy(rand.New(rand.NewPCG(7, 8)), 57, true)},
		{"chain", build(3001, func(i int) []int { return []int{i + 1} })},
		{"bases", build(2002, func(i int) []int {
			if i == 0 {
				return upTo(2000)
			}
			return []int{2001}
		})},
		{"diamonds", build(901, func(i int) []int {
			if i%3 == 0 {
				return []int{i + 1, i + 2}
			}
			return []int{i + 3 - i%3}
		})},
		{"siblings", build(mostStraightened+1, func(int) []int { return []int{mostStraightened} })},
		{"tangle", randomHierarchy(rand.New(rand.NewPCG(7, 8)), 1000, true)},
	}
}

func TestLargeHierarchies(t *testing.T) {
	for _, s := range largeHierarchies() {
		t.Run(s.name, func(t *testing.T) { checkLayout(t, s.nodes, Arrange(s.nodes)) })
	}
}

func BenchmarkArrange(b *testing.B) {
	for _, s := range largeHierarchies() {
		b.Run(s.name, func(b *testing.B) {
			for b.Loop() {
				Arrange(s.nodes)
			}
		})
	}
}
