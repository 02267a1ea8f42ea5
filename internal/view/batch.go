package view

import (
	"context"
	"slices"
	"strings"

	"github.com/mro/mro/internal/resolve"
)

// usualBatchSize is how many classes make a batch, but that those of one file stay together. Fewer take less memory,
// and more time, as each batch works out for itself the bases that it shares with the others.
const usualBatchSize = 256

// batchSize is larger in a very deep hierarchy, where any batch may have to work out all the ancestors of a class.
func (d *directory) batchSize() int {
	size := usualBatchSize
	for _, class := range d.classes {
		size = max(size, class.depth)
	}
	return size
}

// A Batch is some classes of a site, whose pages are gathered together. Several batches may be gathered at once.
type Batch struct {
	explorer *Explorer
	classes  []*entry
}

// Batches divides the classes that have a page. How it does so doesn't depend on the number of cores.
func (e *Explorer) Batches() (batches []Batch) {
	classes, size := slices.Clone(e.classes), e.batchSize()
	slices.SortStableFunc(classes, func(a, b *entry) int { return strings.Compare(a.home, b.home) })
	for len(classes) > 0 {
		end := min(size, len(classes))
		for end < len(classes) && classes[end].home == classes[end-1].home {
			end++
		}
		batches, classes = append(batches, Batch{e, classes[:end]}), classes[end:]
	}
	return batches
}

// A Saver takes what a Batch gathers.
type Saver interface {
	// SaveDetails takes those of a class's rows, and returns the address of the script that leads to them all; or nothing.
	// Several batches may hand over those of one base.
	SaveDetails(slug Address, rows *Rows) Address
	// SavePage takes a page, whose details have been saved. It is nil if the class's file has changed meanwhile.
	SavePage(slug Address, page *Class)
}

// Gather hands over the pages until ctx is cancelled, bases first, so that subclasses can take over their rows.
func (b Batch) Gather(ctx context.Context, to Saver) {
	p := b.explorer.newPart(b.explorer.project.Transient())
	g := &gathering{part: p, to: to, own: map[*resolve.Class]*entry{}, done: map[*resolve.Class]bool{}}
	for _, listed := range b.classes {
		if class := p.find(listed); class != nil {
			g.own[class] = listed
		} else {
			to.SavePage(listed.slug, nil)
		}
	}
	for _, listed := range b.classes {
		if class := p.find(listed); class != nil && ctx.Err() == nil {
			g.add(class)
		}
	}
}

type gathering struct {
	*part
	to   Saver
	own  map[*resolve.Class]*entry // the others are only there to lend their rows
	done map[*resolve.Class]bool
}

func (g *gathering) add(class *resolve.Class) {
	slug := g.explorer.slugOf(g.keyOf(class))
	if g.done[class] || slug == "" {
		return
	}
	if g.done[class] = true; isDrawable(class) {
		for _, base := range class.Bases() {
			g.add(base)
		}
	}
	listed := g.own[class]
	if listed == nil {
		class.Guard(func() { g.lend(class, slug, g.rowsAlone(class)) })
	} else if page := g.page(class, listed); page != nil {
		page.Script = g.lend(class, slug, &page.Rows)
		g.to.SavePage(slug, page)
	}
}

// lend moves the details of a class's rows to a script, and keeps the rows for its subclasses.
func (g *gathering) lend(class *resolve.Class, slug Address, rows *Rows) Address {
	script := g.to.SaveDetails(slug, rows)
	for _, group := range rows.Groups {
		for i := range group.Rows {
			group.Rows[i].Details = nil
		}
	}
	if rows.table != nil && len(g.explorer.bySlug[slug].subclasses) > 0 {
		rows.table.script, g.tables[class] = script, rows.table
	}
	return script
}
