package resolve

import "math"

// The limits of evaluation. Past one, a value is unknown.
const (
	MaxSteps      = 20_000 // for one top-level statement
	MaxCallDepth  = 48
	MaxDepth      = 60_000  // questions that wait on one another, over all modules
	MaxItems      = 100_000 // in a tuple, list, dict or string
	MaxBases      = 10_000
	MaxAncestors  = 10_000
	MaxExpression = 2 << 20 // bytes
	MaxPasses     = 5_000   // through one loop
)

// memo holds the answer to one question, once that has been asked.
type memo[T any] struct {
	cell
	answer T
}

// table holds the memos of one kind of question, by what each is about. Most tables hold one or two, and a list
// of those takes far less room than a map.
type table[K comparable, T any] struct{ first *tableEntry[K, T] }

type tableEntry[K comparable, T any] struct {
	memo[T]
	key  K
	next *tableEntry[K, T]
	rest map[K]*memo[T] // in the last entry of a full list
}

const listedMemos = 6

func (t *table[K, T]) memo(key K) *memo[T] {
	link := &t.first
	var last *tableEntry[K, T]
	for range listedMemos {
		if *link == nil {
			*link = &tableEntry[K, T]{key: key}
		}
		if last = *link; last.key == key {
			return &last.memo
		}
		link = &last.next
	}
	m := last.rest[key]
	if m == nil {
		if last.rest == nil {
			last.rest = map[K]*memo[T]{}
		}
		m = new(memo[T])
		last.rest[key] = m
	}
	return m
}

// cell says how far the work on a memo has got.
type cell struct {
	state cellState
	level int32 // of the running cell that this one is, or waits for

	optional *Optional // the package that its answer depends on, if any
}

type cellState uint8

const (
	empty cellState = iota
	running
	provisional // it met a running cell, and is forgotten when that finishes
	final
)

const noLevel = math.MaxInt32

// evaluation is the state of the questions now being answered.
type evaluation struct {
	cancelled <-chan struct{}
	level     int32   // how many cells are running
	met       int32   // the outermost running cell that the innermost has met
	stack     []*cell // the running cells, up to level
	pending   []*cell
	depth     int
	task      task
	tasks     int
	optional  *Optional // that the innermost running cell depends on so far
}

// task is the evaluation of one top-level statement. Each has its own fuel, so that no answer depends
// on what was asked before it.
type task struct {
	id    int
	level int32
	fuel  int
	now   point // where the program has got to; zero once all imports are over
}

// once returns a memo's answer, and computes it if need be. A question that leads back to itself gets the zero T.
//
// Its job is that no answer depends on the order in which questions are asked, even where they form a cycle:
//
//	# a.py                 # b.py
//	class Base: ...        from a import Base
//	from b import Base     class Child(Base): ...
//
// Asking for a.Base leads to b.Base, and so to a.Base again, which is still running and gives nil. The caller then
// uses the earlier binding. So what was worked out for b.Base holds only while that question about a.Base is open.
//
// These things hold:
//   - The running cells form a stack, and each has its depth in that as its level.
//   - a.met is the lowest level that the innermost running cell has depended on; noLevel if there is none.
//   - An answer that depended on no running cell below its own is final, and is never computed again.
//   - Any other answer is provisional. It is reused while the cell that it depended on runs, which keeps the work
//     linear, and reusing it counts as depending on that cell. It is forgotten when that cell becomes final.
//   - Running out of fuel or stack counts as depending on the task's first cell, since another task may get further.
func once[T any](a *Analysis, m *memo[T], compute func() T) T {
	if m.state != empty {
		if m.state != final {
			a.met = min(a.met, m.level)
		}
		a.dependOn(m.optional)
		return m.answer
	}
	if !a.descend() {
		answer, _ := any(exhausted).(T) // the zero T, unless that is a value
		return answer
	}
	a.stack = append(a.stack[:a.level], &m.cell)
	a.level++
	outer, mark := a.met, len(a.pending)
	*m, a.met = memo[T]{cell: cell{state: running, level: a.level}}, noLevel
	m.answer, m.optional = tracked(a, compute)
	a.dependOn(m.optional)
	a.finish(&m.cell, mark)
	a.met = min(a.met, outer)
	a.level--
	a.depth--
	return m.answer
}

// finish makes the innermost running cell final or provisional. The pending cells from mark on were computed for it.
func (e *evaluation) finish(c *cell, mark int) {
	if e.met >= c.level {
		for _, waiting := range e.pending[mark:] {
			*waiting = cell{}
		}
		c.state, e.pending, e.met = final, e.pending[:mark], noLevel
		return
	}
	c.state, e.pending = provisional, append(e.pending, c)
	for i := len(e.pending) - 1; i >= mark && e.pending[i].level > e.met; i-- {
		e.pending[i].level = e.met
	}
}

// asTask runs compute with fuel of its own.
func asTask[T any](a *Analysis, compute func() T) T {
	outer := a.task
	a.tasks++
	a.task = task{id: a.tasks, level: a.level, fuel: MaxSteps}
	select {
	case <-a.cancelled:
		a.task.fuel = 0
	default:
	}
	answer := compute()
	a.task = outer
	return answer
}

// onceAsTask is once for a question that gets fuel of its own.
func onceAsTask[T any](a *Analysis, m *memo[T], compute func() T) T {
	return once(a, m, func() T { return asTask(a, compute) })
}

// ask answers a question that comes from outside the package.
func ask[T any](a *Analysis, question func() T) T { return onceAsTask(a, new(memo[T]), question) }

// speculation is the fuel for looking into something that seldom matters, such as whether a call raises.
const speculation = 4_000

// speculate runs compute on a little fuel of its own, so that running out doesn't spoil the task's other answers.
func speculate[T any](a *Analysis, compute func() T) T { return speculateWith(a, speculation, compute) }

func speculateWith[T any](a *Analysis, fuel int, compute func() T) T {
	outer := a.task
	answer := once(a, new(memo[T]), func() T {
		start := min(fuel, outer.fuel)
		a.task.level, a.task.fuel = a.level, start
		answer := compute()
		outer.fuel -= start - max(0, a.task.fuel)
		return answer
	})
	a.task = outer
	return answer
}

// spend takes fuel from the task. Without enough, nothing that the task computes from here on is kept.
func (e *evaluation) spend(steps int) bool {
	if e.task.fuel -= steps; e.task.fuel < 0 {
		e.met = min(e.met, e.task.level)
		return false
	}
	return true
}

// descend guards the Go stack; the caller lowers depth again when it returns.
func (e *evaluation) descend() bool {
	if e.depth >= MaxDepth {
		e.met = min(e.met, e.task.level)
		return false
	}
	e.depth++
	return true
}

// The values of questions that can't be answered. Their doubts get a place from the class that meets them.
var (
	exhausted = &unknown{doubt: &Doubt{Kind: PastLimit, What: "this code takes too many steps to follow", Remedy: runVerify}}
	tooLarge  = &unknown{doubt: &Doubt{Kind: PastLimit, What: "a value is too large to follow", Remedy: runVerify}}
	tooDeep   = &unknown{doubt: &Doubt{Kind: PastLimit, What: "a base has too many ancestors to follow", Remedy: runVerify, tooDeep: true}}
	circular  = &unknown{doubt: &Doubt{What: "it depends on itself, so the order of imports decides", Remedy: runVerify}}
)
