package rules

import (
	"fmt"
	"slices"
	"strings"

	"github.com/mro/mro/internal/body"
	"github.com/mro/mro/internal/explain"
	"github.com/mro/mro/internal/resolve"
)

// This file holds the part of missing-method about names such as __size, which Python stores as _Class__size.

const unmangleAdvice = "start the name with one underscore, in both classes"

// judgeMangledReads reports self.__name where only an ancestor has that name, and so has it under another spelling.
func (p *Pass) judgeMangledReads() {
	outline, mro := p.Index.Outline(p.Class), p.Class.MRO()
	for _, written := range p.mangledMentions() {
		has := func(class *resolve.Class) bool {
			stored := p.Index.Outline(class).Mangle(written)
			return p.Index.Outline(class).Binds(stored) || p.isAssigned([]*resolve.Class{class}, stored)
		}
		ours, i := outline.Mangle(written), slices.IndexFunc(mro, has)
		if i <= 0 || !p.lacks(p.Class, ours) || p.isSetFromOutside(p.Class, written) {
			continue
		}
		if u, found := p.firstUse(p.Class, mro[:1], ours, needsAttribute); found {
			owner, theirs := p.names().Of(mro[i]), p.Index.Outline(mro[i]).Mangle(written)
			message := fmt.Sprintf("self.%s in %s finds nothing: that name is private to %s", written, p.member(u.in.Definition), owner)
			stored := explain.Note{Message: owner + " has it as " + theirs, Place: mro[i].Place}
			p.reportAt(written, message, quote(u.Place, "this looks for "+ours), stored).Advice = unmangleAdvice
			return
		}
	}
}

// mangledMentions returns, as they are written, the mangled names that the class's methods may use on self.
func (p *Pass) mangledMentions() (names []string) {
	outline := p.Index.Outline(p.Class)
	prefix := "_" + strings.TrimLeft(p.Definition.Node.Name.Name, "_")
	for stored := range outline.Mentions(body.MayRead) {
		if written, ok := strings.CutPrefix(stored, prefix); ok && outline.Mangle(written) == stored {
			names = append(names, written)
		}
	}
	slices.Sort(names)
	return names
}
