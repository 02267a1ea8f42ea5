package members

import (
	"iter"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/nametable"
	"github.com/mro/mro/internal/syntax"
)

// mentionIndex is where the methods of a class may use self, by one scan of their text. See body.Mentions.
type mentionIndex struct {
	names nametable.Table[mentionSum]
	all   []mention // one for each name in each method, in the order of the methods
	// loose holds the methods that may do more than their mentions show: they use super, or self on its own,
	// or an attribute such as self.__dict__.
	loose []*syntax.FuncDef
}

// mentionSum is about all the mentions of one name.
type mentionSum struct {
	how  body.Mention
	last int32 // in all, plus one
}

type mention struct {
	how      body.Mention
	name     int32 // in names
	method   int32 // in Outline.methods
	previous int32 // of the same name, in all, plus one
}

// spareIndexes keeps the room in which an index grows, so that each is allocated once.
var spareIndexes = sync.Pool{New: func() any { return new(mentionIndex) }}

func (o *Outline) mentioned() *mentionIndex {
	o.mentionsOnce.Do(func() {
		x := spareIndexes.Get().(*mentionIndex)
		for i, def := range o.methods {
			isLoose := def.Mentions&(syntax.MentionsSuper|syntax.MentionsNonASCII) != 0 || def.FirstParameter() == ""
			for name, how := range body.Mentions(def) {
				if isLoose = isLoose || name == "" || strings.HasSuffix(name, "__"); name != "" {
					x.add(o.Mangle(name), int32(i), how)
				}
			}
			if isLoose {
				o.mentions.loose = append(o.mentions.loose, def)
			}
		}
		o.mentions.names, o.mentions.all = x.names.Clone(), append([]mention(nil), x.all...)
		x.names.Clear()
		x.all = x.all[:0]
		spareIndexes.Put(x)
	})
	return &o.mentions
}

func (x *mentionIndex) add(name string, method int32, how body.Mention) {
	i := x.names.Add(name)
	sum := &x.names.Values[i]
	if sum.last == 0 || x.all[sum.last-1].method != method {
		x.all = append(x.all, mention{name: int32(i), method: method, previous: sum.last})
		sum.last = int32(len(x.all))
	}
	sum.how |= how
	x.all[sum.last-1].how |= how
}

// Mention returns the ways in which the methods may use self.name; zero if they don't.
func (o *Outline) Mention(name string) body.Mention { return o.mentioned().names.Get(name).how }

// Mentions yields the names, as they are stored, that the methods may use on self in one of some ways.
func (o *Outline) Mentions(how body.Mention) iter.Seq[string] {
	return func(yield func(string) bool) {
		names := &o.mentioned().names
		for i, sum := range names.Values {
			if sum.how&how != 0 && !yield(names.Names[i]) {
				return
			}
		}
	}
}

// MentionsIn is Mentions for one of the def statements.
func (o *Outline) MentionsIn(def *syntax.FuncDef, how body.Mention) iter.Seq[string] {
	return func(yield func(string) bool) {
		x := o.mentioned()
		i, _ := slices.BinarySearchFunc(x.all, def, func(m mention, def *syntax.FuncDef) int { return byStart(o.methods[m.method], def) })
		for ; i < len(x.all) && o.methods[x.all[i].method] == def; i++ {
			if x.all[i].how&how != 0 && !yield(x.names.Names[x.all[i].name]) {
				return
			}
		}
	}
}

// DefsMentioning returns the def statements that may use self.name in one of some ways, in order.
func (o *Outline) DefsMentioning(name string, how body.Mention) (defs []*syntax.FuncDef) {
	x := o.mentioned()
	for i := x.names.Get(name).last; i > 0; i = x.all[i-1].previous {
		if m := x.all[i-1]; m.how&how != 0 {
			defs = append(defs, o.methods[m.method])
		}
	}
	slices.Reverse(defs)
	return defs
}

// LooseDefs returns the def statements that may use the object in other ways than as self.name, in order.
func (o *Outline) LooseDefs() []*syntax.FuncDef { return o.mentioned().loose }

// looseDefsFor returns at least those of LooseDefs that assign a name, or use it on super() or on a named class.
// That is all of them, for the caller to search, until searching has cost about as much as reading them does.
func (o *Outline) looseDefsFor(name string) []*syntax.FuncDef {
	x := o.mentioned()
	if len(x.loose) == 0 || o.searches.Add(1) < searchesPerReading {
		return x.loose
	}
	return syntax.Derived(o.node, indexLooseDefs).Get(body.Unmangled(name))
}

const searchesPerReading = 50

type looseIndex struct {
	nametable.Table[[]*syntax.FuncDef]
}

func indexLooseDefs(node *syntax.ClassDef) *looseIndex {
	x := new(looseIndex)
	for _, def := range OutlineOf(node).LooseDefs() {
		for _, use := range body.Of(def).Uses {
			if use.Action != body.Write && use.On == body.Self {
				continue
			}
			if defs := x.At(body.Unmangled(use.Name)); len(*defs) == 0 || (*defs)[len(*defs)-1] != def {
				*defs = append(*defs, def)
			}
		}
	}
	return x
}

// defsAssigning returns the def statements that set an attribute on their first parameter, in order.
func (o *Outline) defsAssigning(name string, loose []*syntax.FuncDef) []*syntax.FuncDef {
	defs := o.DefsMentioning(name, body.MayWrite)
	for _, def := range loose {
		if body.MayAssign(def, name) {
			defs = append(defs, def)
		}
	}
	slices.SortFunc(defs, byStart)
	return slices.DeleteFunc(slices.Compact(defs), func(def *syntax.FuncDef) bool { return !o.Assigns(def, name) })
}

func byStart(a, b *syntax.FuncDef) int { return int(a.Start - b.Start) }
