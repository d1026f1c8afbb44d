/* Lengths that plane_round has made, as bytes. */
#ifndef SERVER_HELM_SAVED_LENGTHS_H
#define SERVER_HELM_SAVED_LENGTHS_H

#include "server/route/plane.h"
#include "sim/number/fixed.h"
#include "sim/schema/bytes.h"

static inline void length_save(double metres, byte_writer *writer) {
    ASSERT(metres == plane_round(metres));
    bytes_put_signed(writer, (int64_t)(metres * PLANE_STEPS));
}

static inline double length_read(byte_reader *reader) {
    return (double)fixed_limit(bytes_get_signed(reader), INT32_MAX) / PLANE_STEPS;
}

static inline void vec2_save(vec2 point, byte_writer *writer) {
    length_save(point.x, writer);
    length_save(point.z, writer);
}

static inline vec2 vec2_read(byte_reader *reader) {
    const double x = length_read(reader);
    return (vec2){x, length_read(reader)};
}

#endif
