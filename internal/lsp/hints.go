package lsp

import (
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// How many classes a hint names, so that it fits on its line.
const (
	maxHintAncestors  = 6
	maxHintSubclasses = 2
)

// inlayHints puts the MRO after a class with several bases, and marks each method that never runs in some subclass.
func (v *responder) inlayHints(params rangeParams) (hints []inlayHint) {
	module := v.module(params.TextDocument.URI)
	if module == nil {
		return nil
	}
	file := module.File
	shown := syntax.Span{Start: v.pos(params.TextDocument.URI, file, params.Range.Start), End: v.pos(params.TextDocument.URI, file, params.Range.End)}
	add := func(after syntax.Pos, label func() string) {
		if end := lineEnd(file, after); shown.Start <= end && after <= shown.End {
			if text := label(); text != "" {
				hints = append(hints, inlayHint{v.position(file, end), text, true})
			}
		}
	}
	for _, d := range module.Definitions(true) {
		class := cursor.Stated(d)
		below := sync.OnceValue(func() []*classEntry { return v.hintedDescendants(class) })
		d.Guard(func() {
			add(d.Place().End, func() string { return orderHint(class) })
			for _, def := range v.members.Outline(class).Defs() {
				if class.Node == d.Node {
					add(def.Name.End, func() string { return v.skippedHint(class, def, below) })
				}
			}
		})
	}
	return hints
}

func lineEnd(file *syntax.File, pos syntax.Pos) syntax.Pos {
	line, _ := file.Position(pos)
	return file.LineStart(line) + syntax.Pos(len(file.Line(line)))
}

// orderHint spells an MRO without its ends, which are the class itself and object.
func orderHint(class *resolve.Class) string {
	if len(class.Bases()) < 2 || len(class.MRO()) < 3 || explain.SurelyFails(class) {
		return ""
	}
	names := explain.NamesOf(class).All(class.MRO()[1 : len(class.MRO())-1])
	if more := len(names) - maxHintAncestors; more > 1 {
		names = append(names[:maxHintAncestors], strconv.Itoa(more)+" more")
	}
	if class.Status() != resolve.Exact {
		return "MRO, a best guess: " + strings.Join(names, " → ")
	}
	return "MRO: " + strings.Join(names, " → ")
}

// skippedHint names the subclasses in which a call of a method is sure not to reach this def. It leaves out those
// that only inherit that. An abstract method is not meant to run.
func (v *responder) skippedHint(class *resolve.Class, def *syntax.FuncDef, below func() []*classEntry) string {
	d := v.members.Own(class, v.members.Outline(class).Mangle(def.Name.Name))
	if d == nil || d.Abstract {
		return ""
	}
	accessors := []members.Accessor{members.Get, members.Set, members.Delete}
	i := slices.IndexFunc(accessors, func(a members.Accessor) bool { return a.Of(d) != nil && a.Of(d).Def == def })
	if i < 0 {
		return ""
	}
	skippers := v.skippers(d, accessors[i], below())
	names := explain.NamesAmong(skippers).All(skippers)
	if len(names) == 0 {
		return ""
	}
	if len(names) > maxHintSubclasses {
		names[maxHintSubclasses] = "others"
	}
	return "never runs in " + explain.List(names)
}

// maxHintWait is the number of files that hints may wait to have summarized. With more, they come at the next refresh.
const maxHintWait = 500

// hintedDescendants returns those of a class, shallowest first.
func (v *responder) hintedDescendants(class *resolve.Class) []*classEntry {
	if len(v.outdated()) > maxHintWait {
		return nil
	}
	below := v.descendants(class)
	slices.SortStableFunc(below, func(a, b *classEntry) int { return len(v.classes().mro(a)) - len(v.classes().mro(b)) })
	return below
}

// skippers returns the first few of a class's descendants in which a definition never runs.
func (v *responder) skippers(d *members.Definition, accessor members.Accessor, below []*classEntry) (found []*resolve.Class) {
	runs := map[signature]bool{}
	for _, c := range below {
		mro := v.classes().mro(c)
		if len(found) > maxHintSubclasses {
			break
		}
		if len(c.bases) == 1 && !c.binds(d.Name) || len(v.definersAhead(c, d.Name, d)) == 0 {
			continue // it does as its base does
		}
		inheritsIt := slices.ContainsFunc(found, func(skipper *resolve.Class) bool { return hasID(mro, v.ids.idOf(skipper)) })
		if key := signatureOf(c, mro, d.Name); !inheritsIt && !runs[key] {
			if sub := v.evaluate(c); sub != nil && v.skips(sub, d, accessor) {
				found = append(found, sub)
			} else {
				runs[key] = true
			}
		}
	}
	return found
}

func (v *responder) skips(class *resolve.Class, d *members.Definition, accessor members.Accessor) bool {
	chain := v.members.ChainOf(v.members.Lookup(class, d.Name), accessor)
	return len(chain.Doubts) == 0 && slices.Contains(chain.Skipped, d)
}
