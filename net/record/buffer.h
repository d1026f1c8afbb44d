/* A byte_writer that owns its bytes. A zeroed one is empty. */
#ifndef NET_RECORD_BUFFER_H
#define NET_RECORD_BUFFER_H

#include "sim/schema/bytes.h"

/* Makes room for `extra` more bytes. False without memory, which leaves the buffer as it was. */
bool twr_buffer_reserve(byte_writer *buffer, size_t extra);

/* Both add to the end, and are false without memory. An encoder may be run twice. */
typedef void twr_encoder(const void *subject, byte_writer *writer);
bool twr_buffer_encode(byte_writer *buffer, twr_encoder *encode, const void *subject);
bool twr_buffer_put(byte_writer *buffer, const void *data, size_t size);

/* Empties a buffer. It keeps its memory, unless a level or the like has blown it up. */
void twr_buffer_clear(byte_writer *buffer);

void twr_buffer_free(byte_writer *buffer);

#endif
