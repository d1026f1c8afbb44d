/* Holds a client's evidence of a desync against the match's history, and words the report. */
#ifndef NET_REPLICATION_DESYNC_REPORT_H
#define NET_REPLICATION_DESYNC_REPORT_H

#include "net/replication/snapshot_stream.h"
#include "net/snapshot/evidence.h"

enum {
    /* However many clients send evidence, in each EVIDENCE_PAUSE_SECONDS. */
    DESYNC_MAX_REPORTS = 8,
    DESYNC_REPORT_CAPACITY = 64 * (ENTITY_MAX_FIELDS + 4),
};

/* One client's. It starts zeroed. */
typedef struct desync_report {
    uint64_t next_tick; /* Evidence of any earlier tick is ignored. */
    bool open;
    uint64_t tick;
    uint32_t passed; /* Of the view that it was sent. */
    uint32_t differences;
    char text[DESYNC_REPORT_CAPACITY];
} desync_report;

/* A match's. It starts zeroed. */
typedef struct report_quota {
    uint64_t renewal_tick;
    uint32_t left;
} report_quota;

typedef enum desync_outcome {
    DESYNC_QUIET,
    DESYNC_REPORTED, /* `text` is complete, and holds until the next call. */
    DESYNC_MALFORMED,
} desync_outcome;

desync_outcome desync_report_add(desync_report *report, report_quota *quota,
                                 const snapshot_stream *stream, const match_history *history,
                                 const uint8_t *data, size_t size);

#endif
