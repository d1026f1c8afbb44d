/* Lines on their way to a descriptor. A thread writes them, so that no reader can hold up a tick.
 *
 * The descriptor stays blocking, since other processes may share it. Use an outlet from one
 * thread. */
#ifndef TOOLS_CLI_SERVE_LINE_WRITER_H
#define TOOLS_CLI_SERVE_LINE_WRITER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

typedef struct line_outlet line_outlet;

/* Null without memory or a thread. */
line_outlet *outlet_open(int descriptor);

/* Print to the stream, and then send what was printed as one entry. When the queue is full, entries
 * are dropped until it has emptied and the gap has been taken. */
FILE *outlet_stream(line_outlet *outlet);
void outlet_send(line_outlet *outlet);

/* All the entries that found no room, or whose write failed. */
uint64_t outlet_dropped(line_outlet *outlet);

/* How many were dropped since the last gap; but 0 until the reader has caught up. */
uint64_t outlet_take_gap(line_outlet *outlet);

/* Waits a short while for the queue to empty. Once that has failed, it fails at once. */
bool outlet_flush(line_outlet *outlet);

/* Flushes first. Null is allowed. */
void outlet_close(line_outlet *outlet);

#endif
