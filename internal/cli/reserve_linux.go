package cli

import (
	"math/bits"
	"runtime"
	"syscall"
)

// reserve prepares a stretch of heap, of at most a third of the machine's memory, and returns its size. It asks
// for 2 MB pages, as faulting in 4 kB ones takes a third of the time on a large tree. What is never used costs nothing.
func reserve(size int64) int64 {
	var machine syscall.Sysinfo_t
	_ = syscall.Sysinfo(&machine) // it fails only for a bad pointer
	if size = min(size, int64(machine.Totalram)/3*int64(machine.Unit), 1<<(bits.UintSize-2)); size > 0 {
		_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // a kernel without them refuses, and no harm is done
		runtime.GC()                                                   // frees the stretch for the allocator to reuse
	}
	return size
}
