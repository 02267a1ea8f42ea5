package catalog

import (
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// minGrowth is how many bytes a job on many files allocates between two garbage collections, at the least.
const minGrowth = 40 << 20

// paceCollector sets when Go collects garbage in a job on many files, unless the user has. By default that is whenever
// the heap has doubled, from 4 MB on: too often while the heap is small, and too late once it is large.
//
// Go has no setting for the least growth, but counts the returned block as heap. It is never touched, and so takes no
// memory. Making it causes a collection, which a question about a single class is quicker without.
var paceCollector = sync.OnceValue(func() []byte {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	// More cores allocate faster, and would spend the job waiting for the collector.
	percent := min(max(10*runtime.GOMAXPROCS(0), 20), 100)
	debug.SetGCPercent(percent)
	return make([]byte, minGrowth*100/percent)
})
