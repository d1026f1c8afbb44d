/* Counts calls to the real allocator, the C library's own among them. */
#ifndef TESTS_SIM_SUPPORT_ALLOCATIONS_H
#define TESTS_SIM_SUPPORT_ALLOCATIONS_H

#include <stdint.h>

/* This thread's so far; take the difference of two. It never grows with a C library other than
 * glibc, unless the build has AddressSanitizer. */
uint64_t allocations_so_far(void);

#endif
