/* Holds a client's evidence of a desync against the match's history, and words the report. */
#ifndef SERVER_SNAPSHOT_INQUEST_H
#define SERVER_SNAPSHOT_INQUEST_H

#include "net/snapshot/evidence.h"
#include "server/snapshot/viewer.h"

enum {
    /* However many clients send evidence, in each EVIDENCE_PAUSE_SECONDS. */
    INQUEST_MAX_REPORTS = 8,
    INQUEST_REPORT_CAPACITY = 64 * (ENTITY_MAX_FIELDS + 4),
};

/* One client's. It starts zeroed. */
typedef struct desync_inquest {
    uint64_t next_tick; /* Evidence of any earlier tick is ignored. */
    bool open;
    uint64_t tick;
    uint32_t passed; /* Of the view that it was sent. */
    uint32_t differences;
    char report[INQUEST_REPORT_CAPACITY];
} desync_inquest;

/* A match's. It starts zeroed. */
typedef struct report_quota {
    uint64_t renewal_tick;
    uint32_t left;
} report_quota;

typedef enum inquest_outcome {
    INQUEST_QUIET,
    INQUEST_REPORTS, /* `report` is complete, and holds until the next call. */
    INQUEST_MALFORMED,
} inquest_outcome;

inquest_outcome inquest_hear(desync_inquest *inquest, report_quota *quota,
                             const match_viewer *viewer, const match_history *history,
                             const uint8_t *data, size_t size);

#endif
