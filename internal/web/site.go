package web

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/outdir"
	"github.com/mro/mro/internal/parallel"
	"github.com/mro/mro/internal/view"
)

// Site is an explorer's pages as static files, which work from file:// and below any path.
type Site struct{ pages *pages }

// NewSite takes over an explorer. Without a title, the site has the explorer's name.
func NewSite(explorer *view.Explorer, title string) (*Site, error) {
	r, err := newRenderer()
	if err != nil {
		return nil, err
	}
	p := newPages(explorer, r, title)
	index, err := p.searchIndex().content()
	p.frame.SearchIndex = p.addAsset("classes", ".js", index)
	return &Site{p}, err
}

// Layout tells package outdir where a site's files are, and how to know one that an earlier release wrote.
func Layout() outdir.Layout {
	return outdir.Layout{
		Folders: []string{"assets", "class", "members", "source"},
		LooksOurs: func(content []byte) bool {
			return bytes.HasPrefix(content, []byte(dataScriptStart)) || bytes.Contains(content, []byte(footerStart))
		},
	}
}

// Write hands over each file, by its path with slashes, from several goroutines at once. It stops at the first error.
// The content is only lent: write may append to it, but not keep it.
func (s *Site) Write(ctx context.Context, write func(path string, content []byte) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	w := &siteWriter{pages: s.pages, save: func(path string, p page) {
		if p == nil || ctx.Err() != nil { // a crash is reported, and a cancelled analysis gives answers that mean nothing
			return
		}
		if err := p.send(func(content []byte) error { return write(path, content) }); err != nil {
			fail(err)
		}
	}}
	inParallel(ctx, w.explorer.Batches(), func(batch view.Batch) { batch.Gather(ctx, w) })
	// By now the home page needn't read most files again for their errors.
	paths := append(slices.Sorted(maps.Keys(w.assets)), "index.html")
	for _, slug := range w.explorer.NamesakeSlugs() {
		paths = append(paths, classPath(slug))
	}
	inParallel(ctx, paths, func(path string) { w.save(path, w.at(path)) })
	inParallel(ctx, w.explorer.SourceSlugs(), w.saveSource) // these come last, since any page may bring in a file
	return context.Cause(ctx)
}

func inParallel[T any](ctx context.Context, items []T, do func(T)) {
	parallel.Each(len(items), func(i int) {
		if ctx.Err() == nil {
			crash.Guard(ctx, nil, func() { do(items[i]) })
		}
	})()
}

// A siteWriter is a view.Saver. It puts the details of a class's members into a script, for its subclasses to share.
type siteWriter struct {
	*pages
	save    func(path string, p page)
	scripts sync.Map // the addresses of those that are saved
}

func classPath(slug view.Address) string { return "class/" + string(slug) + ".html" }

func (w *siteWriter) SavePage(slug view.Address, class *view.Class) {
	if class == nil {
		w.save(classPath(slug), w.missing(classPath(slug)))
	} else {
		w.save(classPath(slug), w.classPage(class))
	}
}

func (w *siteWriter) SaveDetails(slug view.Address, rows *view.Rows) (address view.Address) {
	hasOwn := slices.ContainsFunc(rows.Groups, func(group view.Group) bool {
		return slices.ContainsFunc(group.Rows, func(row view.Row) bool { return row.Details != nil })
	})
	switch {
	case !hasOwn && len(rows.Lenders) == 0:
		return ""
	case !hasOwn && len(rows.Lenders) == 1:
		return rows.Lenders[0]
	}
	_ = detailsScript(rows).send(func(content []byte) error { // only a template can fail
		address = slug + "." + view.Fingerprint(content)
		if _, saved := w.scripts.LoadOrStore(address, true); !saved {
			w.save("members/"+string(address)+".js", ready(content))
		}
		return nil
	})
	return address
}

func (w *siteWriter) saveSource(slug view.Address) {
	if source := w.explorer.Source(slug); source != nil {
		w.save("source/"+string(slug)+".html", w.sourcePage(source))
		w.save("source/"+string(source.Lines)+".js", linesScript(source.Text))
	}
}
