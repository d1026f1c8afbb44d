#include "net/record/notes.h"

#include "sim/number/assert.h"

void twr_state_copy(const void *subject, byte_writer *writer) {
    const byte_writer *state = subject;
    if (state->size > 0) {
        bytes_put(writer, state->data, state->size);
    }
}

void twr_splice_encode(const void *subject, byte_writer *writer) {
    const byte_writer *before = ((const twr_splice *)subject)->before;
    const byte_writer *after = ((const twr_splice *)subject)->after;
    const size_t shorter = before->size < after->size ? before->size : after->size;
    size_t head = 0, tail = 0;
    while (head < shorter && before->data[head] == after->data[head]) {
        head++;
    }
    while (head + tail < shorter &&
           before->data[before->size - 1 - tail] == after->data[after->size - 1 - tail]) {
        tail++;
    }
    ASSERT(head + tail <= shorter);
    bytes_put_varint(writer, head);
    bytes_put_varint(writer, tail);
    if (head + tail < after->size) {
        bytes_put(writer, after->data + head, after->size - head - tail);
    }
}

void twr_message_encode(const void *subject, byte_writer *writer) {
    const twr_message *message = subject;
    bytes_put_varint(writer, message->tick);
    bytes_put_varint(writer, message->size);
    if (message->size > 0) {
        bytes_put(writer, message->data, message->size);
    }
}

static bool decode_message(twr_message *message, byte_reader *reader) {
    message->tick = bytes_get_varint(reader);
    const uint64_t size = bytes_get_varint(reader);
    if (reader->failed || size > bytes_left(reader)) {
        return false;
    }
    message->size = (size_t)size;
    message->data = bytes_get(reader, message->size);
    return true;
}

static twr_status read_messages(twr_notebook *book, const twr_chunk *chunk, sim_problem *problem) {
    twr_message message;
    for (byte_reader body = {.data = chunk->body, .size = chunk->size}; bytes_left(&body) > 0;) {
        if (!decode_message(&message, &body)) {
            return TWR_FAIL(TWR_DAMAGED, problem, "a list of messages is malformed");
        }
    }
    book->messages_at = 0;
    book->messages_tick = chunk->tick;
    twr_buffer_clear(&book->messages);
    return twr_buffer_put(&book->messages, chunk->body, chunk->size)
               ? TWR_OK
               : TWR_FAIL(TWR_UNREADABLE, problem, "out of memory");
}

static twr_status read_state(twr_notebook *book, int kind, const twr_chunk *chunk,
                             sim_problem *problem) {
    const byte_writer *before = book->is_coming[kind] ? &book->coming[kind] : &book->states[kind];
    byte_reader body = {.data = chunk->body, .size = chunk->size};
    const uint64_t head = bytes_get_varint(&body);
    const uint64_t tail = bytes_get_varint(&body);
    if (body.failed || head > before->size || tail > before->size - head ||
        head + tail + bytes_left(&body) > TWR_MAX_BODY_SIZE) {
        return TWR_FAIL(TWR_DAMAGED, problem, "a state does not follow from the one before");
    }
    byte_writer after = {0};
    const bool made =
        (head == 0 || twr_buffer_put(&after, before->data, (size_t)head)) &&
        twr_buffer_put(&after, body.data + body.at, bytes_left(&body)) &&
        (tail == 0 || twr_buffer_put(&after, before->data + (before->size - tail), (size_t)tail));
    twr_buffer_free(&book->coming[kind]);
    book->coming[kind] = after;
    book->is_coming[kind] = made;
    return made ? TWR_OK : TWR_FAIL(TWR_UNREADABLE, problem, "out of memory");
}

twr_status twr_notebook_read(twr_notebook *book, const twr_chunk *chunk, sim_problem *problem) {
    if (chunk->type == TWR_CHUNK_MESSAGES) {
        return read_messages(book, chunk, problem);
    }
    const int kind = chunk->type - TWR_CHUNK_STATES;
    return kind >= 0 && kind < TWR_STATE_COUNT ? read_state(book, kind, chunk, problem) : TWR_OK;
}

void twr_notebook_settle(twr_notebook *book) {
    for (int kind = 0; kind < TWR_STATE_COUNT; kind++) {
        if (book->is_coming[kind]) {
            const byte_writer old = book->states[kind];
            book->states[kind] = book->coming[kind];
            book->coming[kind] = old;
            book->is_coming[kind] = false;
        }
    }
}

bool twr_notebook_take_message(twr_notebook *book, uint64_t tick, twr_message *message) {
    byte_reader rest = {
        .data = book->messages.data, .size = book->messages.size, .at = book->messages_at};
    if (bytes_left(&rest) == 0 || !decode_message(message, &rest)) {
        return false;
    }
    message->tick += book->messages_tick;
    if (message->tick > tick) {
        return false;
    }
    book->messages_at = rest.at;
    return true;
}

void twr_notebook_free(twr_notebook *book) {
    for (int kind = 0; kind < TWR_STATE_COUNT; kind++) {
        twr_buffer_free(&book->states[kind]);
        twr_buffer_free(&book->coming[kind]);
    }
    twr_buffer_free(&book->messages);
    *book = (twr_notebook){0};
}
