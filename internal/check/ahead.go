package check

import (
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/mro/mro/internal/catalog"
)

// readAhead has the other cores read what takes no evaluation, outlines and comments, while the caller applies
// the rules. The caller must call finish.
func (c *Checker) readAhead(classes *catalog.Catalog) (finish func()) {
	definitions, modules := classes.Definitions, classes.Modules
	outlines, directives := make([]atomic.Pointer[outline], len(definitions)), make([][]directive, len(modules))
	wanted := make([]bool, len(definitions))
	for i, d := range definitions {
		if wanted[i] = d.Class.Node == d.Node && c.outlines[d.Class] == nil; wanted[i] {
			c.outlines[d.Class] = &outlines[i]
		}
	}
	wait := inBackground(len(definitions)+len(modules), func(i int) {
		switch m := i - len(definitions); {
		case m >= 0 && modules[m].File != nil:
			directives[m] = readDirectives(modules[m].File.Text)
		case m < 0 && wanted[i] && outlines[i].Load() == nil && c.ctx.Err() == nil:
			outlines[i].Store(readOutline(definitions[i].Module.File, definitions[i].Node))
		}
	})
	return func() {
		wait()
		for i, module := range modules {
			c.directives[module.File] = directives[i]
		}
	}
}

// inBackground starts a job for each number below n, in order, on the other cores. The caller must call wait,
// which takes a share of what is left.
func inBackground(n int, job func(int)) (wait func()) {
	var next atomic.Int64
	work := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			job(i)
		}
	}
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		workers.Go(work)
	}
	return func() {
		work()
		workers.Wait()
	}
}
