// Command mro tells the method resolution order of Python classes without running their code.
package main

import (
	"os"

	"github.com/mro/mro/internal/cli"
)

// Ctrl-C and a closed pipe keep their default action, which ends the process without a word.
func main() {
	growStack(0)
	os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// growStack makes room for a usual query while the stack is still shallow. Left to double as the evaluator
// recurses, it is copied several times, which takes a twentieth of the time of mro show.
//
//go:noinline
func growStack(i int) byte {
	if i == 0 {
		return 0
	}
	var room [100 << 10]byte // reserved on entry, and never touched
	return room[i]
}
