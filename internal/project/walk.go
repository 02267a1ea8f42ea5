package project

import (
	"errors"
	"io/fs"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/source"
)

// Walk returns the Python files and notebooks at and below paths, as the user wrote them, or below the working folder
// if there are none. A named file is taken whatever the rules say. Files and problems are sorted and without repeats;
// only the problem of a named path that doesn't exist wraps fs.ErrNotExist.
func (p *Project) Walk(paths []string) (found []string, problems []error) {
	if len(paths) == 0 {
		paths = []string{p.Dir}
	}
	w := newWalker(p)
	for _, path := range p.absAll(paths) {
		switch info, err := p.Files.Stat(path); {
		case err != nil:
			w.report(path, err)
		case info.IsDir():
			w.descend(path, w.rulesAbove(path), true)
		case !info.Mode().IsRegular():
			w.report(path, files.ErrNotRegular)
		default:
			w.add(&w.found, path)
		}
	}
	w.group.Wait()
	slices.SortFunc(w.problems, func(a, b error) int { return strings.Compare(a.Error(), b.Error()) })
	return w.distinctFiles(), slices.CompactFunc(w.problems, func(a, b error) bool { return a.Error() == b.Error() })
}

// WalkAll returns the Python files below the root, even those that the settings exclude or git ignores.
// It leaves out what can't be read, and the folders that no walk enters, such as environments.
func (p *Project) WalkAll() []string {
	w := newWalker(p)
	w.takeAll = true
	w.descend(p.Root, walkRules{}, true)
	w.group.Wait()
	return w.distinctFiles()
}

func newWalker(p *Project) *walker {
	return &walker{project: p, slots: make(chan struct{}, runtime.GOMAXPROCS(0))}
}

type walker struct {
	takeAll bool // no pattern applies
	project *Project
	group   sync.WaitGroup
	slots   chan struct{} // bounds the goroutines

	repositories memo[string, walkRules] // by top folder

	mutex    sync.Mutex
	found    []string
	links    []string // files too, unless their targets are
	problems []error
}

func (w *walker) add(to *[]string, paths ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	*to = append(*to, paths...)
}

func (w *walker) report(path string, err error) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	w.problems = append(w.problems, files.ReadError(w.project.Display(path), err))
}

func (w *walker) descend(dir string, rules walkRules, named bool) {
	select {
	case w.slots <- struct{}{}:
		w.group.Go(func() {
			w.visit(dir, rules, named)
			<-w.slots
		})
	default:
		w.visit(dir, rules, named)
	}
}

// visit follows no link to a folder, so it meets no loop and no folder twice.
func (w *walker) visit(dir string, rules walkRules, named bool) {
	p := w.project
	folder := p.list(dir)
	if folder.err != nil && (named || !errors.Is(folder.err, fs.ErrNotExist)) {
		w.report(dir, folder.err)
	}
	if !named && (folder.has("pyvenv.cfg") || folder.has("conda-meta")) {
		return
	}
	if !w.takeAll && folder.has(".git") {
		rules = w.enterRepository(dir, rules)
	}
	if !w.takeAll && folder.has(".gitignore") {
		rules = rules.with(p.Files, dir, files.Child(dir, ".gitignore"))
	}
	var found []string
	for _, entry := range folder.entries {
		if !mayHoldCode(entry) {
			continue
		}
		path := files.Child(dir, entry.Name())
		inside, ok := rules.admit(path, entry.IsDir())
		if !ok {
			continue
		}
		switch kind := p.kind(dir, entry); {
		case entry.IsDir():
			w.descend(path, inside, false)
		case kind.IsDir():
		case kind == fs.ModeSymlink:
			w.report(path, errors.New("a link that leads nowhere"))
		case !kind.IsRegular():
			w.report(path, files.ErrNotRegular)
		case isLink(entry):
			w.add(&w.links, path)
		default:
			found = append(found, path)
		}
	}
	w.add(&w.found, found...)
}

func mayHoldCode(entry fs.DirEntry) bool {
	switch name := entry.Name(); {
	case name[0] == '.':
		return false
	case entry.IsDir():
		return name != "__pycache__" && name != "node_modules" && !isSitePackages(name)
	default:
		return source.KindOf(name).Walked()
	}
}

func (w *walker) distinctFiles() []string {
	slices.Sort(w.found)
	links := slices.DeleteFunc(w.links, func(link string) bool {
		_, taken := slices.BinarySearch(w.found, w.project.Files.RealPath(link))
		return taken
	})
	found := append(w.found, links...)
	slices.Sort(found)
	return slices.Compact(found)
}
