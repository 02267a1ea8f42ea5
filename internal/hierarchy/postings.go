package hierarchy

import (
	"math/bits"
	"slices"
)

// postings finds the files that have a mark of one topic. They are numbered as they are added. A large project has
// a million marks, for which a map of slices would take five times the room.
type postings struct {
	files   int32
	buckets []int32 // the latest entry of each, from 1
	entries []posting
}

type posting struct {
	mark           Mark
	file, previous int32
}

// grow makes room for more marks.
func (x *postings) grow(marks int) {
	x.entries = slices.Grow(x.entries, marks)
	if size := len(x.entries) + marks; size >= 2*len(x.buckets) {
		x.buckets = make([]int32, 1<<bits.Len(uint(size/2)))
		for i := range x.entries {
			x.link(i)
		}
	}
}

func (x *postings) bucket(mark Mark) *int32 { return &x.buckets[int(mark>>32)&(len(x.buckets)-1)] }

func (x *postings) link(i int) {
	bucket := x.bucket(x.entries[i].mark)
	x.entries[i].previous, *bucket = *bucket, int32(i+1)
}

// add enters some more files, given the marks of each.
func (x *postings) add(files [][]Mark) {
	total := 0
	for _, marks := range files {
		total += len(marks)
	}
	x.grow(total)
	for _, marks := range files {
		for _, mark := range marks {
			x.entries = append(x.entries, posting{mark: mark, file: x.files})
			x.link(len(x.entries) - 1)
		}
		x.files++
	}
}

// each visits a file once for each time that it has a mark.
func (x *postings) each(mark Mark, visit func(file int)) {
	if len(x.entries) == 0 {
		return
	}
	for i := *x.bucket(mark); i > 0; i = x.entries[i-1].previous {
		if entry := x.entries[i-1]; entry.mark == mark {
			visit(int(entry.file))
		}
	}
}
