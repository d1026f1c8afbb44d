#include "net/protocol/query.h"

#include "sim/number/assert.h"

#include <string.h>

RECORD_DEFINE(query_reply, QUERY_REPLY_ROWS)

enum {
    MAGIC_BYTES = 8,
    NUMBER_BYTES = 8,
};

/* ENet would take the first two bytes for a compressed datagram, which we never send. */
#define REQUEST_MAGIC "\xFF\xFFwake?\n"
#define REPLY_MAGIC "\xFF\xFFwake!\n"

static byte_writer write_head(query_datagram *datagram, const char *magic, uint64_t number) {
    byte_writer writer = {.data = datagram->data, .capacity = QUERY_BYTES};
    bytes_put(&writer, magic, MAGIC_BYTES);
    bytes_put_le(&writer, number, NUMBER_BYTES);
    return writer;
}

static bool read_head(byte_reader *reader, const char *magic, uint64_t *number) {
    const uint8_t *found = bytes_get(reader, MAGIC_BYTES);
    *number = bytes_get_le(reader, NUMBER_BYTES);
    return !reader->failed && memcmp(found, magic, MAGIC_BYTES) == 0;
}

query_datagram query_write_request(uint64_t number) {
    query_datagram request = {.size = QUERY_BYTES};
    write_head(&request, REQUEST_MAGIC, number);
    return request;
}

bool query_read_request(const uint8_t *data, size_t size, uint64_t *number) {
    return size >= QUERY_BYTES &&
           read_head(&(byte_reader){.data = data, .size = size}, REQUEST_MAGIC, number);
}

query_datagram query_write_reply(uint64_t number, const query_reply *reply) {
    query_datagram datagram = {0};
    byte_writer writer = write_head(&datagram, REPLY_MAGIC, number);
    record_encode(query_reply_schema(), reply, &writer);
    ASSERT(bytes_fit(&writer));
    datagram.size = writer.size;
    return datagram;
}

bool query_read_reply(const uint8_t *data, size_t size, uint64_t *number, query_reply *reply) {
    byte_reader reader = {.data = data, .size = size};
    return read_head(&reader, REPLY_MAGIC, number) &&
           record_decode(query_reply_schema(), reply, &reader, NULL);
}
