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
		below := sync.OnceValue(func() []*resolve.Class { return v.descendants(class) })
		d.Guard(func() {
			add(d.Place().End, func() string { return orderHint(class) })
			for _, def := range v.index.Outline(class).Defs() {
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
func (v *responder) skippedHint(class *resolve.Class, def *syntax.FuncDef, below func() []*resolve.Class) string {
	d := v.index.Own(class, v.index.Outline(class).Mangle(def.Name.Name))
	if d == nil || d.Abstract {
		return ""
	}
	accessors := []members.Accessor{members.Get, members.Set, members.Delete}
	i := slices.IndexFunc(accessors, func(a members.Accessor) bool { return a.Of(d) != nil && a.Of(d).Def == def })
	if i < 0 {
		return ""
	}
	var skippers []*resolve.Class
	for _, sub := range v.overriding(class, d.Name, below()) {
		if slices.ContainsFunc(skippers, sub.IsSubclassOf) {
			continue
		}
		chain := v.index.ChainOf(v.index.Lookup(sub, d.Name), accessors[i])
		if len(chain.Doubts) == 0 && slices.Contains(chain.Skipped, d) {
			skippers = append(skippers, sub)
		}
		if len(skippers) > maxHintSubclasses {
			break
		}
	}
	names := explain.NamesAmong(skippers).All(skippers)
	if len(names) == 0 {
		return ""
	}
	if len(names) > maxHintSubclasses {
		names[maxHintSubclasses] = "others"
	}
	return "never runs in " + explain.List(names)
}

// overriding returns, shallowest first, those of a class's descendants that may put another definition of a name ahead
// of its own: they bind the name, or combine bases of which one does.
func (v *responder) overriding(class *resolve.Class, name string, below []*resolve.Class) (found []*resolve.Class) {
	binds := func(c *resolve.Class) bool { return slices.Contains(v.index.OwnNames(c), name) }
	for _, sub := range below {
		ahead := sub.MRO()[:max(0, slices.IndexFunc(sub.MRO(), class.Same))]
		if len(sub.Bases()) == 1 {
			ahead = ahead[:min(len(ahead), 1)]
		}
		if slices.ContainsFunc(ahead, binds) {
			found = append(found, sub)
		}
	}
	slices.SortStableFunc(found, func(a, b *resolve.Class) int { return len(a.MRO()) - len(b.MRO()) })
	return found
}
