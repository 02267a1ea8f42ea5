// Command mro tells the method resolution order of Python classes without running their code.
package main

import (
	"os"

	"github.com/mro/mro/internal/cli"
)

// Ctrl-C and a closed pipe keep their default action, which ends the process without a word.
func main() { os.Exit(cli.Run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr)) }
