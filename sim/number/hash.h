/* XXH3-64 over state, in the same byte order on every machine. */
#ifndef SIM_NUMBER_HASH_H
#define SIM_NUMBER_HASH_H

#include <stddef.h>
#include <stdint.h>

typedef uint64_t hash_function(const void *data, size_t size);

/* The portable hash_function. A hull kernel may offer a faster one with the same results. */
uint64_t hash_bytes(const void *data, size_t size);

/* Each word counts as four little-endian bytes. */
uint64_t hash_words(hash_function *hash, const int32_t *words, size_t count);

/* The same for `runs` of `length` words each, which start `stride` words apart. */
uint64_t hash_strided_words(const int32_t *words, size_t runs, size_t length, size_t stride);

/* The hash of two hashes, each as eight little-endian bytes. */
uint64_t hash_pair(uint64_t first, uint64_t second);

#endif
