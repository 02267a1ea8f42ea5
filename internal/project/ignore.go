package project

import (
	"errors"
	"io/fs"
	"path/filepath"
	"slices"
	"sync"

	"github.com/git-pkgs/gitignore"

	"github.com/mro/mro/internal/files"
	"github.com/mro/mro/internal/source"
)

// walkRules are the patterns in force in one folder.
type walkRules struct {
	excludes []glob

	top     string // the folder that the paths of the matcher and of the index start from
	sources []ignoreFile
	matcher *gitignore.Matcher
	index   func() files.Index // nil outside a repository; read only once a pattern has matched
	ignored bool               // the folder is ignored, and was entered only for what git tracks in it
}

type ignoreFile struct {
	dir     string // from top
	content []byte
}

// rulesAbove returns the rules that a named folder inherits. Those that would hide the folder itself are dropped.
func (w *walker) rulesAbove(named string) walkRules {
	p := w.project
	rules := walkRules{top: named}
	rules.excludes = slices.DeleteFunc(slices.Clone(p.Settings.excludes), func(g glob) bool { return g.covers(named) })
	dirs, inRepository := p.enclosing(named)
	if p.Installed(named) || inRepository && len(dirs) == 1 { // the walk will meet that repository
		return rules
	}
	if inRepository {
		rules = w.enterRepository(dirs[len(dirs)-1], rules)
	} else {
		dirs = dirs[:max(slices.Index(dirs, p.Root), 0)+1]
		rules.top = dirs[len(dirs)-1]
	}
	for _, dir := range slices.Backward(dirs[1:]) {
		rules = rules.with(p.Files, dir, files.Child(dir, ".gitignore"))
	}
	if named != rules.top && rules.matches(named, true) {
		rules.sources, rules.matcher = nil, nil
	}
	return rules
}

// enterRepository returns the rules at the top of a repository, where git's patterns from above end.
func (w *walker) enterRepository(top string, outer walkRules) walkRules {
	p := w.project
	rules := w.repositories.get(top, func() walkRules {
		repository := files.OpenRepository(p.Files, top)
		rules := walkRules{top: top, index: sync.OnceValue(func() files.Index {
			index, err := repository.ReadIndex(func(name string) bool { return source.KindOf(name).Walked() })
			if unread, ok := errors.AsType[*fs.PathError](err); ok {
				w.report(unread.Path, err)
			}
			return index
		})}
		for _, path := range repository.ExcludeFiles(p.getenv) {
			rules = rules.with(p.Files, top, path)
		}
		return rules
	})
	rules.excludes = outer.excludes
	return rules
}

// with adds the patterns of one more ignore file, which apply below dir, if it can be read.
func (r walkRules) with(fsys files.FS, dir, path string) walkRules {
	content, err := fsys.ReadFile(path)
	if err != nil {
		return r
	}
	r.sources = append(slices.Clip(r.sources), ignoreFile{r.relative(dir), content})
	r.matcher = gitignore.New("")
	for _, source := range r.sources {
		r.matcher.AddPatterns(source.content, source.dir)
	}
	return r
}

func (r walkRules) relative(path string) string {
	rest, _ := files.Below(r.top, path)
	return filepath.ToSlash(rest)
}

func (r walkRules) matches(path string, isDir bool) bool {
	return r.matcher != nil && r.matcher.MatchPath(r.relative(path), isDir)
}

// admit reports whether a walk takes an entry of the folder, and returns the rules that hold inside it.
// Like git, it ignores nothing that is tracked.
func (r walkRules) admit(path string, isDir bool) (inside walkRules, ok bool) {
	if slices.ContainsFunc(r.excludes, func(g glob) bool { return g.covers(path) }) {
		return r, false
	}
	r.ignored = r.ignored || r.matches(path, isDir)
	return r, !r.ignored || r.index != nil && r.index().Tracks(r.relative(path))
}
