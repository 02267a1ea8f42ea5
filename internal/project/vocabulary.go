package project

import (
	"math/bits"
	"unicode/utf8"

	"github.com/mro/mro/internal/source"
	"github.com/mro/mro/internal/syntax"
)

// Vocabulary is a Bloom filter of the words of a file. With it, a search of many files for a name needs to parse,
// or to read again, only those that may have it.
type Vocabulary struct {
	bits []uint64 // a power of two of them
}

// Word is a name, ready to be looked for in vocabularies and texts.
type Word struct {
	Name    string
	hash    uint64
	isASCII bool // any other can be spelled in several ways, and encoded in several more
}

// WordOf prepares a name.
func WordOf(name string) Word {
	hash, _ := hashWord(name)
	return Word{name, hash, utf8.RuneCountInString(name) == len(name)}
}

// MayStandIn is false if a text surely lacks the word, or has it only before text that fails a test.
func (w Word) MayStandIn(text string, test func(after string) bool) bool {
	if !w.isASCII {
		return true
	}
	for at := range syntax.Words(text, w.Name) {
		if test(text[at+len(w.Name):]) {
			return true
		}
	}
	return false
}

// Vocabulary returns that of a file, which is read for it only once.
func (p *Project) Vocabulary(path string) Vocabulary {
	t := p.treeEntry(path)
	t.wordsOnce.Do(func() { t.words = VocabularyOf(p.bytesOf(path)) })
	return t.words
}

// Text returns a file's Python source, for a search of its words; it is empty if the file can't be read.
// A plain file is not parsed for that, nor decoded.
func (p *Project) Text(path string) string { return string(p.bytesOf(path)) }

func (p *Project) bytesOf(path string) []byte {
	if !source.KindOf(path).Converted() {
		content, _ := p.Files.ReadFile(path)
		return content
	}
	if file, err := p.Transient().Parse(path); err == nil {
		return []byte(file.Text)
	}
	return nil
}

// bytesPerSlot gives a file of usual code about 20 bits for each distinct word.
const bytesPerSlot = 256

// VocabularyOf returns that of a text.
func VocabularyOf[T string | []byte](text T) Vocabulary {
	v := Vocabulary{make([]uint64, 1<<bits.Len(uint(len(text)/bytesPerSlot+2)))}
	for i := 0; i < len(text); i++ {
		if syntax.IsWordByte(text[i]) {
			hash, length := hashWord(text[i:])
			slot, mask := v.locate(hash)
			*slot, i = *slot|mask, i+length
		}
	}
	return v
}

// MayHave is false if the file surely lacks a word.
func (v Vocabulary) MayHave(w Word) bool {
	slot, mask := v.locate(w.hash)
	return *slot&mask == mask || !w.isASCII
}

// locate returns a word's bits. They share a slot, so that each word costs one access to memory.
func (v Vocabulary) locate(hash uint64) (slot *uint64, mask uint64) {
	return &v.bits[int(hash>>16)&(len(v.bits)-1)], 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63)
}

// hashWord hashes the word that a text starts with. It does so while it looks for the end, which maphash can't.
func hashWord[T string | []byte](text T) (hash uint64, length int) {
	for ; length < len(text) && syntax.IsWordByte(text[length]); length++ {
		hash = hash*31 + uint64(text[length])
	}
	const goldenRatio = 0x9E3779B97F4A7C15 // spreads the bits
	return (hash ^ hash>>29) * goldenRatio, length
}
