package web

import (
	"bytes"
	"context"
	"maps"
	"runtime"
	"slices"
	"sync"

	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/outdir"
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
	index, err := searchScript(explorer.SearchIndex())
	p.frame.SearchIndex = p.addAsset("classes", ".js", index)
	return &Site{p}, err
}

// Layout tells package outdir where a site's files are, and how to know one that an earlier release wrote.
func Layout() outdir.Layout {
	return outdir.Layout{
		Folders: []string{"assets", "class", "members", "source"},
		LooksOurs: func(content []byte) bool {
			return bytes.HasPrefix(content, []byte(dataScriptStart)) || bytes.Contains(content, []byte("<footer>Worked out by <code>mro</code>"))
		},
	}
}

// Write hands over each file, by its path with slashes, from several goroutines at once. It stops at the first error.
// A Site can be written only once.
func (s *Site) Write(ctx context.Context, write func(path string, content []byte) error) error {
	ctx, fail := context.WithCancelCause(ctx)
	defer fail(nil)
	w := &siteWriter{pages: s.pages, scripts: map[view.Address]func() view.Address{}}
	w.save = func(path string, p page) {
		content, err := p()
		if err == nil && ctx.Err() == nil { // a cancelled analysis gives answers that mean nothing
			err = write(path, content)
		}
		if err != nil {
			fail(err)
		}
	}
	jobs := make(chan func(), 64)
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			for job := range jobs {
				crash.Guard(ctx, nil, job)
			}
		})
	}
	for job := range w.jobs {
		if ctx.Err() != nil {
			break
		}
		if job != nil { // or else gathering its page has crashed, which is reported
			jobs <- job
		}
	}
	close(jobs)
	workers.Wait()
	return context.Cause(ctx)
}

// A siteWriter gathers the pages on one goroutine, and leaves rendering and saving them to jobs for any other.
type siteWriter struct {
	*pages
	save func(path string, p page)

	// scripts holds, by the slug of a class, what saves the script with its details and returns that one's address.
	scripts map[view.Address]func() view.Address
}

// batchSize is how many classes are gathered before their members are forgotten. Fewer take less memory, and more
// time, as their common bases are read again.
const batchSize = 256

func (w *siteWriter) jobs(yield func(func()) bool) {
	w.explorer.CheckAll()
	for _, path := range append(slices.Sorted(maps.Keys(w.assets)), "index.html") {
		if !yield(w.fileJob(path)) {
			return
		}
	}
	batches := append(slices.Collect(slices.Chunk(w.explorer.ShareRows(), batchSize)), nil)
	for i, batch := range batches[:len(batches)-1] {
		w.explorer.ForgetMembers()
		if !yield(w.explorer.ReadAhead(batches[i+1])) {
			return
		}
		for _, slug := range batch {
			if !yield(w.classJob(slug)) {
				return
			}
		}
	}
	for slug, lines := range w.explorer.Files() { // these come last, since any page may bring in a file
		if !yield(w.fileJob("source/"+string(slug)+".html")) || !yield(w.fileJob("source/"+string(lines)+".js")) {
			return
		}
	}
}

func (w *siteWriter) fileJob(path string) func() {
	p := w.at(path)
	if p == nil {
		return nil
	}
	return func() { w.save(path, p) }
}

// classJob saves a class's page without the details of its members. Those go into a script, for its subclasses to share.
func (w *siteWriter) classJob(slug view.Address) func() {
	path := "class/" + string(slug) + ".html"
	if w.explorer.Namesakes(slug) != nil {
		return w.fileJob(path)
	}
	class := w.explorer.Class(slug)
	if class == nil {
		return nil
	}
	var lenders []func() view.Address
	for _, lender := range class.Lenders {
		lenders = append(lenders, w.scripts[lender])
	}
	script := sync.OnceValue(func() view.Address { return w.saveDetails(class, lenders) })
	w.scripts[slug] = script
	return func() {
		class.Script = script()
		w.save(path, w.classPage(class))
	}
}

// saveDetails moves the details of a page's rows to a script. It returns that one's address, or nothing if none is needed.
func (w *siteWriter) saveDetails(class *view.Class, lenders []func() view.Address) view.Address {
	var borrowed []view.Address
	for _, lender := range lenders {
		if address := lender(); address != "" {
			borrowed = append(borrowed, address)
		}
	}
	content := detailsScript(class.Groups, borrowed)
	hasOwn := false
	for _, group := range class.Groups {
		for i, row := range group.Rows {
			hasOwn, group.Rows[i].Details = hasOwn || row.Details != nil, nil
		}
	}
	switch {
	case !hasOwn && len(borrowed) == 0:
		return ""
	case !hasOwn && len(borrowed) == 1:
		return borrowed[0]
	}
	address := class.Slug + "." + view.Fingerprint(content)
	w.save("members/"+string(address)+".js", func() ([]byte, error) { return content, nil })
	return address
}
