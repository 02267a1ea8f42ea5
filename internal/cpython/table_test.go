package cpython

import (
	"slices"
	"strings"
	"testing"
)

// Decoding trusts the table, so every record of every version must hold together.
func TestEveryRecordDecodes(t *testing.T) {
	for v := Oldest; v <= Newest; v++ {
		for line := range strings.Lines(table) {
			key, isKey := strings.CutPrefix(strings.TrimSuffix(line, "]\n"), "[")
			if !isKey {
				continue
			}
			if _, _, ok := v.find(key); !ok {
				continue
			}
			if name, isModule := strings.CutPrefix(key, "module "); isModule {
				checkModule(t, v, name)
			} else if name, isClass := strings.CutPrefix(key, "class "); isClass {
				checkClass(t, v.class(name))
			}
		}
	}
}

func checkModule(t *testing.T, v Version, name string) {
	module := v.Module(name)
	if module == nil {
		t.Fatalf("Python %v: %s stands for no module", v, name)
	}
	for _, global := range module.Names() {
		if export, _ := module.Lookup(global); export.Kind == ExportModule && v.Module(export.Module) == nil {
			t.Errorf("Python %v: %s.%s is the unrecorded module %s", v, name, global, export.Module)
		}
	}
}

func checkClass(t *testing.T, class *Class) {
	mro := class.MRO()
	if mro[0] != class || mro[len(mro)-1].TypeName != "object" || !slices.Contains(class.Metaclass().MRO(), class.version.class("type")) {
		t.Errorf("Python %v: %s.%s has a broken MRO or metaclass", class.version, class.Module, class.QualName)
	}
	if !slices.IsSortedFunc(class.Members(), func(a, b Member) int { return strings.Compare(a.Name, b.Name) }) {
		t.Errorf("Python %v: the members of %s.%s aren't sorted", class.version, class.Module, class.QualName)
	}
}

func BenchmarkDecodeBuiltins(b *testing.B) {
	for b.Loop() {
		decodeModule(Newest, "builtins")
	}
}

func BenchmarkDecodeClass(b *testing.B) {
	for b.Loop() {
		decodeClass(Newest, "dict")
	}
}
