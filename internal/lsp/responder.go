package lsp

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/resolve"
)

// responder answers one request.
type responder struct {
	*analyzer
	ids *describer
}

// newResponder returns one whose answers are up to date. A draft, for what an editor asks after each keystroke,
// may instead miss some subclasses while the pass is far behind.
func newResponder(ctx context.Context, s *snapshot, known knowledge, isDraft bool) *responder {
	a := newAnalyzer(ctx, s, known)
	a.applyRebasings(a.findRebasers())
	a.countPatches(hierarchy.New(a.analysis, known.survey, nil))
	switch {
	case !isDraft || !a.isFarBehind():
		for _, path := range a.reached() {
			if known.table.files[path].mayPatch && a.covers(path) {
				a.analysis.Module(path).CountPatches() // what it patches may be another class now
			}
		}
	case known.survey != nil && len(known.edited) <= manyEdits:
		a.classes = a.edited
	default:
		a.classes = func() *classView { return newClassView(known.table, newTable(nil)) }
	}
	return &responder{a, newDescriber(s, nil)}
}

// module returns nil for what is no file, or can't be read.
func (r *responder) module(uri string) *resolve.Module {
	if path := r.path(uri); path != "" && r.analysis.Module(path).File != nil {
		return r.analysis.Module(path)
	}
	return nil
}

// subjectAt returns what the name at a position stands for, and where it is written; or nil.
func (r *responder) subjectAt(uri string, at position) (*cursor.Subject, resolve.Place) {
	if module := r.module(uri); module != nil {
		if subject := cursor.At(r.members, module, r.pos(uri, module.File, at)); subject != nil {
			return subject, resolve.Place{File: module.File, Span: subject.Span}
		}
	}
	return nil, resolve.Place{}
}

// descendants returns the classes of the folder that inherit from one, by path and line.
func (r *responder) descendants(class *resolve.Class) []*classEntry {
	return r.onlyBelow(class, r.classes().descendants(r.ids.idOf(class)))
}

// onlyBelow sorts out the classes below another product of the same factory, which has the same classID.
func (r *responder) onlyBelow(class *resolve.Class, found []*classEntry) []*classEntry {
	if class.Place.File == nil || class.Unknown || r.ids.isWritten(class) {
		return found
	}
	return slices.DeleteFunc(found, func(c *classEntry) bool {
		sub := r.evaluate(c)
		return sub != nil && !sub.IsSubclassOf(class)
	})
}

// evaluate returns the class of an entry in the request's analysis; nil if no file lists it now.
func (r *responder) evaluate(c *classEntry) *resolve.Class {
	if c.home == "" {
		return nil
	}
	module := r.analysis.Module(c.home)
	if name, ok := strings.CutPrefix(c.name(), module.Name+"."); ok && c.written && !strings.Contains(name, "<locals>") {
		if class := module.Find(name); class != nil && r.ids.idOf(class) == c.id && (class.Status() == resolve.Exact) == c.exact {
			return class // which spares the module's other classes
		}
	}
	for _, d := range module.Definitions(true) {
		if r.ids.idOf(d.Class) == c.id {
			return d.Class
		}
	}
	return nil
}

// lookupKey is the same for two searches that meet the same definitions of a name, with the same certainty.
// One class can then be evaluated for all that have its key.
type lookupKey uint64

func lookupKeyOf(c *classEntry, searched []*classEntry, name string) lookupKey {
	var h maphash.Hash
	h.SetSeed(seed)
	maphash.WriteComparable(&h, c.exact)
	for _, ancestor := range searched {
		if ancestor.unknown || ancestor.binds(name) {
			maphash.WriteComparable(&h, ancestor.id)
		}
	}
	return lookupKey(h.Sum64())
}
