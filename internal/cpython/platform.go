package cpython

// InLibrary reports whether a top-level name belongs to the standard library on any platform,
// as sys.stdlib_module_names does.
func (v Version) InLibrary(top string) bool { return (*libraries.get(v, "library", decodeNames))[top] }

var libraries cache[map[string]bool]

func decodeNames(v Version, key string) *map[string]bool {
	rows, _, _ := v.find(key)
	names := make(map[string]bool, 320)
	for name := range rows.named() {
		names[name] = true
	}
	return &names
}

// Available reports whether a top-level module of the standard library can be imported on a sys.platform.
// The answer is that of a usual, complete build. It is known only for linux, darwin and win32.
func (v Version) Available(top, platform string) (available, known bool) {
	if !v.InLibrary(top) {
		return false, true
	}
	if platform != "linux" && platform != "darwin" && platform != "win32" {
		return v.Module(top) != nil, false
	}
	switch top {
	case "_msi", "_overlapped", "_winapi", "_wmi", "msilib", "msvcrt", "nt", "winreg", "winsound":
		return platform == "win32", true
	case "_ios_support", "_scproxy":
		return platform == "darwin", true
	case "_crypt", "_curses", "_curses_panel", "_posixshmem", "_posixsubprocess", "crypt", "curses", "fcntl",
		"grp", "posix", "pty", "pwd", "readline", "resource", "syslog", "termios", "tty":
		return platform != "win32", true
	case "ossaudiodev", "spwd":
		return platform == "linux", true
	case "_dbm", "_gdbm", "nis": // They need libraries that many builds go without.
		return false, platform == "win32"
	}
	return true, true
}
