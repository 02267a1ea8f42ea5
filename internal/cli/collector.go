package cli

// heapFloor is never touched, so it takes no memory. Go collects garbage whenever the heap has doubled, from 4 MB on,
// and counts this as heap: so a small job ends before the first collection, and a large one has fewer.
var heapFloor []byte

func raiseHeapFloor() { heapFloor = make([]byte, 40<<20) }
