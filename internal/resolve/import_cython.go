package resolve

import (
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// loadDeclarations reads the .pxd file of a module that Cython has compiled, as if it were a stub.
func (m *Module) loadDeclarations() {
	if content, err := m.analysis.Project.Files.ReadFile(m.Path); err == nil {
		m.File = syntax.ParseText(m.Path, stubOfDeclarations(string(content), topName(m)))
	}
}

// stubOfDeclarations turns the text of a .pxd file into Python, line for line. It keeps the headers of the
// extension types, and the cimports from the file's own package: the others name C headers more often than modules.
func stubOfDeclarations(text, pkg string) string {
	var stub strings.Builder
	lines := strings.Split(text, "\n")
	for i := 0; i < len(lines); i++ {
		statement, first := codeOf(lines[i]), i
		for i+1 < len(lines) && strings.HasPrefix(statement, "from ") && strings.Count(statement, "(") > strings.Count(statement, ")") {
			i++
			statement += " " + codeOf(lines[i])
		}
		if python := translateDeclaration(statement, pkg); len(syntax.ParseText("", python).Errors) == 0 {
			stub.WriteString(python)
		}
		stub.WriteString(strings.Repeat("\n", 1+i-first))
	}
	return stub.String()
}

func codeOf(line string) string {
	code, _, _ := strings.Cut(line, "#")
	return strings.TrimRight(code, " \t\r")
}

// translateDeclaration gives "" for a statement that says nothing about classes.
func translateDeclaration(statement, pkg string) string {
	if module, names, ok := strings.Cut(statement, " cimport "); ok {
		if strings.HasPrefix(module, "from .") || strings.HasPrefix(module, "from "+pkg+".") {
			return module + " import " + names
		}
		return ""
	}
	_, rest, isClass := strings.Cut(statement, " class ")
	header, _, hasBody := strings.Cut(rest, ":")
	if !strings.HasPrefix(statement, "cdef ") || !isClass || !hasBody { // without one, it is a forward declaration
		return ""
	}
	header, _, _ = strings.Cut(header, "[") // the names that C knows it by
	return "class " + header + ": ..."
}
