package lsp

import (
	"slices"
	"strings"

	"github.com/mro/mro/internal/hierarchy"
	"github.com/mro/mro/internal/lsp/cursor"
	"github.com/mro/mro/internal/resolve"
	"github.com/mro/mro/internal/syntax"
)

// summary is what the server keeps of one file, to answer for the whole folder without analysing it.
type summary struct {
	classes  []*classEntry
	forRules *hierarchy.Summary
	rebased  []string // the other files to whose classes it gives new bases
	batch    *batch   // that it came from

	baseNames     []string // the names in its class statements' brackets
	indirectNames []string // those of the classes with a base that isn't the class statement that is named: an alias, a call, or unknown
	isIndirect    bool     // there is such a class
	isDoubtful    bool     // some class isn't exact, as for want of a module
}

func (x *describer) summarize(module *resolve.Module) *summary {
	s := &summary{classes: x.classesOf(module), rebased: slices.Compact(slices.Sorted(slices.Values(module.Rebased())))}
	names, indirectNames := map[string]bool{}, map[string]bool{}
	for _, d := range module.Definitions(true) {
		isIndirect := d.Class.Node != d.Node || slices.ContainsFunc(d.Node.Args, func(arg syntax.Arg) bool {
			return arg.Keyword == "" && !namesBase(arg.Value, cursor.Stated(d))
		})
		for _, arg := range d.Node.Args {
			if addWords(names, module.File.Source(arg.Value)); isIndirect {
				addWords(indirectNames, module.File.Source(arg.Value))
			}
		}
		s.isIndirect, s.isDoubtful = s.isIndirect || isIndirect, s.isDoubtful || d.Class.Status() != resolve.Exact
	}
	for name := range names {
		if name = strings.Clone(name); indirectNames[name] {
			s.indirectNames = append(s.indirectNames, name)
		}
		s.baseNames = append(s.baseNames, name)
	}
	return s
}

func namesBase(written syntax.Expr, class *resolve.Class) bool {
	if generic, ok := written.(*syntax.Subscript); ok {
		written = generic.Value
	}
	return slices.ContainsFunc(class.Bases(), func(base *resolve.Class) bool {
		return base.Recorded != nil && base.BareName() == syntax.LastName(written) || base.Node != nil && base.Node.Name.Name == syntax.LastName(written)
	})
}

func addWords(words map[string]bool, text string) {
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return r < 0x80 && !syntax.IsWordByte(byte(r)) }) {
		words[word] = true
	}
}
