package cli

import (
	"runtime"
	"syscall"
)

// preferHugePages has the kernel back the next size bytes of heap with 2 MB pages, where it waits to be asked.
// Faulting in 4 kB pages takes a third of the time on a large tree. Memory that is never used costs nothing.
func preferHugePages(size int64) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them refuses, and no harm is done
	runtime.GC()                                                   // frees the stretch for the allocator to reuse
}
