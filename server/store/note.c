#include "server/store/note.h"

#include <string.h>
#include <xxhash.h>

enum {
    NOTE_FORMAT = 1,
    STAMP_SIZE = 8,
    /* The stamps come last, since a recording keeps only what follows the first change. */
    TRAILER_SIZE = 1 + 3 * STAMP_SIZE,
    MAX_VARINT_SIZE = 10,
};

uint64_t note_stamp_after(uint64_t stamp, const key_write *write) {
    const uint64_t keyed =
        XXH3_64bits_withSeed(write->key, strlen(write->key), stamp + write->space);
    /* SQLite's integers are signed. */
    return XXH3_64bits_withSeed(write->value.data, write->value.size, keyed) >> 1;
}

bool note_follows(const store_note *note, uint64_t stamp) {
    return stamp == note->stamps.base || stamp == note->stamps.sealed || stamp == note->stamps.now;
}

/* ---- Writing ---- */

bool note_begin(byte_writer *bytes) {
    return twr_buffer_put(bytes, &(uint8_t){NOTE_FORMAT}, 1);
}

bool note_add(byte_writer *bytes, const key_write *write) {
    const size_t key_size = strlen(write->key) + 1;
    if (!twr_buffer_reserve(bytes, 1 + key_size + MAX_VARINT_SIZE)) {
        return false;
    }
    bytes_put_le(bytes, write->space, 1);
    bytes_put(bytes, write->key, key_size);
    bytes_put_varint(bytes, write->value.size);
    return twr_buffer_put(bytes, write->value.data, write->value.size);
}

bool note_end(byte_writer *bytes, bool is_whole, note_stamps stamps) {
    if (!twr_buffer_reserve(bytes, TRAILER_SIZE)) {
        return false;
    }
    bytes_put_le(bytes, is_whole, 1);
    bytes_put_le(bytes, stamps.base, STAMP_SIZE);
    bytes_put_le(bytes, stamps.sealed, STAMP_SIZE);
    bytes_put_le(bytes, stamps.now, STAMP_SIZE);
    return true;
}

/* ---- Reading ---- */

bool note_next_write(byte_reader *writes, key_write *write) {
    if (writes->failed || bytes_left(writes) == 0) {
        return false;
    }
    const uint64_t space = bytes_get_le(writes, 1);
    const size_t key_size = strnlen((const char *)writes->data + writes->at, bytes_left(writes));
    write->space = (store_space)space;
    write->key = (const char *)bytes_get(writes, key_size + 1);
    write->value = (byte_reader){.size = (size_t)bytes_get_up_to(writes, bytes_left(writes))};
    write->value.data = write->value.size > 0 ? bytes_get(writes, write->value.size) : NULL;
    writes->failed |= space >= STORE_SPACE_COUNT || key_size == 0 || key_size >= STORE_KEY_CAPACITY;
    return !writes->failed;
}

bool note_decode(store_note *note, const byte_writer *bytes, sim_problem *problem) {
    *note = (store_note){0};
    if (bytes->size == 0) {
        return true;
    }
    if (bytes->data[0] > NOTE_FORMAT) {
        return problem_set(problem, "", "its store was saved by a newer Truewake");
    }
    bool is_sound = bytes->data[0] == NOTE_FORMAT && bytes->size > TRAILER_SIZE;
    if (is_sound) {
        const size_t end = bytes->size - TRAILER_SIZE;
        byte_reader trailer = {.data = bytes->data + end, .size = TRAILER_SIZE};
        note->writes = (byte_reader){.data = bytes->data + 1, .size = end - 1};
        note->is_whole = bytes_get_up_to(&trailer, 1) != 0;
        note->stamps.base = bytes_get_le(&trailer, STAMP_SIZE);
        note->stamps.sealed = bytes_get_le(&trailer, STAMP_SIZE);
        note->stamps.now = bytes_get_le(&trailer, STAMP_SIZE);
        byte_reader writes = note->writes;
        while (note_next_write(&writes, &(key_write){0})) {
        }
        is_sound = !trailer.failed && !writes.failed;
    }
    return is_sound || problem_set(problem, "", "what it holds of the store is malformed");
}
