package lsp

import (
	"maps"
	"slices"
	"strings"

	"github.com/mro/mro/internal/scope"
	"github.com/mro/mro/internal/syntax"
)

// changes is what some edits did to the top levels of their files. It picks the other files whose classes they may
// have given other bases, which a request summarizes again. That is a forecast: it misses a flag that another module
// tests, and a factory that has only moved. The pass then corrects it, from the files that each analysis has really read.
type changes struct {
	anything bool            // any name may stand for something else
	rebound  map[string]bool // these may
	classes  map[string]bool // the names of the class statements that are edited
}

func newChanges() *changes { return &changes{rebound: map[string]bool{}, classes: map[string]bool{}} }

// add compares two versions of a file. Either is nil if it isn't known.
func (c *changes) add(before, after *syntax.File) {
	if before == nil || after == nil {
		c.anything = true
		return
	}
	for _, stmt := range statementsOnlyIn(before, after) {
		c.addStatement(before, stmt)
	}
	for _, stmt := range statementsOnlyIn(after, before) {
		c.addStatement(after, stmt)
	}
	old, now := countClasses(before), countClasses(after)
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(old)), maps.Keys(now)) {
		if old[name] != now[name] {
			c.rebound[name[strings.LastIndexByte(name, '.')+1:]] = true
		}
	}
}

func statementsOnlyIn(file, other *syntax.File) []syntax.Stmt {
	texts := map[string]bool{}
	for _, stmt := range other.Body {
		texts[other.Source(stmt)] = true
	}
	return slices.DeleteFunc(slices.Clone(file.Body), func(stmt syntax.Stmt) bool { return texts[file.Source(stmt)] })
}

// countClasses counts a file's class statements by their decorators and their dotted names.
func countClasses(file *syntax.File) map[string]int {
	counts := map[string]int{}
	eachClassDef(file.Body, "", func(def *syntax.ClassDef, name string) {
		counts[file.Source(syntax.Span{Start: def.Start, End: def.Keyword})+"."+name]++
	})
	return counts
}

func (c *changes) addStatement(file *syntax.File, stmt syntax.Stmt) {
	switch s := stmt.(type) {
	case *syntax.ClassDef:
		c.classes[s.Name.Name] = true
	case *syntax.FuncDef:
		c.rebound[s.Name.Name] = true
	default:
		addWords(c.rebound, file.Source(stmt))
		c.anything = c.anything || scope.Has([]syntax.Stmt{stmt}, isStarImport)
	}
}

func isStarImport(stmt syntax.Stmt) bool {
	from, ok := stmt.(*syntax.ImportFrom)
	return ok && slices.ContainsFunc(from.Names, func(alias syntax.Alias) bool { return alias.Name == "*" })
}

// mayRedirect reports whether the changes may give other bases to the classes of a file that has read the edited ones.
func (c *changes) mayRedirect(s *summary) bool {
	hasAny := func(names []string, among map[string]bool) bool {
		return len(among) > 0 && slices.ContainsFunc(names, func(name string) bool { return among[name] })
	}
	if s.isIndirect {
		return c.anything || len(c.rebound) > 0 || hasAny(s.indirectNames, c.classes)
	}
	return c.anything && len(s.baseNames) > 0 || hasAny(s.baseNames, c.rebound)
}
