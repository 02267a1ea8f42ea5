package hierarchy

import (
	"math/bits"
	"sync"

	"github.com/mro/mro/internal/syntax"
)

// vocabulary is a Bloom filter of the words of a file. With it, a search for some names reads only the files that
// may have one. It is filled by the first search, as most runs have none.
type vocabulary struct {
	once sync.Once
	bits []uint64 // a power of two of them
}

// bytesPerSlot gives a file of usual code about 20 bits for each distinct word.
const bytesPerSlot = 256

func (v *vocabulary) fill(text string) {
	v.bits = make([]uint64, 1<<bits.Len(uint(len(text)/bytesPerSlot+2)))
	for i := 0; i < len(text); i++ {
		if syntax.IsWordByte(text[i]) {
			hash, length := hashWord(text[i:])
			slot, mask := v.locate(hash)
			*slot, i = *slot|mask, i+length
		}
	}
}

// mayHave is false if the file has no word with this hash.
func (v *vocabulary) mayHave(hash uint64) bool {
	slot, mask := v.locate(hash)
	return *slot&mask == mask
}

// locate returns a word's bits. They share a slot, so that each word costs one access to memory.
func (v *vocabulary) locate(hash uint64) (slot *uint64, mask uint64) {
	return &v.bits[int(hash>>16)&(len(v.bits)-1)], 1<<(hash>>58) | 1<<(hash>>52&63) | 1<<(hash>>46&63)
}

// hashWord hashes the word that a text starts with. It does so while it looks for the end, which maphash can't.
func hashWord(text string) (hash uint64, length int) {
	for ; length < len(text) && syntax.IsWordByte(text[length]); length++ {
		hash = hash*31 + uint64(text[length])
	}
	return (hash ^ hash>>29) * goldenRatio, length
}
