/* SplitMix64, for bots, simulated links and tests. The step itself draws no random numbers. */
#ifndef SIM_NUMBER_RANDOM_H
#define SIM_NUMBER_RANDOM_H

#include <stdint.h>

/* Any value is a seed. */
typedef struct random_stream {
    uint64_t state;
} random_stream;

static inline uint64_t random_next(random_stream *stream) {
    stream->state += UINT64_C(0x9e3779b97f4a7c15);
    uint64_t bits = stream->state;
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* From 0 to `count` - 1. */
static inline uint32_t random_below(random_stream *stream, uint32_t count) {
    return (uint32_t)((random_next(stream) >> 32) * count >> 32);
}

#endif
