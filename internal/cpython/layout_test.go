package cpython_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mro/mro/internal/cpython"
	"github.com/mro/mro/internal/pythontest"
)

// specimen is a library class, or one for testdata/layouts.py to make from earlier specimens.
type specimen struct {
	Module, Name string
	Bases        []int
	Slots        []string

	base      cpython.Base
	solid     []solidBase // from object's down to its own
	final     bool
	ancestors []any
	err       error
}

type solidBase struct {
	identity any
	layout   cpython.Layout
}

func (s *specimen) inherit(v cpython.Version, solid []solidBase, identity any, layout cpython.Layout) {
	s.solid = solid
	if len(solid) == 0 || v.ExtendsLayout(layout, solid[len(solid)-1].layout) {
		s.solid = append(slices.Clip(solid), solidBase{identity, layout})
	}
}

func librarySpecimen(v cpython.Version, module, name string, class *cpython.Class) *specimen {
	s := &specimen{Module: module, Name: name, final: !class.Subclassable}
	if base := class.Base(); base != nil {
		s.solid = librarySpecimen(v, "", "", base).solid
	}
	s.inherit(v, s.solid, class, class.Layout)
	s.base = cpython.Base{TypeName: class.TypeName, Layout: class.Layout}
	for _, ancestor := range class.MRO() {
		s.base.Tuple = s.base.Tuple || ancestor.TypeName == "tuple"
		s.ancestors = append(s.ancestors, ancestor)
	}
	return s
}

// predict does what type.__new__ does with the bases' layouts.
func (s *specimen) predict(v cpython.Version, all []*specimen) error {
	var best *specimen
	for _, index := range s.Bases {
		base := all[index]
		switch {
		case base.final:
			return errors.New(v.UnacceptableBase(base.base.TypeName))
		case best != nil && slices.Contains(best.solid, base.solid[len(base.solid)-1]):
		case best == nil || slices.Contains(base.solid, best.solid[len(best.solid)-1]):
			best = base
		default:
			return errors.New(v.LayoutConflict())
		}
	}
	var others []cpython.Layout
	s.ancestors = []any{s}
	for _, index := range s.Bases {
		s.ancestors = append(s.ancestors, all[index].ancestors...)
		if all[index] != best {
			others = append(others, all[index].base.Layout)
		}
	}
	layout, err := v.SubclassLayout(best.base, others, s.Slots, s.Slots != nil)
	s.base = cpython.Base{TypeName: s.Name, Layout: layout, Tuple: best.base.Tuple}
	s.inherit(v, best.solid, s, layout)
	return err
}

func librarySpecimens(v cpython.Version) (all []*specimen) {
	for _, module := range strings.Fields("builtins types collections _io _ast array datetime functools _weakref _thread _random _socket itertools _asyncio") {
		for _, name := range v.Module(module).Names() {
			export, _ := v.Module(module).Lookup(name)
			if export.Kind == cpython.ExportClass && !strings.HasPrefix(name, "__") && export.Class.Metaclass().Name == "type" {
				all = append(all, librarySpecimen(v, module, name, export.Class))
			}
		}
	}
	return all
}

func randomSpecimens(v cpython.Version, count int) []*specimen {
	random := rand.New(rand.NewPCG(1, uint64(v)))
	all := librarySpecimens(v)
	library := len(all)
	var usable []int
	for index, s := range all {
		if slices.Contains(strings.Fields("object int tuple bytes type dict set Exception AST SimpleNamespace _IOBase"), s.Name) {
			usable = append(usable, index)
		}
	}
	common := len(usable)
	names := strings.Fields("a a b é __c __dict__ __dict__ __weakref__ __weakref__ __weakref__ 1x")
	for len(all) < library+count {
		s := &specimen{Name: fmt.Sprint("C", len(all))}
		for range 1 + random.IntN(3) {
			choices := []int{random.IntN(library), usable[random.IntN(common)], usable[random.IntN(len(usable))], usable[random.IntN(len(usable))]}
			s.Bases = append(s.Bases, choices[random.IntN(len(choices))])
		}
		if random.IntN(3) > 0 {
			s.Slots = []string{}
			for range random.IntN(3) {
				s.Slots = append(s.Slots, names[random.IntN(len(names))])
			}
		}
		if len(slices.Compact(slices.Sorted(slices.Values(s.Bases)))) < len(s.Bases) {
			continue
		}
		if s.err = s.predict(v, all); s.err == nil && s.surelyHasMRO(all) {
			usable = append(usable, len(all))
		}
		all = append(all, s)
	}
	return all
}

// surelyHasMRO reports whether the bases share nothing but object, which none but the last of them is.
func (s *specimen) surelyHasMRO(all []*specimen) bool {
	if slices.ContainsFunc(s.Bases[:len(s.Bases)-1], func(base int) bool { return all[base].Name == "object" }) {
		return false
	}
	seen := map[any]bool{}
	for _, ancestor := range s.ancestors {
		if class, ok := ancestor.(*cpython.Class); seen[ancestor] && (!ok || class.Base() != nil) {
			return false
		}
		seen[ancestor] = true
	}
	return true
}

func TestLayoutsAgreeWithCPython(t *testing.T) {
	for _, python := range pythontest.All(t) {
		t.Run(python.Version.String(), func(t *testing.T) {
			all := randomSpecimens(python.Version, 6000)
			input, err := json.Marshal(all)
			if err != nil {
				t.Fatal(err)
			}
			answers := strings.Split(python.Run(t, string(input), "-W", "ignore", "testdata/layouts.py"), "\n")
			for i, s := range all {
				layout := s.base.Layout
				got := fmt.Sprint(layout.BasicSize, layout.ItemSize, layout.DictOffset, layout.WeakrefOffset)
				if s.err != nil {
					got = s.err.Error()
				} else if strings.Contains(answers[i], "consistent method resolution") {
					continue // The merge comes after the layout.
				}
				if got != answers[i] {
					for _, base := range s.Bases {
						t.Logf("base %+v", all[base].base)
					}
					t.Fatalf("%s with slots %q: got %s, CPython says %s", s.Name, s.Slots, got, answers[i])
				}
			}
		})
	}
}
