/* A stream whose printing is read back as text. */
#ifndef TOOLS_CLI_TEXT_STREAM_H
#define TOOLS_CLI_TEXT_STREAM_H

#include <stdbool.h>
#include <stdio.h>

/* It must not be moved while it is open. */
typedef struct text_stream {
    FILE *file;
    char *buffer;
    size_t buffer_size;
} text_stream;

bool text_stream_open(text_stream *stream);

/* What was printed since the last call, with a terminator. It holds until the next printing. Null
 * without memory. `length` may be null. */
const char *text_stream_take(text_stream *stream, size_t *length);

/* Also for one that failed to open. */
void text_stream_close(text_stream *stream);

#endif
