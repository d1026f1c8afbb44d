/* The C library's heap. */
#ifndef PLATFORM_MEMORY_H
#define PLATFORM_MEMORY_H

#include <stdlib.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

/* glibc would keep the pages of what has been freed for good. */
static inline void memory_give_back(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

#endif
