package view

import (
	"slices"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/members"
	"github.com/mro/mro/internal/resolve"
)

// Most rows of a page are the same as on the page of a base. A site works out and stores each of them only once.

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
	slug  Address
	names explain.Names
	rows  map[string]*keptRow // by name; nil for a member that the page leaves out
}

// A keptRow holds for any subclass in which its searches end the same way.
type keptRow struct {
	member   *Member
	searches []members.Search
}

// A lender is a base whose rows a class may take over.
type lender struct {
	*rowTable
	*members.Extension
}

// addMembers lists what the owners supply to a class, leaving out what every class has.
func (b *builder) addMembers(v *Class, class *resolve.Class, owners []*resolve.Class, names explain.Names) {
	table, lenders := &rowTable{names: names, rows: map[string]*keptRow{}}, b.lendersOf(class, names)
	for i, owner := range owners {
		group := Group{Place: i + 1, Owner: Link{Text: names.Of(owner)}}
		if owner != class {
			group.Owner.Href = b.classHref(owner)
		}
		for d := range b.index.OwnDefinitions(owner) {
			if _, shadowed := table.rows[d.Name]; shadowed {
				continue
			}
			if !isListed(d, class) {
				table.rows[d.Name] = nil
				continue
			}
			kept := borrowRow(lenders, d.Name)
			var details *Details
			if kept == nil {
				kept = new(keptRow)
				kept.searches = b.index.Searches(func() { kept.member, details = b.member(b.index.Lookup(class, d.Name), names) })
			}
			table.rows[d.Name], group.Rows = kept, append(group.Rows, Row{kept.member, details})
			if d.Abstract {
				v.Abstract = append(v.Abstract, d.Name)
			}
		}
		if len(group.Rows) > 0 {
			v.Groups, v.MemberCount = append(v.Groups, group), v.MemberCount+len(group.Rows)
		}
	}
	for _, base := range lenders {
		v.Lenders = append(v.Lenders, base.slug)
	}
	v.table, v.Unlisted = table, b.doubts(beyondClass(class, b.index.Unsure(class, nil)))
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
			if row != nil && base.Keeps(row.searches) {
				return row
			}
			break
		}
	}
	return nil
}

// ShareRows lets the pages of classes take rows over from those of their bases. It returns the slug of each class
// and each Namesakes, in the order in which to ask for their pages.
func (e *Explorer) ShareRows() []Address {
	slugs, listed := e.namesakeSlugs(), map[*resolve.Class]bool{}
	var list func(*resolve.Class)
	list = func(class *resolve.Class) {
		if listed[class] || e.classBySlug[e.classSlugs[class]] != class {
			return
		}
		listed[class] = true
		for _, base := range class.Bases() {
			e.borrowers[base]++
			list(base)
		}
		slugs = append(slugs, e.classSlugs[class])
	}
	for _, class := range e.classes {
		list(class)
	}
	return slugs
}

// ForgetMembers frees what has been worked out about members, but for the rows that later pages can take over.
func (e *Explorer) ForgetMembers() { e.renewIndex() }

// ReadAhead returns a job for any goroutine, which reads the methods of some classes so that their pages come sooner.
func (e *Explorer) ReadAhead(slugs []Address) func() {
	var outlines []*members.Outline
	for _, slug := range slugs {
		if class := e.classBySlug[slug]; class != nil {
			outlines = append(outlines, e.index.Outline(class))
		}
	}
	return func() {
		for _, outline := range outlines {
			for _, def := range outline.Defs() {
				body.Of(def)
			}
		}
	}
}

// keepTable holds on to the table of a class that has got its page, and drops those that no later page needs.
func (e *Explorer) keepTable(class *resolve.Class, table *rowTable) {
	if table != nil && e.borrowers[class] > 0 {
		table.slug, e.tables[class] = e.classSlugs[class], table
	}
	for _, base := range class.Bases() {
		if e.borrowers[base]--; e.borrowers[base] == 0 {
			delete(e.tables, base)
		}
	}
}
