package syntax

import (
	"slices"
	"strings"
)

// MayHold reports whether a node's text has one of the words anywhere, if only in a comment. It is for sparing work:
// false proves that no name within the node is one of them, and true proves nothing.
func (f *File) MayHold(n Node, words ...string) bool {
	if n == Node(f) {
		return slices.ContainsFunc(words, f.holds)
	}
	text := f.Source(n)
	return slices.ContainsFunc(words, func(word string) bool { return Index(text, word) >= 0 })
}

// holds remembers the searches of the whole text, which each analysis would repeat.
func (f *File) holds(word string) bool {
	found, searched := f.held.Load(word)
	if !searched {
		found = Index(f.Text, word) >= 0
		f.held.Store(strings.Clone(word), found)
	}
	return found.(bool)
}

// Index is strings.Index, but skips ahead to the word's rarest byte. In source code that is several times faster
// than to its first, which is often a common letter.
func Index(text, word string) int {
	if len(text) < 64 || word == "" {
		return strings.Index(text, word)
	}
	at := 0
	for i := range len(word) {
		if commonness[word[i]] < commonness[word[at]] {
			at = i
		}
	}
	for from := at; from < len(text); from++ {
		i := strings.IndexByte(text[from:], word[at])
		if i < 0 {
			return -1
		}
		if from += i; strings.HasPrefix(text[from-at:], word) {
			return from - at
		}
	}
	return -1
}

// commonness ranks the bytes of Python's names. The rest are rarer than all of these.
var commonness = [256]uint8{
	'e': 24, 't': 23, 's': 22, 'a': 21, 'r': 20, 'i': 19, 'n': 18, 'o': 17, 'l': 16, '_': 15, 'c': 14, 'd': 13,
	'p': 12, 'f': 11, 'm': 10, 'u': 9, 'h': 8, 'g': 7, 'b': 6, 'y': 5, 'v': 4, 'x': 3, 'w': 2, 'k': 1,
}

// Search is Inspect for nodes that hold one of the words. It passes over the statements that can't, and so leaves them unparsed.
func (f *File) Search(within Node, words []string, visit func(Node) bool) {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return !f.MayHold(within, word) })
	if len(words) == 0 {
		return
	}
	Inspect(within, func(n Node) bool {
		if _, isStmt := n.(Stmt); isStmt && n != within && !f.MayHold(n, words...) {
			return false
		}
		return visit(n)
	})
}

// Find returns the first node that passes a test, or nil. Only a node that holds one of the words may pass it.
func (f *File) Find(within Node, words []string, test func(Node) bool) (found Node) {
	f.Search(within, words, func(n Node) bool {
		if found == nil && test(n) {
			found = n
		}
		return found == nil
	})
	return found
}

// AsCall returns e if it is a call, and else nil. It leaves a skimmed display or subscript unparsed.
func (f *File) AsCall(e Expr) *Call {
	if lazy, ok := e.(*Lazy); ok && f.Text[lazy.End-1] != ')' {
		return nil
	}
	call, _ := Force(e).(*Call)
	return call
}

// MayCallWithSeveral is MayHold for a call of the name with several arguments.
func (f *File) MayCallWithSeveral(n Node, name string) bool {
	text := f.Source(n)
	for from := 0; ; {
		i := Index(text[from:], name)
		if i < 0 {
			return false
		}
		i += from
		if from = i + len(name); !wordAt(text, i, name) {
			continue
		}
		next := strings.TrimLeft(text[from:], " \t\f\r\n\\)")
		args, isCall := strings.CutPrefix(next, "(")
		end := strings.IndexAny(args, `),(#'"`) // brackets, comments and strings may hide the end of the call
		if strings.HasPrefix(next, "#") || isCall && end >= 0 && args[end] != ')' {
			return true
		}
	}
}

// Refers reports whether a node has the word as a name, an attribute, a keyword or a whole string.
func (f *File) Refers(n Node, word string) bool {
	return f.Find(n, []string{word}, func(n Node) bool {
		switch n := n.(type) {
		case *Name, *Attribute:
			return LastName(n.(Expr)) == word
		case *Call:
			return slices.ContainsFunc(n.Args, func(arg Arg) bool { return arg.Keyword == word })
		}
		return isString(n, word)
	}) != nil
}

// HasString reports whether a node has a string literal with this value.
func (f *File) HasString(n Node, value string) bool {
	return f.Find(n, []string{value}, func(n Node) bool { return isString(n, value) }) != nil
}

func isString(n Node, value string) bool {
	s, ok := n.(*String)
	return ok && s.Value() == value
}

// Head returns the dotted name that stands before the one pair of brackets in a skimmed expression; it may be empty.
func (l *Lazy) Head() string {
	text := l.file.Source(l)
	return text[:max(0, strings.IndexAny(text, "([{"))]
}
