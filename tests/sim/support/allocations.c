#include "tests/sim/support/allocations.h"

#include <stdlib.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define UNDER_SANITIZER
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define UNDER_SANITIZER
#endif

#define EXPORTED __attribute__((visibility("default")))

static _Thread_local volatile uint64_t allocations;

uint64_t allocations_so_far(void) {
    return allocations;
}

/* NOLINTBEGIN(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
#if defined(UNDER_SANITIZER)

/* The sanitizer is the allocator, and calls this if a program has it. */
EXPORTED void __sanitizer_malloc_hook(const volatile void *block, size_t size);

void __sanitizer_malloc_hook(const volatile void *block, size_t size) {
    (void)block;
    (void)size;
    allocations++;
}

#elif defined(__GLIBC__)

/* These stand in front of glibc's for the whole program, and pass each call on. */
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

EXPORTED void *malloc(size_t size) {
    allocations++;
    return __libc_malloc(size);
}

EXPORTED void *calloc(size_t count, size_t size) {
    allocations++;
    return __libc_calloc(count, size);
}

EXPORTED void *realloc(void *block, size_t size) {
    allocations++;
    return __libc_realloc(block, size);
}

EXPORTED void *aligned_alloc(size_t alignment, size_t size) {
    allocations++;
    return __libc_memalign(alignment, size);
}

#endif
/* NOLINTEND(bugprone-reserved-identifier, readability-inconsistent-declaration-parameter-name) */
