package cli

import (
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

// version is set by a release build, with -ldflags=-X.
var version string

func currentVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return strings.TrimPrefix(info.Main.Version, "v")
	}
	return version
}

// classHelp ends the help of each command that takes a CLASS.
const classHelp = `

CLASS is one of:
  django.views.generic.UpdateView   a dotted name; re-exports are followed
  shop/views.py::Checkout           a file and a name
  shop/views.py:41                  a file and any line of the class
  Checkout                          a bare name, searched below this folder
  shop/views.py, shop.views, -      each class of a file, a module or standard input

-e takes a sketch in place of real code, such as 'A(B,C) B(D,E) C(E,F)'.
Without CLASS, the question is about the classes that nothing inherits from.`

func (a *app) rootCommand() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use: "mro",
		Long: `mro tells the method resolution order of Python classes, and the reasons for it,
without running their code. It gives CPython's answer, or says that it isn't sure.

Exit codes: 0 answered, 1 a fault was found, 2 no answer.`,
		Example: `  mro explain -e 'A(B,C) B(D,E) C(E,F)'
  mro show django.views.generic.UpdateView
  mro list src/`,
		Version:       currentVersion(),
		SilenceErrors: true,
		SilenceUsage:  true,
		PersistentPreRun: func(command *cobra.Command, args []string) {
			if a.started = true; command.Annotations[longRunning] == "" {
				collectLate(command, args)
			}
		},
	}
	root.SetVersionTemplate("mro {{.Version}}\n")
	root.SetIn(a.stdin)
	root.SetOut(a.out)
	root.SetErr(a.log)
	flags := root.PersistentFlags()
	flags.StringVar(&a.options.Python, "python", "", "the `ENV` to read: an interpreter, a virtual environment or a conda prefix")
	flags.StringVar(&a.options.PythonVersion, "python-version", "", "answer for this `VERSION`, such as 3.13, not the environment's")
	flags.StringVar(&a.options.Platform, "platform", "", "answer for this `PLATFORM`, such as linux, darwin or win32")
	root.AddCommand(a.commands()...)
	return root
}
