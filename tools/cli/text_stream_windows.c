/* Windows has no stream in memory. A temporary file is the nearest: it stays in the system's cache,
 * and goes when it is closed. */
#include "tools/cli/text_stream.h"

#include "platform/win32.h"

#include <fcntl.h>
#include <io.h>
#include <stdlib.h>

bool text_stream_open(text_stream *stream) {
    *stream = (text_stream){0};
    wchar_t folder[MAX_PATH + 1], name[MAX_PATH + 1];
    if (!GetTempPathW(ARRAYSIZE(folder), folder) || !GetTempFileNameW(folder, L"tw", 0, name)) {
        return win32_fail();
    }
    const int descriptor =
        win32_descriptor_of(CreateFileW(name, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                                        FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL),
                            O_RDWR);
    stream->file = descriptor >= 0 ? _fdopen(descriptor, "w+b") : NULL;
    return stream->file != NULL;
}

const char *text_stream_take(text_stream *stream, size_t *length) {
    const long printed = ftell(stream->file);
    const size_t size = (size_t)printed;
    char *grown = printed >= 0 && !ferror(stream->file) ? realloc(stream->buffer, size + 1) : NULL;
    stream->buffer = grown != NULL ? grown : stream->buffer;
    rewind(stream->file);
    const bool whole = grown != NULL && fread(grown, 1, size, stream->file) == size;
    rewind(stream->file);
    if (whole) {
        grown[size] = '\0';
    }
    if (length != NULL) {
        *length = whole ? size : 0;
    }
    return whole ? grown : NULL;
}

void text_stream_close(text_stream *stream) {
    if (stream->file != NULL) {
        fclose(stream->file);
    }
    free(stream->buffer);
}
