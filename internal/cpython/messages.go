package cpython

import (
	"fmt"
	"strings"
)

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

// NotAMetaclass is the TypeError for a base that is an instance of the builtin class with this tp_name,
// which Python then calls as the metaclass. It is empty for a class whose wording isn't recorded.
func (v Version) NotAMetaclass(typeName string) string {
	switch typeName {
	case "NoneType":
		return "NoneType takes no arguments"
	case "bool", "tuple", "list", "dict", "set", "frozenset", "float":
		return typeName + " expected at most 1 argument, got 3"
	case "function":
		return "function() argument 'code' must be code, not str"
	case "module":
		return "module() takes at most 2 arguments (3 given)"
	case "int":
		if v >= 13 {
			return "int expected at most 2 arguments, got 3"
		}
		return "int() takes at most 2 arguments (3 given)"
	case "str":
		if v >= 10 {
			return "str() argument 'encoding' must be str, not tuple"
		}
		return "str() argument 2 must be str, not tuple"
	}
	return ""
}

// UnwantedKeywords is the TypeError for class keywords that reach object.__init_subclass__.
// It takes the new class's __qualname__.
func (v Version) UnwantedKeywords(qualName string) string {
	return qualName + ".__init_subclass__() takes no keyword arguments"
}

// GenericTwice is the TypeError for two bases that subscript Generic.
func (v Version) GenericTwice() string {
	if v < 11 {
		return "Cannot inherit from Generic[...] multiple types."
	}
	return "Cannot inherit from Generic[...] multiple times."
}

// EnumExtended is the TypeError for a subclass of an enumeration that has members.
// It takes the new class's name, and the enumeration's __name__ and repr.
func (v Version) EnumExtended(name, enum, repr string) string {
	if v < 11 {
		return name + ": cannot extend enumeration '" + enum + "'"
	}
	return "<enum '" + name + "'> cannot extend " + repr
}

// TypeArguments is the TypeError for subscripting a generic class, spelled by its repr, with the wrong number of types.
func (v Version) TypeArguments(repr string, given, expected int) string {
	if expected == 0 {
		return repr + " is not a generic class"
	}
	amount, noun, bound := "few", "arguments", ""
	if given > expected {
		amount = "many"
	}
	if v < 10 {
		noun = "parameters"
	}
	if v >= 13 && given < expected {
		bound = "at least "
	}
	return fmt.Sprintf("Too %s %s for %s; actual %d, expected %s%d", amount, noun, repr, given, bound, expected)
}

// NotTypeVariables is the TypeError for a class among the parameters of Generic or Protocol, which name tells.
func (v Version) NotTypeVariables(name string) string {
	if v < 10 {
		return "Parameters to " + name + "[...] must all be type variables"
	}
	return "Parameters to " + name + "[...] must all be type variables or parameter specification variables."
}
