/* A byte_writer that owns its bytes. A zeroed one is empty. */
#ifndef NET_RECORD_BUFFER_H
#define NET_RECORD_BUFFER_H

#include "sim/schema/bytes.h"

/* Makes room for `extra` more bytes. False without memory, which leaves the buffer as it was. */
bool twr_buffer_reserve(byte_writer *buffer, size_t extra);

/* Empties a buffer. It keeps its memory, unless a level or the like has blown it up. */
void twr_buffer_clear(byte_writer *buffer);

void twr_buffer_free(byte_writer *buffer);

#endif
