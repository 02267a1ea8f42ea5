package term

import (
	"os"

	"golang.org/x/sys/windows"
)

// enableStyles asks the console to obey escape sequences.
func enableStyles(file *os.File) bool {
	var mode uint32
	console := windows.Handle(file.Fd())
	return windows.GetConsoleMode(console, &mode) == nil &&
		windows.SetConsoleMode(console, mode|windows.ENABLE_VIRTUAL_TERMINAL_PROCESSING) == nil
}
