/* A stream of bits, least significant first.
 *
 * One function both writes and reads each format, so the two cannot drift apart: every call takes
 * the value to write, which a reader ignores, and returns the value written or read. */
#ifndef NET_PROTOCOL_BITS_H
#define NET_PROTOCOL_BITS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* A zeroed coder only measures. Failure is sticky, and a failed reader gives zeros. */
typedef struct bit_coder {
    uint8_t *out;
    const uint8_t *in;
    size_t capacity; /* Bits. */
    size_t at;
    bool failed;
} bit_coder;

bit_coder bits_writer(uint8_t *data, size_t capacity);
bit_coder bits_reader(const uint8_t *data, size_t size);

static inline bool bits_reading(const bit_coder *coder) {
    return coder->in != NULL;
}

/* Fails the coder unless `condition` holds, and returns whether it is still sound. */
static inline bool bits_require(bit_coder *coder, bool condition) {
    coder->failed = coder->failed || !condition;
    return !coder->failed;
}

/* Pads to a whole byte, which must be a reader's last. Gives the size in bytes, or 0 on failure. */
size_t bits_finish(bit_coder *coder);

/* How many bits `value` has without its leading zeros. */
unsigned bits_width(uint32_t value);

uint32_t bits_fixed(bit_coder *coder, uint32_t value, unsigned width); /* The low 0 to 32 bits. */
bool bits_flag(bit_coder *coder, bool value);

/* One of `count` values that are equally likely, in truncated binary. */
uint32_t bits_below(bit_coder *coder, uint32_t value, uint32_t count);

/* Exponential Golomb: the first 2^order values take order + 1 bits. Magnitudes are under 2^29. */
uint32_t bits_small(bit_coder *coder, uint32_t value, unsigned order);
int32_t bits_signed(bit_coder *coder, int32_t value, unsigned order);

/* The number nearest to `near` that ends in the `width` (under 64) bits of `low`. */
uint64_t bits_widen(uint64_t low, unsigned width, uint64_t near);

#endif
