// Package mallocinfo reads the size of C's heap, for the benchmark that looks for leaks.
package mallocinfo

/*
#include <stdlib.h>
#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#include <malloc.h>
static size_t in_use(void) {
	struct mallinfo2 info = mallinfo2();
	return info.uordblks + info.hblkhd;
}
#else
static size_t in_use(void) { return 0; }
#endif
*/
import "C"

// InUse is the number of bytes that malloc has handed out, or 0 without a recent glibc.
func InUse() int { return int(C.in_use()) }
