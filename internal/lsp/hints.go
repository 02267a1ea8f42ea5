package lsp

import (
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// What a hint holds at most, so that it fits on its line.
const (
	maxHintWidth      = 90 // of a whole MRO
	maxHintSubclasses = 2
)

// inlayHints puts the MRO after a class with several bases, and marks each method that never runs in some subclass.
func (r *responder) inlayHints(params rangeParams) (hints []inlayHint) {
	module := r.module(params.TextDocument.URI)
	if module == nil {
		return nil
	}
	file := module.File
	shown := syntax.Span{Start: r.pos(params.TextDocument.URI, file, params.Range.Start), End: r.pos(params.TextDocument.URI, file, params.Range.End)}
	add := func(after syntax.Pos, texts func() (label, tooltip string)) {
		if end := lineEnd(file, after); shown.Start <= end && after <= shown.End {
			if label, tooltip := texts(); label != "" {
				hints = append(hints, inlayHint{r.position(file, end), label, tooltip, true})
			}
		}
	}
	for _, d := range module.Definitions(true) {
		class := cursor.Stated(d)
		below := sync.OnceValue(func() []*classEntry { return shallowestFirst(r.descendants(class)) })
		d.Guard(func() {
			add(d.Place().End, func() (string, string) { return orderHint(class) })
			for _, def := range r.members.Outline(class).Defs() {
				if class.Node == d.Node {
					add(def.Name.End, func() (string, string) { return r.skippedHint(class, def, below), "" })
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

// orderHint spells an MRO without its ends, which are the class itself and object. A long one is whole only in the tooltip.
func orderHint(class *resolve.Class) (label, tooltip string) {
	if len(class.Bases()) < 2 || len(class.MRO()) < 3 || explain.SurelyFails(class) {
		return "", ""
	}
	heading, names, ancestors := "MRO: ", explain.NamesOf(class), class.MRO()[1:len(class.MRO())-1]
	if class.Status() != resolve.Exact {
		heading = "MRO, a best guess: "
	}
	whole := strings.Join(names.All(ancestors), " → ")
	if utf8.RuneCountInString(whole) <= maxHintWidth {
		return heading + whole, ""
	}
	return heading + strings.Join(abridged(class, ancestors, names), " → "), whole
}

// abridged names a class's bases, and counts the ancestors between them: how late a base comes is what the class
// statement doesn't show.
func abridged(class *resolve.Class, ancestors []*resolve.Class, names explain.Names) (parts []string) {
	isBase := func(ancestor *resolve.Class) bool { return slices.Contains(class.Bases(), ancestor) }
	for len(ancestors) > 0 {
		run := slices.IndexFunc(ancestors, isBase)
		if run < 0 {
			run = len(ancestors)
		}
		if run > 1 {
			parts = append(parts, strconv.Itoa(run)+" more")
		} else {
			parts = append(parts, names.Of(ancestors[0]))
		}
		ancestors = ancestors[max(run, 1):]
	}
	return parts
}

// skippedHint names the subclasses in which a call of a method is sure not to reach this def. It leaves out those
// that only inherit that. An abstract method is not meant to run.
func (r *responder) skippedHint(class *resolve.Class, def *syntax.FuncDef, below func() []*classEntry) string {
	if len(below()) == 0 {
		return ""
	}
	d := r.members.Own(class, r.members.Outline(class).Mangle(def.Name.Name))
	if d == nil || d.Abstract {
		return ""
	}
	i := slices.IndexFunc(accessors, func(a members.Accessor) bool { return a.Of(d) != nil && a.Of(d).Def == def })
	if i < 0 {
		return ""
	}
	skippers := r.skippers(d, accessors[i], below())
	names := explain.NamesAmong(skippers).All(skippers)
	if len(names) == 0 {
		return ""
	}
	if len(names) > maxHintSubclasses {
		names[maxHintSubclasses] = "others"
	}
	return "never runs in " + explain.List(names)
}

// skippers returns the first few of a class's descendants in which a definition never runs.
func (r *responder) skippers(d *members.Definition, accessor members.Accessor, below []*classEntry) (found []*resolve.Class) {
	runs := map[lookupKey]bool{}
	mayStop := func(definer *classEntry) bool { return !definer.member(d.Name, accessor).callsSuper }
	for _, c := range below {
		if len(found) > maxHintSubclasses {
			break
		}
		doesAsItsBase := len(c.bases) == 1 && !c.binds(d.Name)
		if doesAsItsBase || !slices.ContainsFunc(r.definersAhead(c, d.Name, d), mayStop) {
			continue
		}
		mro := r.classes().mro(c)
		inheritsIt := slices.ContainsFunc(found, func(skipper *resolve.Class) bool { return hasID(mro, r.ids.idOf(skipper)) })
		if key := lookupKeyOf(c, mro, d.Name); !inheritsIt && !runs[key] {
			if sub := r.evaluate(c); sub != nil && r.skips(sub, d, accessor) {
				found = append(found, sub)
			} else {
				runs[key] = true
			}
		}
	}
	return found
}

func (r *responder) skips(class *resolve.Class, d *members.Definition, accessor members.Accessor) bool {
	chain := r.members.ChainOf(r.members.Lookup(class, d.Name), accessor)
	return len(chain.Doubts) == 0 && slices.Contains(chain.Skipped, d)
}
