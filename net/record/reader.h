/* Reads a recording's chunks, checked and unpacked, holding one at a time. */
#ifndef NET_RECORD_READER_H
#define NET_RECORD_READER_H

#include "net/record/chunk.h"

typedef struct twr_reader twr_reader;

/* How files are read. `read` gives TWR_TRUNCATED if there are fewer bytes left than it is asked
 * for. */
typedef struct twr_files {
    void *(*open)(const char *name, sim_problem *problem);
    twr_status (*read)(void *file, uint8_t *data, size_t size, sim_problem *problem);
    bool (*seek)(void *file, uint64_t offset, sim_problem *problem);
    void (*close)(void *file);
} twr_files;

/* Where a recording is. What it points to must outlive the reader. */
typedef struct twr_origin {
    const char *file; /* Null selects `bytes`. */
    const twr_files *files;
    const uint8_t *bytes;
    size_t size;
    twr_unpacker *unpack; /* Without one, a packed chunk is unreadable. */
} twr_origin;

/* Null if the file cannot be opened. */
twr_reader *twr_reader_open(const twr_origin *origin, sim_problem *problem);
void twr_reader_close(twr_reader *reader);

/* With TWR_OK, a chunk that is valid until the next call. Anything else holds until a seek. The end
 * is TWR_ENDED if it comes right after an END chunk, and otherwise TWR_TRUNCATED. */
twr_status twr_reader_next(twr_reader *reader, twr_chunk *chunk, sim_problem *problem);

/* The same, but it leaves a packed body packed. */
twr_status twr_reader_next_stored(twr_reader *reader, twr_chunk *chunk, sim_problem *problem);

/* Where the chunk that was last read, or tried, begins; and where the next does. */
uint64_t twr_reader_offset(const twr_reader *reader);
uint64_t twr_reader_next_offset(const twr_reader *reader);

/* Goes to an offset that one of those gave. A pipe cannot. */
twr_status twr_reader_seek(twr_reader *reader, uint64_t offset, sim_problem *problem);

#endif
