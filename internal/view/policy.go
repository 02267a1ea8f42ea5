package view

import (
	"cmp"
	"context"
	_ "embed"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/mro/mro/internal/project"
)

// vocabulary is every word of the string literals from which mro's messages are made, one on a line.
//
//go:generate go test -run TestVocabulary -update
//go:embed vocabulary.txt
var vocabulary string

// A policy says what a site may show. All its redactors share it. A nil policy withholds nothing.
type policy struct {
	ctx           context.Context
	project       *project.Project
	taken         map[string]bool // the files that the walk took
	noSource      bool
	folders       []string // those that would tell of the machine, the longest first
	inEnvironment string   // how a message names the environment; or nothing
	reads         *readLog
	withheld      sync.Map // remembers withholds

	withoutPrivate func() (*project.Project, error) // the same project, but that its private files are empty
	computed       sync.Map                         // remembers computedNames

	// These grow once more, when the classes have been listed.
	common   wordSet         // the words that any page may have
	defining map[string]bool // the files that define a class with a page
}

func newPolicy(ctx context.Context, p *project.Project, options project.Options, reads *readLog, walked []string, noSource bool) *policy {
	policy := &policy{
		ctx: ctx, project: p, taken: map[string]bool{}, noSource: noSource, folders: foldersOf(p), reads: reads,
		common: wordSet{}, defining: map[string]bool{},
	}
	if p.Env.Name != "" {
		policy.inEnvironment = " in " + p.Env.Name
	}
	options.Files = emptiedFiles{reads.FS, policy.isPrivate}
	policy.withoutPrivate = sync.OnceValues(func() (*project.Project, error) { return project.Open(options) })
	policy.common.add(vocabulary)
	for _, path := range walked {
		policy.taken[path] = true
		policy.common.add(p.ModuleName(path))
	}
	for _, rule := range p.Settings.BaseOrder {
		policy.common.add(rule.Reason) // it is written to be shown in findings
	}
	return policy
}

func (p *policy) addClasses(classes []*entry) {
	for _, class := range classes {
		p.common.add(class.dottedName())
		p.defining[class.path] = true
	}
}

// withholds reports whether a file's text must stay out of the site.
func (p *policy) withholds(path string) bool {
	if p == nil || p.taken[path] && !p.noSource {
		return false
	}
	withheld, known := p.withheld.Load(path)
	if !known {
		withheld = p.noSource || !p.installed(path)
		p.withheld.Store(path, withheld)
	}
	return withheld == true
}

// isPrivate reports whether a file is withheld, and isn't part of an installed package.
func (p *policy) isPrivate(path string) bool { return p.withholds(path) && !p.installed(path) }

// installed is false for a project that is only linked into site-packages, as some editable installs are.
func (p *policy) installed(path string) bool {
	target, err := filepath.EvalSymlinks(path)
	return err == nil && p.project.Installed(path) && p.project.Installed(target)
}

func foldersOf(p *project.Project) (folders []string) {
	for _, dir := range slices.Concat([]string{p.Root, p.Env.Prefix, p.Env.Stdlib}, p.Env.SearchPath) {
		if dir != filepath.Dir(dir) && dir != "" {
			folders = append(folders, dir+string(filepath.Separator))
		}
	}
	slices.SortFunc(folders, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return folders
}

// withoutMachine cuts from a text what would tell where the project and its environment are.
func (p *policy) withoutMachine(text string) string {
	if strings.IndexByte(text, filepath.Separator) >= 0 {
		for _, folder := range p.folders {
			text = strings.ReplaceAll(text, folder, "")
		}
	}
	if p.inEnvironment != "" && len(p.inEnvironment) <= len(text) {
		text = strings.ReplaceAll(text, p.inEnvironment, " in the environment")
	}
	return text
}
