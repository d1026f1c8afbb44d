/* Holds what clients have confirmed against what the server really had, field by field. It keeps
 * its own record and uses no hash, so it also checks the checks of the protocol. */
#ifndef TOOLS_TESTBED_AUDIT_H
#define TOOLS_TESTBED_AUDIT_H

#include "net/client/baseline.h"

enum {
    AUDIT_TICKS = 256
};

typedef struct match_audit {
    client_baseline truths[AUDIT_TICKS];
} match_audit;

/* `audit` starts zeroed. Give it the world after every step. False without memory. */
bool audit_record(match_audit *audit, const sim_world *world);
void audit_free(match_audit *audit);

/* Names the first difference. A baseline that is older than the record passes. */
bool audit_check(const match_audit *audit, const client_baseline *held, sim_problem *problem);

#endif
