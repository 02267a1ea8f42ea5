package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
)

// longRunning is the key in Command.Annotations of a server, which keeps Go's usual garbage collection.
const longRunning = "long-running"

const (
	leastRoom   = 256 << 20 // bytes that any job may take before the first collection
	roomPerFile = 112 << 10 // enough for the hungriest command, on files of the usual size
	manyFiles   = 200
	usualGrowth = 100 // percent
)

// collectLate puts off garbage collection until memory starts to matter. Nearly all that a batch command
// allocates stays in use until it exits, so earlier collections would free little. The user's settings win.
// It returns a function that makes more room, once it is known how many files there are to read.
func collectLate() (expect func(files int)) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	lift := collectAt(leastRoom)
	var once sync.Once
	return func(files int) {
		if files >= manyFiles {
			once.Do(func() {
				lift.Stop()
				debug.SetMemoryLimit(math.MaxInt64)
				collectAt(leastRoom + reserve(int64(files)*roomPerFile))
			})
		}
	}
}

func collectAt(bytes int64) (lift runtime.Cleanup) {
	debug.SetGCPercent(-1)
	debug.SetMemoryLimit(bytes)
	// A fixed limit would have a big job collect all the time, so the first collection lifts it.
	return runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(usualGrowth)
		debug.SetMemoryLimit(math.MaxInt64)
	}, struct{}{})
}
