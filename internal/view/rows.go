package view

import (
	"slices"

	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Most rows of a page are the same as on the page of a base. A site works out each of them once in a batch, and stores it once.

// Rows is the members of a class.
type Rows struct {
	Groups      []Group
	Lenders     []Address // the scripts that hold the Details which these rows lack
	MemberCount int
	Unlisted    []Notice // why there may be more members
	Abstract    []string

	table *rowTable
}

// Group is the members that one class of the MRO supplies.
type Group struct {
	Place int
	Owner Link
	Rows  []Row
}

// Row is a member, and what it opens to.
type Row struct {
	*Member
	Details *Details // nil if they are as in the first of the page's Lenders that has the member
}

// A rowTable holds the rows of a class's page, for the pages of its subclasses.
type rowTable struct {
	script Address
	names  explain.Names
	rows   map[string]*keptRow // by name; nil for a member that the page leaves out
}

// A keptRow holds for any subclass in which its searches end the same way.
type keptRow struct {
	member    *Member
	searches  []members.Search
	hasDoubts bool // which its details quote
}

// A lender is a base whose rows a class may take over.
type lender struct {
	*rowTable
	*members.Extension
}

// rowsAlone returns the rows of a drawable class, redacted, without the rest of its page.
func (b *builder) rowsAlone(class *resolve.Class) *Rows {
	rows := b.rows(class, class.MRO(), explain.NamesOf(class))
	b.redactor.redact(&rows)
	return &rows
}

// rows lists what the owners supply to a class, leaving out what every class has.
func (b *builder) rows(class *resolve.Class, owners []*resolve.Class, names explain.Names) (v Rows) {
	b.allowNames(class)
	most := 0
	for _, owner := range owners {
		most += len(b.definitionsOf(owner))
	}
	table, lenders := &rowTable{names: names, rows: make(map[string]*keptRow, most)}, b.lendersOf(class, names)
	rows, unnamed := make([]Row, 0, most), 0
	for i, owner := range owners {
		group := Group{Place: i + 1, Owner: Link{Text: names.Of(owner)}, Rows: rows[len(rows):]}
		if owner != class {
			group.Owner.Href = b.classHref(owner)
		}
		for _, d := range b.definitionsOf(owner) {
			if _, shadowed := table.rows[d.Name]; shadowed {
				continue
			}
			if !isListed(d, class) {
				table.rows[d.Name] = nil
				continue
			}
			kept := borrowRow(lenders, d.Name)
			if kept == nil && !b.redactor.keeps(d.Name) {
				table.rows[d.Name], unnamed = nil, unnamed+1
				continue
			}
			var details *Details
			if kept == nil {
				kept = new(keptRow)
				kept.searches = b.index.Searches(func() { kept.member, details = b.member(b.index.Lookup(class, d.Name), names) })
				kept.hasDoubts = len(details.Doubts) > 0
			}
			table.rows[d.Name], group.Rows = kept, append(group.Rows, Row{kept.member, details})
			if d.Abstract {
				v.Abstract = append(v.Abstract, d.Name)
			}
		}
		if len(group.Rows) > 0 {
			v.Groups, v.MemberCount, rows = append(v.Groups, group), v.MemberCount+len(group.Rows), group.Rows
		}
	}
	for _, base := range lenders {
		if base.script != "" {
			v.Lenders = append(v.Lenders, base.script)
		}
	}
	v.table, v.Unlisted = table, b.doubts(beyondClass(class, b.index.Unsure(class, nil)))
	if unnamed > 0 {
		message := "the list lacks " + explain.Count(unnamed, "member whose name", "members whose names") + " may come from source that this site leaves out"
		v.Unlisted = append(v.Unlisted, Notice{Severity: explain.Doubt, Message: message})
	}
	return v
}

// definitionsOf returns what a class itself defines.
func (b *builder) definitionsOf(class *resolve.Class) []*members.Definition {
	definitions, known := b.definitions[class]
	if !known {
		definitions = slices.Collect(b.index.OwnDefinitions(class))
		b.definitions[class] = definitions
	}
	return definitions
}

func isListed(d *members.Definition, class *resolve.Class) bool {
	if d.Owner == class { // object's own page lists what object has
		return d.AddedBy != resolve.ByPython
	}
	return !members.Universal(d)
}

// lendersOf returns the bases that have a table, and whose rows name each class as this page does.
func (b *builder) lendersOf(class *resolve.Class, names explain.Names) (lenders []lender) {
	for _, base := range class.Bases() {
		table := b.tables[base]
		if table == nil || len(base.Bases()) == 0 || !isDrawable(class) {
			continue
		}
		isRenamed := func(ancestor *resolve.Class) bool { return names.Of(ancestor) != table.names.Of(ancestor) }
		if extension := b.index.Extension(class, base); extension != nil && !slices.ContainsFunc(base.MRO(), isRenamed) {
			lenders = append(lenders, lender{table, extension})
		}
	}
	return lenders
}

// borrowRow returns a member's row if it can be taken over; else nil. Like members.js, it asks only the first lender
// that has the member.
func borrowRow(lenders []lender, name string) *keptRow {
	for _, base := range lenders {
		if row, found := base.rows[name]; found {
			if row != nil && base.Keeps(row.searches, row.hasDoubts) {
				return row
			}
			break
		}
	}
	return nil
}
