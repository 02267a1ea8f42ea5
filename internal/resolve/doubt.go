package resolve

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// Place is a stretch of source. The zero Place is nowhere, as for a native class.
type Place struct {
	File *syntax.File
	syntax.Span
}

// Position returns where the place starts, counted from 1; zeros for nowhere.
func (p Place) Position() (line, column int) {
	if p.File == nil {
		return 0, 0
	}
	return p.File.Position(p.Start)
}

// Locate returns where the place starts, as users see it: in a notebook's cell, or in the text as it was pasted.
func (p Place) Locate() syntax.Location {
	if p.File == nil {
		return syntax.Location{}
	}
	return p.File.Locate(p.Start)
}

// Doubt is something that can't be known without running the code.
type Doubt struct {
	Kind   DoubtKind
	What   string
	Place  Place
	Remedy string // what would settle it

	Path string // for Unreadable: of the file

	// For MissingPackage: its top-level name, and whether the import at Place always runs.
	Package       string
	Unconditional bool

	absent  *absence // set if the cause is a name that wasn't found
	tooDeep bool     // the cause is MaxAncestors

	ofCreation bool // the cause is only that making a class may change its attributes
}

// DoubtKind is the sort of thing that a Doubt is about.
type DoubtKind uint8

// The kinds of doubt.
const (
	Computed DoubtKind = iota
	MissingPackage
	Compiled
	Branch
	Reordered
	FailedAncestor
	Unreadable
	PastLimit
	Ambiguous
)

// String names the kind as a reason: "12 classes were not checked in full, because of ...".
func (k DoubtKind) String() string {
	return [...]string{
		"a value that is computed at run time", "a missing package", "a compiled module", "an undecided branch",
		"bases or an order that code changes", "an ancestor that can't be created", "a file that can't be read",
		"a limit of the analysis", "an import that could mean two files",
	}[k]
}

const runVerify = "run mro verify, which imports the module to find out"

func (at point) place(node syntax.Node) Place {
	if at.frame == nil || node == nil {
		return Place{}
	}
	return Place{at.frame.module.File, node.Range()}
}

func (at point) doubt(kind DoubtKind, node syntax.Node, what string) *Doubt {
	return &Doubt{Kind: kind, What: what, Place: at.place(node), Remedy: runVerify}
}

// computed is the doubt about an expression that we have no rule for.
func (at point) computed(node syntax.Node) *Doubt {
	return at.runTimeDoubt(Computed, node, "")
}

// runTimeDoubt says that a node's value is only known at run time or, given a verb, whether it does that.
func (at point) runTimeDoubt(kind DoubtKind, node syntax.Node, verb string) *Doubt {
	return at.keptDoubt(kind, node, doubtKey{verb: verb}, func() string {
		if verb == "" {
			return at.quote(node) + " is only known at run time"
		}
		return "whether " + at.quote(node) + " " + verb + " is only known at run time"
	})
}

// keptDoubt makes a doubt once. A function that is followed for many classes meets the same ones each time.
func (at point) keptDoubt(kind DoubtKind, node syntax.Node, key doubtKey, what func() string) *Doubt {
	key.place = at.place(node)
	known := at.analysis().doubts
	doubt := known[key]
	if doubt == nil {
		doubt = at.doubt(kind, node, what())
		known[key] = doubt
	}
	return doubt
}

// doubtKey tells the doubts about one place apart.
type doubtKey struct {
	place         Place
	verb, changed string
}

func (at point) unknown(node syntax.Node) value { return &unknown{doubt: at.computed(node)} }

var tightBrackets = strings.NewReplacer("( ", "(", "[ ", "[", " )", ")", " ]", "]")

// quote gives the start of a node's source, for a message.
func (at point) quote(node syntax.Node) string {
	const limit = 60
	place := at.place(node)
	if place.File == nil {
		return "a value"
	}
	text := place.File.Source(place.Span)
	end := min(len(text), limit)
	if lineEnd := strings.IndexAny(text[:end], "\r\n"); lineEnd >= 0 && !strings.ContainsAny(text[max(0, lineEnd-1):lineEnd], "([{,") {
		end = lineEnd
	} else if lineEnd >= 0 { // what matters is on the next lines
		text = tightBrackets.Replace(strings.Join(strings.Fields(text[:min(len(text), 8*limit)]), " "))
		end = min(len(text), limit)
	}
	if end < len(text) {
		return "`" + strings.ToValidUTF8(text[:end], "") + "...`"
	}
	return "`" + text + "`"
}

// doubtsKept bounds the doubts of an answer: the first few explain it, and descendants copy them.
const doubtsKept = 8

// AddDoubts appends those of more that are new and not nil, up to a limit. It never changes the given slice.
func AddDoubts(doubts []*Doubt, more ...*Doubt) []*Doubt {
	for _, doubt := range more {
		if doubt != nil && len(doubts) < doubtsKept && !slices.ContainsFunc(doubts, doubt.sameCause) {
			doubts = append(slices.Clip(doubts), doubt)
		}
	}
	return doubts
}

// sameCause reports whether two doubts have one cause: they are of one kind and at one place or, if they have none, read alike.
func (d *Doubt) sameCause(other *Doubt) bool {
	if d.Kind != other.Kind || d.Place != other.Place || d.Package != other.Package || d.tooDeep != other.tooDeep {
		return false
	}
	return d.Place.File != nil || d.What == other.What
}

// EntryOf returns the line of the project's own code through which a doubt about an installed package reaches the
// class: the base, or else the header, of the last such statement on the way. It is nowhere for any other doubt.
func (c *Class) EntryOf(doubt *Doubt) (entry Place) {
	if file := doubt.Place.File; file != nil && c.Module != nil && !c.Module.analysis.Project.Installed(file.Path) {
		return Place{}
	}
	for seen := []*Class(nil); c.Node != nil && !c.Module.installed && !slices.Contains(seen, c); { // __bases__ may form a cycle
		entry, seen = c.Place, append(seen, c)
		i := slices.IndexFunc(c.Bases(), func(base *Class) bool { return slices.Contains(base.Doubts(), doubt) })
		if i < 0 {
			break
		}
		if arg := c.BaseArg(i); arg != nil {
			entry.Span = arg.Value.Range()
		}
		c = c.Bases()[i]
	}
	return entry
}
