#include "tools/cli/text_stream.h"

#include <stdlib.h>

bool text_stream_open(text_stream *stream) {
    *stream = (text_stream){0};
    stream->file = open_memstream(&stream->buffer, &stream->buffer_size);
    return stream->file != NULL;
}

const char *text_stream_take(text_stream *stream, size_t *length) {
    const long printed = ftell(stream->file);
    const bool whole = printed >= 0 && fputc('\0', stream->file) != EOF &&
                       fflush(stream->file) == 0 && !ferror(stream->file);
    rewind(stream->file);
    if (length != NULL) {
        *length = whole ? (size_t)printed : 0;
    }
    return whole ? stream->buffer : NULL;
}

void text_stream_close(text_stream *stream) {
    if (stream->file != NULL) {
        fclose(stream->file);
    }
    free(stream->buffer);
}
