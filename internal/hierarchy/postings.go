package hierarchy

import "slices"

// postings finds the files that have a mark of one topic. They are numbered as they are added. A large project has
// a million marks, so it copies none: it keeps a Bloom filter for each block of files, and searches those that pass.
type postings struct {
	files  int
	blocks []*block
}

// A block is full once it has so many marks. Its filter then has 16 bits for each.
const blockMarks = 1024

type block struct {
	filter [blockMarks / 4]uint64
	files  []markedFile
	marks  int
}

type markedFile struct {
	number int
	marks  []Mark
}

// locate returns a mark's bits. They share a slot, so that each test costs one access to memory.
func (b *block) locate(mark Mark) (slot *uint64, mask uint64) {
	return &b.filter[mark>>32%Mark(len(b.filter))], 1<<(mark>>58) | 1<<(mark>>52&63) | 1<<(mark>>46&63)
}

// add enters one more file, given its marks in order.
func (x *postings) add(marks []Mark) {
	if x.files++; len(marks) == 0 {
		return
	}
	if len(x.blocks) == 0 || x.blocks[len(x.blocks)-1].marks >= blockMarks {
		x.blocks = append(x.blocks, new(block))
	}
	b := x.blocks[len(x.blocks)-1]
	b.files, b.marks = append(b.files, markedFile{x.files - 1, marks}), b.marks+len(marks)
	for _, mark := range marks {
		slot, mask := b.locate(mark)
		*slot |= mask
	}
}

// each visits the files that have a mark, with the number of times that they do.
func (x *postings) each(mark Mark, visit func(file, times int)) {
	for _, b := range x.blocks {
		if slot, mask := b.locate(mark); *slot&mask != mask {
			continue
		}
		for _, file := range b.files {
			if first, found := slices.BinarySearch(file.marks, mark); found {
				end := first + 1
				for end < len(file.marks) && file.marks[end] == mark {
					end++
				}
				visit(file.number, end-first)
			}
		}
	}
}
