package view

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/crash"
	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/rules"
)

// A finding about one class may rest on any file, so a snapshot has one check of them all. In a large project, that takes
// much longer than a page. So a page that is gathered before it has ended is marked Unchecked, and has no findings.

// mostFilesToWaitFor is the size of a project whose pages always have their findings.
const mostFilesToWaitFor = 128

// A lazyCheck runs when its findings are first waited for.
type lazyCheck struct {
	wait   func() *findings // nil if it was cancelled
	result atomic.Pointer[findings]
	cancel context.CancelFunc
}

func (e *Explorer) newCheck() *lazyCheck {
	ctx, cancel := context.WithCancel(e.ctx)
	c := &lazyCheck{cancel: cancel}
	c.wait = sync.OnceValue(func() *findings {
		c.result.Store(e.check(ctx))
		return c.result.Load()
	})
	return c
}

// Check waits until no page is Unchecked. It reports false if a later snapshot has taken over before that.
func (e *Explorer) Check() bool { return e.checking.wait() != nil }

// findings returns those for a page; nil if it is to be Unchecked.
func (e *Explorer) findings() *findings {
	if len(e.modules) <= mostFilesToWaitFor {
		return e.checking.wait()
	}
	return e.checking.result.Load()
}

// checkOptions leaves out what pages show as doubts and as problems.
func checkOptions() check.Options {
	return check.Options{Ignore: []string{rules.MissingPackage.Name, rules.UnreadableFile.Name}}
}

// check finds what mro check would, if the paths were the whole project. It returns nil if it is cancelled.
func (e *Explorer) check(ctx context.Context) *findings {
	var told []toldFinding
	options := checkOptions()
	options.Survey = hierarchy.NewSurvey(e.project, nil)
	crash.Guard(ctx, nil, func() {
		// The settings and the paths have been tried. If a path has gone since, so will this snapshot.
		_, told, _ = check.RunWith(ctx, e.project.Transient(), e.paths, options, func(checker *check.Checker, some []*rules.Finding) []toldFinding {
			return e.partOn(checker.Analysis).tell(ctx, checker, some)
		})
	})
	if ctx.Err() != nil {
		return nil
	}
	return findingsOf(told)
}
