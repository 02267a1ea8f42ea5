// Command mro tells the method resolution order of Python classes without running their code.
package main

import (
	"os"
	"runtime"

	"github.com/mro/mro/internal/cli"
)

// Ctrl-C and a closed pipe keep their default action, which ends the process without a word.
func main() {
	raiseHeapFloor()
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// heapFloor is never touched, so it takes no memory. Go collects garbage whenever the heap has doubled, from 4 MB on,
// and counts this as heap: so a large job has far fewer collections.
var heapFloor []byte

// raiseHeapFloor waits for the first collection, as it would otherwise cause one in a job that needs none.
func raiseHeapFloor() {
	runtime.AddCleanup(new(*int), func(floor *[]byte) { *floor = make([]byte, 40<<20) }, &heapFloor)
}
