package verify

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mro/mro/internal/project"
	"github.com/mro/mro/internal/syntax"
)

// importer imports modules one by one in a shared interpreter, which it replaces when that dies or hangs.
type importer struct {
	project *project.Project
	options Options
	modules map[string]*module // by path
	paths   map[string]string  // the project's path for each file name that the probe has given
	fatal   []*module          // those that hung or ended an interpreter

	child      *child // or nil
	searchPath []string
}

// importAll fills in what came of each module. Its error is for what would make every import fail.
func importAll(ctx context.Context, p *project.Project, modules []*module, options Options) error {
	im := importer{project: p, options: options, modules: map[string]*module{}, paths: map[string]string{}}
	defer im.stop()
	for _, m := range modules {
		im.modules[m.path], m.runs = m, map[int][]run{}
	}
	for i, m := range modules {
		if options.Progress != nil {
			options.Progress(i, len(modules), m.name)
		}
		err := im.load(ctx, m)
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (im *importer) load(ctx context.Context, m *module) error {
	fail := func(reason string) { m.failure = &Failure{Module: m.name, Path: m.path, Reason: reason} }
	for _, f := range im.fatal { // or each module of a package that hangs would take the whole time limit
		if f.cells == nil && strings.HasPrefix(m.name, f.name+".") && strings.HasPrefix(m.path, filepath.Dir(f.path)) {
			fail("its package " + f.name + " " + f.failure.Reason)
			return nil
		}
	}
	fresh := im.child == nil || m.cells != nil || !slices.Equal(im.searchPath, m.searchPath)
	if fresh {
		if err := im.restart(ctx, m.searchPath); err != nil {
			return err
		}
	}
	r, err := im.child.ask(ctx, im.options.Timeout, importRequest{m.name, m.path, m.cells})
	if err != nil {
		im.stop()
		if !fresh && !errors.Is(err, errTimeLimit) && ctx.Err() == nil {
			return im.load(ctx, m) // the fault may be an earlier module's, such as a thread that it left
		}
		fail(err.Error())
		im.fatal = append(im.fatal, m)
		return nil
	}
	if m.cells != nil {
		im.stop() // a notebook has an interpreter to itself, as in Jupyter
	}
	im.record(r)
	m.origin = im.path(r.Origin)
	if r.Error != nil {
		fail(r.Error.Message)
		m.failure.RaisedIn, m.failure.RaisedAt = im.path(r.Error.File), syntax.Location{Line: r.Error.Line}
		if file := m.source.File; m.cells != nil && m.failure.RaisedIn == m.path {
			m.failure.RaisedAt = file.Locate(file.LineStart(r.Error.Line)).WholeLine()
		}
	}
	return nil
}

func (im *importer) restart(ctx context.Context, searchPath []string) (err error) {
	im.stop()
	env, limit := im.project.Env, im.options.Timeout
	if im.child, err = startChild(env.Interpreter, im.project.Dir); err != nil {
		return err
	}
	im.searchPath = searchPath
	r, err := im.child.greet(ctx, limit)
	if err != nil {
		return fmt.Errorf("starting %s %w", env.Interpreter, err)
	}
	if r.Version != env.Version.String() || r.Platform != env.Platform {
		return fmt.Errorf("mro's answers are for Python %v on %s, but %s is Python %s on %s: "+
			"pass --python-version %[4]s --platform %[5]s, or another --python",
			env.Version, env.Platform, env.Interpreter, r.Version, r.Platform)
	}
	if r, err = im.child.ask(ctx, limit, setupRequest{searchPath, im.options.Setup}); err != nil {
		return fmt.Errorf("--setup %w", err)
	}
	if r.Error != nil {
		return fmt.Errorf("--setup raised %s", r.Error.Message)
	}
	im.record(r)
	return nil
}

func (im *importer) stop() {
	if im.child != nil {
		im.child.stop()
		im.child = nil
	}
}

// record keeps, for each statement, the runs of the first import that reached it. A later one, after
// that import has failed, would meet the state that the failure left.
func (im *importer) record(from reply) {
	for _, class := range from.Classes {
		class.File = im.path(class.File)
	}
	runs := slices.DeleteFunc(from.Runs, func(r run) bool {
		m := im.modules[im.path(r.File)]
		return m == nil || len(m.runs[r.Line]) > 0
	})
	for _, r := range runs {
		for _, i := range r.Ancestors {
			r.MRO = append(r.MRO, from.Classes[i])
		}
		m := im.modules[im.path(r.File)]
		m.runs[r.Line] = append(m.runs[r.Line], r)
	}
}

// path returns "" for what is no file, such as "<frozen os>".
func (im *importer) path(file string) string {
	if file == "" || file[0] == '<' {
		return ""
	}
	if _, ok := im.paths[file]; !ok {
		im.paths[file] = im.project.Abs(file)
	}
	return im.paths[file]
}
