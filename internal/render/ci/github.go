package ci

import (
	"fmt"
	"path/filepath"
	"strings"

	"github.com/mro/mro/internal/check"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/fix"
	"github.com/mro/mro/internal/term"
)

// annotationsShown is how many errors, and how many warnings, GitHub marks for one step.
const annotationsShown = 10

// Annotations prints the findings as commands for GitHub Actions, and a notice if it won't show them all.
func (p *Printer) Annotations(findings []*check.Finding, fixes []*fix.Fix) {
	counts := map[explain.Severity]int{}
	for i, f := range findings {
		p.annotation(f, fixes[i])
		counts[f.Severity]++
	}
	if max(counts[explain.Error], counts[explain.Warning]) > annotationsShown {
		p.out.Line(term.Sprintf("::notice title=mro::GitHub marks only %d errors and %[1]d warnings; this step's log has all %d findings.", annotationsShown, len(findings)))
	}
}

func (p *Printer) annotation(f *check.Finding, fix *fix.Fix) {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A").Replace
	property := strings.NewReplacer(":", "%3A", ",", "%2C").Replace
	file := filepath.ToSlash(p.project.Display(f.Path))
	at := savedLocation(f)
	// The log shows the message alone, so that repeats the place.
	message := fmt.Sprintf("%s:%s: %s", file, f.Pointer, strings.Join(p.findingLines(f, fix), "\n"))
	p.out.Line(term.Sprintf("::%s file=%s,line=%d,col=%d,title=mro (%s)::%s", f.Severity, property(data(file)), at.Line, at.Column, f.Rule, data(message)))
}
