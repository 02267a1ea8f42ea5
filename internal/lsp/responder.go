package lsp

import (
	"context"
	"hash/maphash"
	"slices"
	"strings"

	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// responder answers one request.
type responder struct {
	*analyzer
	ids *describer
}

func newResponder(ctx context.Context, s *snapshot, known knowledge) *responder {
	a := newAnalyzer(ctx, s, known)
	a.countPatches(hierarchy.New(a.analysis, known.survey, nil))
	return &responder{a, newDescriber(s)}
}

// module returns nil for what is no file, or can't be read.
func (v *responder) module(uri string) *resolve.Module {
	if path := v.path(uri); path != "" && v.analysis.Module(path).File != nil {
		return v.analysis.Module(path)
	}
	return nil
}

// subjectAt returns what the name at a position stands for, and where it is written; or nil.
func (v *responder) subjectAt(uri string, at position) (*cursor.Subject, resolve.Place) {
	if module := v.module(uri); module != nil {
		if subject := cursor.At(v.members, module, v.pos(uri, module.File, at)); subject != nil {
			return subject, resolve.Place{File: module.File, Span: subject.Span}
		}
	}
	return nil, resolve.Place{}
}

// descendants returns the classes of the folder that inherit from one, by path and line.
func (v *responder) descendants(class *resolve.Class) []*classEntry {
	below := v.onlyBelow(class, v.classes().descendants(v.ids.idOf(class)))
	slices.SortFunc(below, compareClasses)
	return below
}

// onlyBelow sorts out the classes below another product of the same factory, which has the same classID.
func (v *responder) onlyBelow(class *resolve.Class, found []*classEntry) []*classEntry {
	if class.Place.File == nil || class.Unknown || v.ids.isWritten(class) {
		return found
	}
	return slices.DeleteFunc(found, func(c *classEntry) bool {
		sub := v.evaluate(c)
		return sub != nil && !sub.IsSubclassOf(class)
	})
}

// evaluate returns the class of an entry in the request's analysis; nil if no file lists it now.
func (v *responder) evaluate(c *classEntry) *resolve.Class {
	if c.home == "" {
		return nil
	}
	module := v.analysis.Module(c.home)
	if name, ok := strings.CutPrefix(c.name(), module.Name+"."); ok && c.written && !strings.Contains(name, "<locals>") {
		if class := module.Find(name); class != nil && v.ids.idOf(class) == c.id && (class.Status() == resolve.Exact) == c.exact {
			return class // which spares the module's other classes
		}
	}
	for _, d := range module.Definitions(true) {
		if v.ids.idOf(d.Class) == c.id {
			return d.Class
		}
	}
	return nil
}

// signature is the same for two searches that meet the same definitions of a name, with the same certainty.
type signature uint64

func signatureOf(c *classEntry, searched []*classEntry, name string) signature {
	var h maphash.Hash
	h.SetSeed(seed)
	maphash.WriteComparable(&h, c.exact)
	for _, ancestor := range searched {
		if ancestor.unknown || ancestor.binds(name) {
			maphash.WriteComparable(&h, ancestor.id)
		}
	}
	return signature(h.Sum64())
}

// destination is one place where a call lands, and the classes for which it does.
type destination struct {
	members.Landing
	named  []*resolve.Class // those that have been evaluated, for a hover to name
	others []*classEntry
}

// destinations returns where a super() call lands, for its own class and then for those below it that can be created.
// It evaluates one class for each signature.
func (v *responder) destinations(subject *cursor.Subject) (all []*destination) {
	call := subject.Call
	add := func(class *resolve.Class) *destination {
		if class == nil || class.MRO() == nil {
			return nil
		}
		landing := v.members.Land(class, call)
		i := slices.IndexFunc(all, func(d *destination) bool {
			return d.Definition == landing.Definition && members.StatusOf(d.Doubts) == members.StatusOf(landing.Doubts)
		})
		if i < 0 {
			i, all = len(all), append(all, &destination{Landing: landing})
		}
		return all[i]
	}
	if own := add(subject.Class); own != nil {
		own.named = append(own.named, subject.Class)
	}
	bySignature := map[signature]*destination{}
	for _, c := range v.descendants(subject.Class) {
		mro := v.classes().mro(c)
		if mro == nil {
			continue
		}
		key := signatureOf(c, v.searchedBy(call, mro), call.Name)
		if bySignature[key] == nil {
			bySignature[key] = add(v.evaluate(c))
		}
		if to := bySignature[key]; to != nil {
			to.others = append(to.others, c)
		}
	}
	return all
}

// searchedBy returns the part of an MRO that decides where a call lands.
func (v *responder) searchedBy(call *members.Call, mro []*classEntry) []*classEntry {
	switch {
	case call.OfInstance:
		return mro[1:]
	case call.Class == nil || call.Form == members.Direct:
		return nil
	}
	after := v.ids.idOf(call.Class)
	return mro[slices.IndexFunc(mro, func(c *classEntry) bool { return c.id == after })+1:]
}
