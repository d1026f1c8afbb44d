/* Lines on their way to a descriptor. A thread writes them, so that no reader can hold up a tick.
 *
 * The descriptor stays blocking, since other processes may share it. Use a writer from one
 * thread. */
#ifndef TOOLS_CLI_SERVE_LINE_WRITER_H
#define TOOLS_CLI_SERVE_LINE_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct line_writer line_writer;

/* Null without memory or a thread. */
line_writer *line_writer_open(int descriptor);

/* Print to the stream, and then send what was printed as one entry. When the queue is full, entries
 * are dropped until it has emptied and the gap has been taken. */
FILE *line_writer_stream(line_writer *writer);
void line_writer_send(line_writer *writer);

/* All the entries that found no room, or whose write failed. */
uint64_t line_writer_dropped(line_writer *writer);

/* How many were dropped since the last gap; but 0 until the reader has caught up. */
uint64_t line_writer_take_gap(line_writer *writer);

/* Waits a short while for the queue to empty. Once that has failed, it fails at once. */
bool line_writer_flush(line_writer *writer);

/* Flushes first. Null is allowed. */
void line_writer_close(line_writer *writer);

#endif
