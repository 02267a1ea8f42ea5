package view

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// mostDefinitions is how many definitions of one member a page stacks.
const mostDefinitions = 40

// Member is the one line that stands for a member.
type Member struct {
	Prefix, Name, Rest string // its declaration
	Tags               members.Phrase
	Trail              string // what it leads to, and what it overrides

	redacted bool // other pages may be reading it, so it must not be written again
}

// Details is what a Member opens to.
type Details struct {
	Signature   *Signature   // if it says more than the declaration
	Definitions []Definition // those that run, in that order, and then the rest
	Omitted     int          // from the Definitions
	Doubts      []Notice
}

// Definition is what one class defines a member as.
type Definition struct {
	Turn       int // in the running order; 0 if it doesn't run
	Owner      Link
	Where      Place
	Accessor   string
	Fate       members.Phrase
	Statements []Statement
	Key        string // by which a Call names it
	Calls      []Call
}

func (b *builder) member(member *members.Member, names explain.Names) (*Member, *Details) {
	chains, details := b.index.Chains(member), new(Details)
	hasRoom := func() bool {
		if len(details.Definitions) == mostDefinitions {
			details.Omitted++
		}
		return details.Omitted == 0
	}
	var next, overridden []string
	for _, chain := range chains {
		for i, link := range chain.Links {
			if !hasRoom() {
				continue
			}
			definition := b.definition(member, link.Definition, link, names)
			if definition.Fate = b.fate(link); len(chains) > 1 {
				definition.Accessor = chain.Accessor.Name()
			}
			if i > 0 && chain == chains[0] {
				next = append(next, definition.Owner.Text)
			}
			details.Definitions = append(details.Definitions, definition)
		}
	}
	for _, d := range chains[0].Skipped {
		if !members.Universal(d) && hasRoom() {
			definition := b.definition(member, d, nil, names)
			definition.Fate = chains[0].FateOfSkipped(b.showable(d))
			details.Definitions, overridden = append(details.Definitions, definition), append(overridden, definition.Owner.Text)
		}
	}
	doubts := beyondClass(member.Class, members.DoubtsOf(chains))
	details.Doubts, details.Signature = b.doubts(doubts), b.followedSignature(member)

	v := &Member{Name: member.Name, Tags: tags(member.Winner(), len(member.Doubts)+len(doubts) > 0), Trail: trail(next, overridden)}
	v.Prefix, v.Rest = b.declaration(member.Winner())
	b.redactor.redact(v)
	v.redacted = true
	return v, details
}

// beyondClass leaves out the doubts of the class itself, which are at the top of its page.
func beyondClass(class *resolve.Class, doubts []*resolve.Doubt) []*resolve.Doubt {
	return slices.DeleteFunc(slices.Clone(doubts), func(doubt *resolve.Doubt) bool { return slices.Contains(class.Doubts(), doubt) })
}

// labelOf names a definition by its owner. A helper method that the member's call goes through needs its name too.
func labelOf(d *members.Definition, member *members.Member, names explain.Names) string {
	if d.Name != member.Name {
		return names.Member(d)
	}
	return names.Of(d.Owner)
}

func tags(d *members.Definition, partial bool) (tags members.Phrase) {
	if d.Abstract {
		tags = append(tags, members.Words{Text: "abstract", Tone: members.Warning})
	}
	if d.Kind != resolve.Method && d.Kind != resolve.Attribute && d.Kind != resolve.NestedClass {
		tags = append(tags, members.Words{Text: string(d.Kind)})
	}
	if partial {
		tags = append(tags, members.Words{Text: "partial", Tone: members.Doubt})
	}
	return tags
}

func trail(next, overridden []string) string {
	var parts []string
	if len(next) > 0 {
		parts = append(parts, "→ "+strings.Join(next, " → "))
	}
	if len(overridden) > 0 {
		parts = append(parts, "overrides "+strings.Join(overridden, ", "))
	}
	return strings.Join(parts, " · ")
}

// showable returns a definition without the value or the signature that it has from a withheld file.
func (b *builder) showable(d *members.Definition) *members.Definition {
	if b.redactor == nil {
		return d
	}
	if d.Recorded != nil {
		b.redactor.allow(d.Recorded.Signature)
	}
	hidesValue := d.Place.File != nil && b.redactor.withholds(d.Place.File)
	hidesCode := d.Func != nil && b.redactor.withholds(d.Func.File())
	if !hidesValue && !hidesCode {
		return d
	}
	shown := *d
	if hidesValue {
		shown.Value, shown.None = nil, false
	}
	if hidesCode {
		shown.Func = nil
	}
	return &shown
}

func (b *builder) fate(link *members.Link) members.Phrase {
	if d := b.showable(link.Definition); d != link.Definition {
		link = new(*link)
		link.Definition = d
	}
	return link.Fate()
}

// definition returns one definition of a member, without its Fate. Its link is nil if it doesn't run.
func (b *builder) definition(member *members.Member, d *members.Definition, link *members.Link, names explain.Names) Definition {
	v := Definition{Owner: b.linkTo(d.Owner, labelOf(d, member, names))}
	accessor, place, parts := members.Get, d.Place, d.Parts
	if link != nil {
		v.Turn, accessor = link.Index+1, link.Accessor
		if link.Code != nil {
			place, parts = link.Start(), link.Source()
		}
	}
	if v.Where = b.where(place); place.File == nil {
		v.Where = b.origin(d.Owner)
	}
	v.Key, v.Statements = functionKey(names.Member(d), accessor), b.statements(parts)
	if d.Kind.Runs() {
		v.Calls = b.calls(member.Class, d, accessor, names)
	}
	return v
}
