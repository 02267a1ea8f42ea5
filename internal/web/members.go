package web

import (
	"slices"
	"strconv"
	"strings"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// mostDefinitions is how many definitions of one member a page stacks.
const mostDefinitions = 40

// group is the members that one class of the MRO supplies.
type group struct {
	Place int
	Owner link
	Rows  fragments
}

type memberView struct {
	Prefix, Name, Rest string
	Tags               members.Phrase
	Trail              string // what it leads to, and what it overrides
	Definitions        fragments
	Omitted            int // from the Definitions
	Doubts             []notice
}

type definitionView struct {
	Turn         int // in the running order; 0 if it doesn't run
	Owner, Where link
	Accessor     string
	Fate         members.Phrase
	Bodies       []body
}

// addMembers lists what the owners supply to a class, leaving out what every class has.
func (a *author) addMembers(v *classView, class *resolve.Class, owners []*resolve.Class, names explain.Names) {
	shown := func(d *members.Definition) bool {
		return d.AddedBy != resolve.ByPython && (d.Owner == class || !members.Universal(d))
	}
	rows := map[*resolve.Class]fragments{}
	for _, owner := range owners {
		rows[owner] = nil
	}
	for _, member := range a.index.All(class) {
		d := member.Winner()
		if _, wanted := rows[d.Owner]; !wanted || !shown(d) {
			continue
		}
		v.MemberCount, rows[d.Owner] = v.MemberCount+1, append(rows[d.Owner], a.member(member, names))
		if d.Abstract {
			v.Abstract = append(v.Abstract, d.Name)
		}
	}
	for _, doubt := range a.index.Unsure(class, nil) {
		if !slices.Contains(class.Doubts(), doubt) {
			v.Unlisted = append(v.Unlisted, a.notice(explain.OfDoubt(doubt)))
		}
	}
	for i, owner := range owners {
		if len(rows[owner]) > 0 {
			v.Groups = append(v.Groups, group{i + 1, link{Text: names.Of(owner)}, rows[owner]})
			if owner != class {
				v.Groups[len(v.Groups)-1].Owner.Href = a.classHref(owner)
			}
		}
	}
}

// member renders one row, which opens to its definitions: those that run, in that order, and then the rest.
func (a *author) member(member *members.Member, names explain.Names) *fragment {
	chains := a.index.Chains(member)
	var stack fragments
	var next, overridden []string
	omitted := 0
	for _, chain := range chains {
		accessor := ""
		if len(chains) > 1 {
			accessor = chain.Accessor.Name()
		}
		for i, link := range chain.Links {
			if len(stack) == mostDefinitions {
				omitted++
				continue
			}
			stack = append(stack, a.definition(member, link.Definition, link, accessor, link.Fate(), names))
			if i > 0 && chain == chains[0] {
				next = append(next, names.Of(link.Owner))
			}
		}
	}
	for _, d := range chains[0].Skipped {
		switch {
		case members.Universal(d):
		case len(stack) == mostDefinitions:
			omitted++
		default:
			stack = append(stack, a.definition(member, d, nil, "", chains[0].FateOfSkipped(d), names))
			overridden = append(overridden, names.Of(d.Owner))
		}
	}
	// The doubts of the class are at the top of its page.
	doubts := slices.DeleteFunc(members.DoubtsOf(chains), func(doubt *resolve.Doubt) bool { return slices.Contains(member.Class.Doubts(), doubt) })

	type key struct {
		winner        *members.Definition
		stack, doubts string
		omitted       int
		partial       bool
	}
	k := key{winner: member.Winner(), omitted: omitted, partial: len(member.Doubts) > 0 || len(doubts) > 0}
	for _, f := range stack {
		k.stack += strconv.Itoa(f.id) + " "
	}
	for _, doubt := range doubts {
		k.doubts += doubt.What + a.where(doubt.Place).Text
	}
	return a.fragment("member", k, k.winner.Owner != member.Class, func() any {
		view := memberView{Name: member.Name, Tags: tags(k.winner, k.partial), Trail: trail(next, overridden), Definitions: stack, Omitted: omitted}
		view.Prefix, view.Rest = members.Declaration(k.winner)
		for _, doubt := range doubts {
			view.Doubts = append(view.Doubts, a.notice(explain.OfDoubt(doubt)))
		}
		return view
	})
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

// definition renders one definition of a member's stack. Its link is nil if it doesn't run.
func (a *author) definition(member *members.Member, d *members.Definition, link *members.Link, accessor string, fate members.Phrase, names explain.Names) *fragment {
	type key struct {
		*members.Definition
		turn                  int
		owner, accessor, fate string
		own                   bool
	}
	k := key{Definition: d, owner: names.Of(d.Owner), accessor: accessor, own: d.Owner == member.Class}
	for _, words := range fate {
		k.fate += words.Text
	}
	if link != nil {
		k.turn = link.Index + 1
	}
	return a.fragment("definition", k, !k.own, func() any {
		view := definitionView{Turn: k.turn, Owner: a.linkTo(d.Owner, k.owner), Accessor: accessor, Fate: fate}
		place, parts := d.Place, d.Parts
		if link != nil && link.Code != nil {
			place, parts = link.Start(), link.Source()
		}
		if view.Where, view.Bodies = a.where(place), a.bodies(parts, k.own && d.Owner.Node != nil && d.Owner.Node.End-d.Owner.Node.Start <= longestInline); place.File == nil {
			view.Where = a.origin(d.Owner)
		}
		if k.own {
			view.Owner.Href = ""
		}
		return view
	})
}
