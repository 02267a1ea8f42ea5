package cpython

import "strings"

// InconsistentMRO is the TypeError for a merge that fails. It takes the __name__ of each distinct class
// at the head of a remaining list, in the order of the lists.
func (v Version) InconsistentMRO(names []string) string {
	const longest = 999 // CPython formats it in a buffer of 1,000 bytes.
	gap := " "
	if v < 13 {
		gap = "\n"
	}
	message := "Cannot create a consistent method resolution" + gap + "order (MRO) for bases " + strings.Join(names, ", ")
	return truncate(message, longest)
}

// DuplicateBase is the TypeError for a base that is listed twice. It takes the base's __name__.
func (v Version) DuplicateBase(name string) string { return "duplicate base class " + name }

// MetaclassConflict is the TypeError for bases of which no metaclass derives from all the others.
func (v Version) MetaclassConflict() string {
	return "metaclass conflict: the metaclass of a derived class must be a (non-strict) subclass of the metaclasses of all its bases"
}

// LayoutConflict is the TypeError for bases whose solid bases are unrelated.
func (v Version) LayoutConflict() string { return "multiple bases have instance lay-out conflict" }

// UnacceptableBase is the TypeError for a base that can't be subclassed. It takes the base's tp_name.
func (v Version) UnacceptableBase(typeName string) string {
	const longest = 100
	return "type '" + truncate(typeName, longest) + "' is not an acceptable base type"
}

// truncate cuts at a number of bytes, and drops a character that the cut splits.
func truncate(text string, bytes int) string {
	return strings.ToValidUTF8(text[:min(len(text), bytes)], "")
}
