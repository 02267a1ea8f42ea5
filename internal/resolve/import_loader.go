package resolve

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// called evaluates a call. If it reads like load("checkout.session", "Mixin") and can't be followed, the guess is
// the one class of that name in such a module. A list of names gives a list of such guesses.
func (at point) called(e *syntax.Call) value {
	callee := at.eval(e.Func)
	if lost, ok := callee.(*unknown); ok {
		return &unknown{doubt: lost.doubt}
	}
	c := at.arguments(e, e.Args)
	loader, isFunction := callee.(*function)
	module, names := labelsIn(e)
	if !isFunction || len(names) == 0 || loader.at.frame.module.inLibrary {
		return c.on(callee)
	}
	result := speculateWith(at.analysis(), MaxSteps/2, func() value { return c.on(callee) })
	guess, _ := likeliest(result)
	if list, ok := guess.(*sequence); !is[*unknown](guess) && (!ok || list.doubt == nil) {
		return result
	}
	classes := make([]value, len(names))
	for i, name := range names {
		class := at.loadedClass(loader, module, name)
		if class == nil {
			return result
		}
		classes[i] = perhaps(class, at.computed(e))
	}
	if isNode[*syntax.String](e.Args[1].Value) {
		return classes[0]
	}
	return &sequence{kind: "list", items: classes}
}

// loadedClass guesses what a loader finds: the project's class, or else that of the loader's own package; or nil.
func (at point) loadedClass(loader *function, module, name string) *Class {
	a := at.analysis()
	class := at.onlyClass(a.sourcesUnder(a.Project.Root), module, name)
	if home := a.topLevel(topName(loader.at.frame.module), ""); class == nil && home != nil && home.installed && home.isPackage() {
		class = at.onlyClass(a.sourcesUnder(home.location.Dirs[0]), module, name)
	}
	return class
}

// labelsIn returns the first two arguments of a call, if they could name a module and one or more classes.
func labelsIn(e *syntax.Call) (module string, classes []string) {
	if len(e.Args) < 2 {
		return "", nil
	}
	first, ok := e.Args[0].Value.(*syntax.String)
	if !ok || syntax.NameLength(first.Value()) == 0 {
		return "", nil
	}
	items := scope.Unpacked(syntax.Force(e.Args[1].Value))
	if items == nil {
		items = []syntax.Expr{e.Args[1].Value}
	}
	for _, item := range items {
		text, ok := item.(*syntax.String)
		if !ok || !couldNameClass(text.Value()) {
			return "", nil
		}
		classes = append(classes, text.Value())
	}
	return first.Value(), classes
}

func couldNameClass(text string) bool {
	initial, _ := utf8.DecodeRuneInString(text)
	return unicode.IsUpper(initial) && syntax.NameLength(text) == len(text)
}

func (a *Analysis) sourcesUnder(dir string) []string {
	paths, ok := a.sources[dir]
	if !ok {
		paths, _ = a.Project.Walk([]string{dir})
		a.sources[dir] = paths
	}
	return paths
}

// onlyClass returns the class of a name that is written in a module, or below a package, whose name ends as given.
// It gives nil unless there is just one among the files.
func (at point) onlyClass(paths []string, module, name string) (class *Class) {
	ending := filepath.FromSlash("/" + strings.ReplaceAll(module, ".", "/"))
	var homes []*Module
	for _, path := range paths {
		if !strings.HasSuffix(path, ending+".py") && !strings.HasSuffix(filepath.Dir(path), ending) {
			continue
		}
		m := at.analysis().Module(path)
		isClass := func(site *scope.Site) bool { return isNode[*syntax.ClassDef](site.Stmt) }
		if m.File != nil && m != at.frame.module && slices.ContainsFunc(m.top().index.Named(name), isClass) {
			homes = append(homes, m)
		}
	}
	if len(homes) == 1 {
		guess, _ := likeliest(cmp.Or(whenBound(homes[0].global(name, at)), value(unbound{})))
		class, _ = guess.(*Class)
	}
	return class
}
