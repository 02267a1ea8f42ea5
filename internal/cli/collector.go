package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
)

// longRunning is the key in Command.Annotations of a server, which keeps Go's usual garbage collection.
const longRunning = "long-running"

const (
	firstCollection = 480 << 20 // bytes
	runtimeOverhead = 24 << 20
	laterGrowth     = 100 // percent
)

// collectLate puts off garbage collection until memory starts to matter. Nearly all that a batch command
// allocates stays in use until it exits, so earlier collections would free little. The user's settings win.
func collectLate(command *cobra.Command, args []string) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	debug.SetGCPercent(-1)
	if strings.Contains(command.Use, "[PATH...]") && (len(args) == 0 || slices.ContainsFunc(args, isFolder)) {
		preferHugePages(firstCollection - runtimeOverhead)
	}
	debug.SetMemoryLimit(firstCollection)
	// A fixed limit would have a big job collect all the time, so the first collection lifts it.
	runtime.AddCleanup(new(*byte), func(struct{}) {
		debug.SetGCPercent(laterGrowth)
		debug.SetMemoryLimit(math.MaxInt64)
	}, struct{}{})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}
