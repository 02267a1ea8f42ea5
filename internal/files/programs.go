package files

// UntrustedVariable names the environment variable that, if it isn't empty, forbids starting a program to find the
// environment or the ignored files. Such a program may lie in the project, or take orders from a file there.
const UntrustedVariable = "MRO_UNTRUSTED"

// MayStartPrograms reports whether UntrustedVariable is unset.
func MayStartPrograms(getenv func(string) string) bool { return getenv(UntrustedVariable) == "" }
