package main

// Most runs last a few milliseconds, of which Go's runtime spends a tenth on page faults and on waking
// its monitor thread. Both start before main, so they are tuned from C. Each call is only advice to the kernel.

/*
#cgo LDFLAGS: -Wl,--wrap=mmap
#include <sys/mman.h>
#include <sys/prctl.h>

void *__real_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset);

// The linker sends the runtime's calls of mmap here. The heap then gets huge pages, as it does
// unasked on many systems: one fault in place of 512.
void *__wrap_mmap(void *address, size_t size, int protection, int flags, int file, off_t offset) {
	const size_t heap_step = 4 << 20;
	void *mapped = __real_mmap(address, size, protection, flags, file, offset);
	int grows_heap = (flags & MAP_FIXED) && (protection & PROT_WRITE) && size >= heap_step;
	if (grows_heap && mapped != MAP_FAILED) madvise(mapped, size, MADV_HUGEPAGE);
	return mapped;
}

// The monitor asks to sleep for 20 microseconds at a time. Threads inherit this leave to wake later.
__attribute__((constructor)) static void relax_timers(void) {
	const unsigned long nanoseconds = 1500 * 1000;
	prctl(PR_SET_TIMERSLACK, nanoseconds, 0UL, 0UL, 0UL);
}
*/
import "C"
