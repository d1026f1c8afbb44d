/* One list of a trace's lines as CSV: a row for each item, and a column for each of its numbers. */
#ifndef TOOLS_CLI_REPLAY_CSV_H
#define TOOLS_CLI_REPLAY_CSV_H

#include <cJSON.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct csv_table {
    FILE *out;
    const char *list; /* "boats", "people", "ropes" or "events". */
    bool has_header;
} csv_table;

void csv_write_rows(csv_table *table, const cJSON *line);

#endif
