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

// cell holds the answer to one question, once that has been asked.
type cell struct {
	value value
	state cellState
	level int32 // of the running cell that this one is, or waits for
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
	level     int32 // how many cells are running
	met       int32 // the outermost running cell that the innermost has met
	pending   []*cell
	depth     int
	task      task
	tasks     int
}

// task is the evaluation of one top-level statement. Each has its own fuel, so that no answer depends
// on what was asked before it.
type task struct {
	id    int
	level int32
	fuel  int
	now   point // where the program has got to; zero once all imports are over
}

// once returns the cell's value, computing it if need be. A question that leads back to itself gets nil.
func (e *evaluation) once(c *cell, compute func() value) value {
	if c.state != empty {
		if c.state != final {
			e.met = min(e.met, c.level)
		}
		return c.value
	}
	if !e.descend() {
		return exhausted
	}
	e.level++
	outer, mark := e.met, len(e.pending)
	*c, e.met = cell{state: running, level: e.level}, noLevel
	c.value = compute()
	if e.met >= c.level {
		for _, waiting := range e.pending[mark:] {
			*waiting = cell{}
		}
		c.state, e.pending, e.met = final, e.pending[:mark], outer
	} else {
		c.state, e.pending = provisional, append(e.pending, c)
		for i := len(e.pending) - 1; i >= mark && e.pending[i].level > e.met; i-- {
			e.pending[i].level = e.met
		}
		e.met = min(e.met, outer)
	}
	e.level--
	e.depth--
	return c.value
}

// asTask runs compute with fuel of its own.
func (e *evaluation) asTask(compute func() value) value {
	outer := e.task
	e.tasks++
	e.task = task{id: e.tasks, level: e.level, fuel: MaxSteps}
	select {
	case <-e.cancelled:
		e.task.fuel = 0
	default:
	}
	v := compute()
	e.task = outer
	return v
}

// ask answers a question that comes from outside the package.
func ask[T any](a *Analysis, question func() T) (answer T) {
	a.once(new(cell), func() value {
		return a.asTask(func() value {
			answer = question()
			return none{}
		})
	})
	return answer
}

// speculation is the fuel for looking into something that seldom matters, such as whether a call raises.
const speculation = 4_000

// speculate runs compute on a little fuel of its own, so that running out costs the task nothing.
func speculate[T any](a *Analysis, compute func() T) (result T) {
	outer := a.task
	a.once(new(cell), func() value {
		a.task.level, a.task.fuel = a.level, min(speculation, outer.fuel)
		start := a.task.fuel
		result = compute()
		outer.fuel -= start - max(0, a.task.fuel)
		return none{}
	})
	a.task = outer
	return result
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
	exhausted = &unknown{doubt: &Doubt{Kind: PastLimit, What: "working it out takes too many steps", Remedy: runVerify}}
	tooLarge  = &unknown{doubt: &Doubt{Kind: PastLimit, What: "a value is too large to follow", Remedy: runVerify}}
	tooDeep   = &unknown{doubt: &Doubt{Kind: PastLimit, What: "a base has too many ancestors to follow", Remedy: runVerify}}
	circular  = &unknown{doubt: &Doubt{What: "it depends on itself, so the order of imports decides", Remedy: runVerify}}
)
