package syntax

import (
	"math/bits"
	"unicode/utf8"
)

// Most of the time of a skim would go to mispredicted branches, one for each stop. So its innermost loop runs on
// from line to line, and stops only at a pattern that needs a closer look. It searches for all of them at once,
// by the bitap algorithm: each bit of a word tells that the text so far ends in the start of some pattern.

// A margin is a number of spaces. A skim runs on into the next line only if that starts with so many.
const (
	maxMargin = 20
	noMargin  = maxMargin + 1 // it stops at each line end
)

// The bits of the patterns. After these come those of the words, one for each letter.
const (
	lineEndBit = 1               // bit n, up to maxMargin, is a line's first token after n-1 spaces
	oddByteBit = 2 << maxMargin  // starts a string or a comment, or is rare
	blankBit   = oddByteBit << 1 // a tab, a form feed or a backslash, which may be part of an indentation
	wordBits   = ^uint64(2*blankBit - 1)
)

// patternSet holds the tables of the search.
type patternSet struct {
	starts    uint64      // the first bit of each pattern
	continues [256]uint64 // the bits from which a byte leads on to the next
	completes [256]uint64 // those at which it ends a pattern
	brackets  [256]int    // what it adds to the count of open brackets
	lengths   [64]uint8   // of the word that ends at a bit
}

var stops = func() (p patternSet) {
	p.starts = lineEndBit | oddByteBit | blankBit
	for c := range p.completes {
		if p.completes[c] = oddByteBit - 2; c >= utf8.RuneSelf {
			p.completes[c] |= oddByteBit
		}
	}
	p.continues['\n'], p.completes['\n'] = lineEndBit, lineEndBit
	p.continues[' '], p.completes[' '] = oddByteBit/2-2, 0
	for _, c := range "\"'#\\\r`$?;" {
		p.completes[c] |= oddByteBit
	}
	for _, c := range "\t\f\\" {
		p.completes[c] |= blankBit
	}
	for i, c := range "([{" {
		p.brackets[c], p.brackets[")]}"[i]] = 1, -1
	}
	bit := bits.TrailingZeros64(wordBits)
	for _, word := range []string{"super", "global", "class", "def", "print", "exec", "<<<", "===", ">>>"} {
		p.starts |= 1 << bit
		last := len(word) - 1
		for i, c := range word[:last] {
			p.continues[c] |= 1 << (bit + i)
		}
		p.completes[word[last]] |= 1 << (bit + last)
		p.lengths[bit+last] = uint8(len(word))
		bit += len(word)
	}
	return p
}()

// find counts brackets up to the last byte of a wanted pattern, or past the bracket that takes the count out of range.
// Inlined, its loop would run out of registers.
//
//go:noinline
func (p *patternSet) find(text string, i, open int, wanted uint64) (end, stillOpen int, found uint64) {
	starts, matched := p.starts, p.starts
	for ; uint(i) < uint(len(text)); i++ {
		c := text[i]
		if matched&p.completes[c]&wanted != 0 {
			return i, open, matched & p.completes[c] & wanted
		}
		matched &= p.continues[c]
		matched = 2*matched + starts
		if open += p.brackets[c]; uint(open) > MaxBrackets {
			return i + 1, open, 0
		}
	}
	return i, open, 0
}

// plain steps to an odd byte, to the line end before a line that needs a closer look, or past the bracket
// that takes the count out of range.
func (s *skimmer) plain(from, open, margin int) (end, stillOpen int) {
	wanted := oddByteBit | blankBit | wordBits
	if margin > maxMargin {
		wanted |= lineEndBit
	} else {
		wanted |= 2<<margin - 2
	}
	for i := from; ; i++ {
		var found uint64
		if i, open, found = stops.find(s.text, i, open, wanted); found == 0 || found == oddByteBit {
			return i, open
		}
		bit := bits.TrailingZeros64(found)
		if bit <= maxMargin {
			return i - bit, open
		}
		before := i - max(1, int(stops.lengths[bit]))
		for before > from && s.text[before] == ' ' {
			before--
		}
		if before >= from && s.text[before] == '\n' {
			return before, open
		}
		if found&oddByteBit != 0 {
			return i, open
		}
		s.noteWord(i)
	}
}
