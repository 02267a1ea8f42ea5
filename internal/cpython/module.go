package cpython

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// Module is a module of the standard library, as it stands after import on Linux. It must not be changed.
type Module struct {
	Name    string // the name of its own file: posixpath, even when asked for as os.path
	Native  bool   // built in or an extension: it has no Python source
	BuiltIn bool   // part of the interpreter in every usual build, so no file can shadow it
	Package bool
	All     []string // __all__, sorted; nil if it has none

	version Version
	globals map[string]row
}

// ExportKind says which fields of an Export are set.
type ExportKind uint8

// The kinds of value that a module's global can hold.
const (
	ExportInstance ExportKind = iota // anything not below: Class is its type
	ExportClass                      // Class
	ExportModule                     // Module is its name
	ExportFunction                   // Module and Name say where it is defined
	ExportConstant                   // Constant, which is the same on every machine
	ExportAlias                      // such as typing.List: Class is its __origin__
)

// Export is the value of a module's global.
type Export struct {
	Kind     ExportKind
	Class    *Class
	Module   string
	Name     string
	Constant any // nil, bool, int64 or string
}

var modules cache[Module]

// Module returns a module by its dotted name, or nil if this version's library has none that can be
// imported on Linux. Names that exist only in sys.modules, such as os.path, give the module that they
// stand for. Programs (idlelib, antigravity, any __main__) and tests aren't recorded.
// A version past Newest gets Newest's modules.
func (v Version) Module(name string) *Module { return modules.get(v, name, decodeModule) }

func decodeModule(v Version, name string) *Module {
	rows, head, ok := v.find("module " + name)
	if !ok {
		return nil
	}
	flags := head.next()
	if target := head.next(); target != "" {
		return v.Module(target)
	}
	m := &Module{
		Name:    name,
		Native:  strings.Contains(flags, "n"),
		BuiltIn: strings.Contains(flags, "b"),
		Package: strings.Contains(flags, "p"),
		version: v,
		globals: make(map[string]row, strings.Count(rows.text, "\n")),
	}
	if strings.Contains(flags, "a") {
		m.All = []string{}
	}
	for global, fields := range rows.named() {
		rest := fields
		kind, public := strings.CutSuffix(rest.next(), "*")
		if public {
			m.All = append(m.All, global)
		}
		if kind != "" { // __all__ may name a submodule that isn't imported yet.
			m.globals[global] = fields
		}
	}
	m.All = slices.Clip(m.All)
	return m
}

// Names returns, sorted, every name that Lookup knows.
func (m *Module) Names() []string { return slices.Sorted(maps.Keys(m.globals)) }

// Lookup returns a global, private or not, or a value that the module's __getattr__ supplies.
// A submodule is a global only if importing the package is enough to load it.
func (m *Module) Lookup(name string) (Export, bool) {
	fields, ok := m.globals[name]
	if !ok {
		return Export{}, false
	}
	kind, detail := fields.next(), fields.next()
	switch kind[0] {
	case 'c':
		return Export{Kind: ExportClass, Class: m.version.class(cmp.Or(detail, m.Name+":"+name))}, true
	case 'm':
		return Export{Kind: ExportModule, Module: cmp.Or(detail, name)}, true
	case 'f':
		return Export{Kind: ExportFunction, Module: cmp.Or(detail, m.Name), Name: cmp.Or(fields.next(), name)}, true
	case 'k':
		return Export{Kind: ExportConstant, Constant: decodeConstant(detail)}, true
	case 'a':
		return Export{Kind: ExportAlias, Class: m.version.class(detail)}, true
	default:
		return Export{Kind: ExportInstance, Class: m.version.class(detail)}, true
	}
}

func decodeConstant(spelling string) any {
	if n, err := strconv.ParseInt(spelling, 10, 64); err == nil {
		return n
	}
	if text, err := strconv.Unquote(spelling); err == nil {
		return text
	}
	if spelling == "None" {
		return nil
	}
	return spelling == "True"
}
