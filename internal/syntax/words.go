package syntax

import (
	"iter"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/text/unicode/norm"
)

// wordIndex lists where each word of a file stands. It is made once searching has cost about as much as making it does,
// so that a file with thousands of classes or methods isn't searched in full for each.
type wordIndex struct {
	searched atomic.Int64 // bytes
	once     sync.Once
	places   map[string][]Pos
}

// searchesPerIndex is about how many searches of a text take as long as indexing it.
const searchesPerIndex = 40

// Places yields where a name stands as a whole word within a node, if only in a comment or a string.
// Like MayHold, it is for sparing work.
func (f *File) Places(n Node, name string) iter.Seq[Pos] {
	return func(yield func(Pos) bool) {
		span := n.Range()
		if f.words.searched.Add(int64(span.End-span.Start)) < searchesPerIndex*int64(len(f.Text)) {
			for at := range Words(f.Source(span), name) {
				if !yield(span.Start + Pos(at)) {
					return
				}
			}
			return
		}
		f.words.once.Do(f.indexWords)
		places := f.words.places[name]
		for i, _ := slices.BinarySearch(places, span.Start); i < len(places) && places[i] < span.End; i++ {
			if !yield(places[i]) {
				return
			}
		}
	}
}

// HasWord reports whether Places yields any, or the node has another spelling that Python takes for the name.
func (f *File) HasWord(n Node, name string) bool {
	for range f.Places(n, name) {
		return true
	}
	return slices.ContainsFunc(Derived(f, findRespellings)[name], n.Range().Contains)
}

// respellings lists where each name stands in a form that isn't its normal one.
type respellings map[string][]Pos

func findRespellings(f *File) respellings {
	if norm.NFKC.IsNormalString(f.Text) {
		return nil
	}
	found := respellings{}
	f.eachWord(func(word string, at Pos) {
		if name := Normalize(word); name != word {
			found[name] = append(found[name], at)
		}
	})
	return found
}

func (f *File) indexWords() {
	f.words.places = map[string][]Pos{}
	f.eachWord(func(word string, at Pos) { f.words.places[word] = append(f.words.places[word], at) })
}

func (f *File) eachWord(visit func(word string, at Pos)) {
	for start, end := 0, 0; start < len(f.Text); start = end + 1 {
		for end = start; end < len(f.Text) && IsWordByte(f.Text[end]); {
			end++
		}
		if end > start {
			visit(f.Text[start:end], Pos(start))
		}
	}
}

// Words yields the places where a name stands in some text as a whole word.
func Words(text, name string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; name != ""; {
			i := Index(text[from:], name)
			if i < 0 {
				return
			}
			at := from + i
			from = at + len(name)
			if !IsWordByte(byteAt(text, at-1)) && !IsWordByte(byteAt(text, from)) && !yield(at) {
				return
			}
		}
	}
}
