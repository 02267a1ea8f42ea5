package explain

import "github.com/mro/mro/internal/resolve"

// Diagnose says why CPython refuses a class, which must have a Failure.
func Diagnose(class *resolve.Class) Diagnostic {
	return Diagnostic{
		Rule: string(class.Failure.Kind), Severity: Error, Message: class.BareName() + " cannot be created", Place: class.Place,
		Notes: []Note{{Message: "CPython: TypeError: " + class.Failure.Message}},
	}
}
