/* Reads a file's chunks in order, checked and unpacked, holding one at a time. */
#ifndef NET_RECORD_FILE_READER_H
#define NET_RECORD_FILE_READER_H

#include "net/record/chunk.h"

typedef struct twr_reader twr_reader;

/* Null if the file cannot be opened. */
twr_reader *twr_reader_open(const char *path, sim_problem *problem);
void twr_reader_close(twr_reader *reader);

/* With TWR_OK, a chunk that is valid until the next call. Anything else is final. The end of the
 * file is TWR_ENDED if it comes right after an END chunk, and otherwise TWR_TRUNCATED. */
twr_status twr_reader_next(twr_reader *reader, twr_chunk *chunk, sim_problem *problem);

/* Where the chunk that was last read, or tried, begins. */
uint64_t twr_reader_offset(const twr_reader *reader);

#endif
