package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/source"
)

// presetByIPython returns a global that a notebook has without binding it; nil for any other name, and in other modules.
func (m *Module) presetByIPython(name string, at point) value {
	switch {
	case m.File == nil || m.File.Origin == nil:
		return nil
	case name == "__name__" && source.KindOf(m.Path) == source.Notebook:
		return str("__main__")
	case slices.Contains([]string{"get_ipython", "display", "In", "Out", "_", "__IPYTHON__"}, name):
		return &unknown{doubt: at.doubt(Computed, nil, name+" is set by IPython")}
	}
	return nil
}

// showsError reports whether the saved output of the cell that runs this point is an exception with this in its message.
func (at point) showsError(exception *Class, message string) bool {
	if at.frame == nil || at.frame.module.File == nil {
		return false
	}
	_, output := source.BlockAt(at.frame.module.File, at.pos)
	if output == "" {
		return false
	}
	// Versions of Python break a message into lines in different places.
	oneLine := func(text string) string { return strings.Join(strings.Fields(text), " ") + " " }
	_, saved, ok := strings.Cut(oneLine(output), exception.BareName()+": ")
	return ok && strings.Contains(saved, strings.TrimLeft(oneLine(message), " "))
}
