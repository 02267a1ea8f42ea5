package catalog

import "sync"

// heapFloor returns a block that is never touched, and so takes no memory. Go collects garbage whenever the heap has
// doubled, from 4 MB on, and counts the block as heap: so a job on many files has far fewer collections.
// Making it causes one, which a question about a single class is quicker without.
var heapFloor = sync.OnceValue(func() []byte { return make([]byte, 40<<20) })
