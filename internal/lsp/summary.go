package lsp

import (
	"slices"

	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/resolve"
)

// summary is what the server keeps of one file, to answer for the whole folder without analysing it.
type summary struct {
	classes      []*classEntry
	forRules     *hierarchy.Summary
	mayPatch     bool     // the class of another file
	assignsBases bool     // of some class
	rebased      []string // the other files to whose classes it gives new bases
	batch        *batch   // that it came from
}

func (x *describer) summarize(module *resolve.Module) *summary {
	module.Patched() // for its lookups
	return &summary{
		classes: x.classesOf(module), mayPatch: module.MayPatch(), assignsBases: module.AssignsBases(),
		rebased: slices.Compact(slices.Sorted(slices.Values(module.Rebased()))),
	}
}
