#include "net/protocol/bits.h"

#include "sim/number/assert.h"

enum {
    SMALL_MAX_WIDTH = 30
};

bit_coder bits_writer(uint8_t *data, size_t capacity) {
    return (bit_coder){.out = data, .capacity = capacity * 8};
}

bit_coder bits_reader(const uint8_t *data, size_t size) {
    return (bit_coder){.in = data, .capacity = size * 8};
}

size_t bits_finish(bit_coder *coder) {
    const uint32_t padding = bits_fixed(coder, 0, (unsigned)((8 - coder->at % 8) % 8));
    const bool whole = !bits_reading(coder) || coder->at == coder->capacity;
    return bits_require(coder, padding == 0 && whole) ? coder->at / 8 : 0;
}

unsigned bits_width(uint32_t value) {
    return value == 0 ? 0 : 32 - (unsigned)__builtin_clz(value);
}

static uint64_t low_bits(uint64_t value, unsigned width) {
    return value & ((UINT64_C(1) << width) - 1);
}

static uint32_t load(const uint8_t *data, size_t at, unsigned width) {
    uint64_t window = 0;
    for (size_t byte = (at + width + 7) / 8; byte > at / 8; byte--) {
        window = window << 8 | data[byte - 1];
    }
    return (uint32_t)low_bits(window >> at % 8, width);
}

static void store(uint8_t *data, size_t at, unsigned width, uint32_t value) {
    uint64_t window = (uint64_t)value << at % 8 | (at % 8 != 0 ? data[at / 8] : 0);
    for (size_t byte = at / 8; byte * 8 < at + width; byte++, window >>= 8) {
        data[byte] = (uint8_t)window;
    }
}

uint32_t bits_fixed(bit_coder *coder, uint32_t value, unsigned width) {
    ASSERT(width <= 32);
    const size_t at = coder->at;
    coder->at += width;
    value = (uint32_t)low_bits(value, width);
    if (bits_reading(coder)) {
        return bits_require(coder, coder->at <= coder->capacity) ? load(coder->in, at, width) : 0;
    }
    if (coder->out != NULL && bits_require(coder, coder->at <= coder->capacity)) {
        store(coder->out, at, width, value);
    }
    return value;
}

bool bits_flag(bit_coder *coder, bool value) {
    return bits_fixed(coder, value, 1) != 0;
}

uint32_t bits_below(bit_coder *coder, uint32_t value, uint32_t count) {
    if (!bits_require(coder, count > 0)) {
        return 0;
    }
    ASSERT(bits_reading(coder) || value < count);
    const unsigned width = bits_width(count) - 1;
    const uint32_t short_codes = (2U << width) - count;
    const uint32_t shifted = value + short_codes;
    const uint32_t head = bits_fixed(coder, value < short_codes ? value : shifted / 2, width);
    return head < short_codes ? head : 2 * head + bits_fixed(coder, shifted, 1) - short_codes;
}

uint32_t bits_small(bit_coder *coder, uint32_t value, unsigned order) {
    ASSERT(order <= SMALL_MAX_WIDTH);
    const uint32_t shifted = value + (1U << order);
    unsigned width = order;
    while (bits_flag(coder, shifted >> (width + 1) != 0)) {
        if (!bits_require(coder, ++width <= SMALL_MAX_WIDTH)) {
            return 0;
        }
    }
    return (1U << width | bits_fixed(coder, shifted, width)) - (1U << order);
}

int32_t bits_signed(bit_coder *coder, int32_t value, unsigned order) {
    const uint32_t zigzag = value < 0 ? 2 * ~(uint32_t)value + 1 : 2 * (uint32_t)value;
    const uint32_t coded = bits_small(coder, zigzag, order);
    return coded % 2 != 0 ? -(int32_t)(coded / 2) - 1 : (int32_t)(coded / 2);
}

uint64_t bits_widen(uint64_t low, unsigned width, uint64_t near) {
    ASSERT(width > 0 && width < 64);
    const uint64_t half = UINT64_C(1) << (width - 1);
    return near + low_bits(low - near + half, width) - half;
}
