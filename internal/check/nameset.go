package check

import (
	"maps"
	"strings"

	"github.com/mro/mro/internal/syntax"
)

// nameSet is a set of names that is quick to rule a word out.
type nameSet struct {
	all  map[string]bool
	ends [256]bits // by a name's last byte, the bytes that may stand before it
}

type bits [4]uint64

func (s *nameSet) add(name string) {
	if s.all == nil {
		s.all = map[string]bool{}
	}
	s.all[name] = true
	end := &s.ends[name[len(name)-1]]
	if len(name) == 1 {
		*end = bits{^uint64(0), ^uint64(0), ^uint64(0), ^uint64(0)}
	} else {
		b := name[len(name)-2]
		end[b/64] |= 1 << (b % 64)
	}
}

// withAliasesIn returns the set with the other names that a file imports its members under, or assigns them to.
func (s *nameSet) withAliasesIn(file *syntax.File) *nameSet {
	alias := func(name, as string) {
		if as != "" && s.all[name] {
			s = &nameSet{maps.Clone(s.all), s.ends}
			s.add(as)
		}
	}
	eachStatement(file.Body, func(stmt syntax.Stmt) {
		switch stmt := stmt.(type) {
		case *syntax.ImportFrom:
			for _, imported := range stmt.Names {
				alias(imported.Name, imported.As)
			}
		case *syntax.Assign:
			if value, ok := stmt.Value.(*syntax.Name); ok {
				alias(value.ID, file.Source(stmt.Targets[0]))
			}
		}
	})
	return s
}

// bracketsIn returns where a bracket opens right after one of the names, other than in a class statement, or after
// one of the names, a dot and one of the methods.
func (s *nameSet) bracketsIn(text string, methods *nameSet) (found []syntax.Pos) {
	for end := 2; end < len(text); end++ {
		step := strings.IndexByte(text[end:], '(')
		if step < 0 {
			break
		}
		end += step
		callee := text[:end]
		if text[end-1] == ']' { // Box[int]()
			from := max(0, end-longestSubscript)
			callee = text[:from+max(0, strings.LastIndexByte(callee[from:], '['))]
		}
		if s.endsText(callee) || methods.endsText(callee) && s.endsText(callee[:max(0, nameStart(callee)-1)]) {
			found = append(found, syntax.Pos(end))
		}
	}
	return found
}

const longestSubscript = 80

// endsText reports whether a text ends in one of the names.
func (s *nameSet) endsText(text string) bool {
	n := len(text)
	if n < 2 || s.ends[text[n-1]][text[n-2]/64]&(1<<(text[n-2]%64)) == 0 {
		return false
	}
	n = nameStart(text)
	return s.all[text[n:]] && !strings.HasSuffix(text[:n], "class ")
}

func isNameByte(b byte) bool {
	return b == '_' || b >= 0x80 || '0' <= b && b <= '9' || 'a' <= b|0x20 && b|0x20 <= 'z'
}

// nameStart returns where the name that ends a text starts.
func nameStart(text string) int {
	n := len(text)
	for n > 0 && isNameByte(text[n-1]) {
		n--
	}
	return n
}
