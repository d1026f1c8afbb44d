/* Holds what a resume brings back against what the match really went through. It keeps a list of
 * moments, and the last of them that the recorder has promised to be on the disk. */
#ifndef TOOLS_CLI_SOAK_SAVE_AUDIT_H
#define TOOLS_CLI_SOAK_SAVE_AUDIT_H

#include "net/session/members.h"

typedef struct match_moment {
    uint64_t tick;
    uint64_t world_hash, roster_hash, orders_hash;
    uint64_t steps; /* That led to it, in all matches. */
} match_moment;

/* It starts zeroed. */
typedef struct save_audit {
    match_moment *moments;
    uint32_t count, capacity;
    uint32_t promised; /* An index. */
} save_audit;

/* A twr_encoder. The soak records this state, and the members. */
void save_encode_orders(const void *match, byte_writer *writer);

/* Adds the match as it is. False without memory. */
bool save_audit_note(save_audit *audit, const server_session *session, uint64_t steps);

/* A match that has just resumed must be at the promised moment or a later one. The moments after
 * that are forgotten. `orders` are the saved bytes, since importing may change their order. */
bool save_audit_rewind(save_audit *audit, const server_session *session, const byte_writer *orders,
                       sim_problem *problem);

void save_audit_free(save_audit *audit);

/* Verifies every recording in a folder, and adds them to `verified`. Each crash may have left one
 * file without its first keyframe. */
bool save_audit_folder(const char *folder, uint32_t crashes, sim_path path, uint64_t *verified,
                       sim_problem *problem);

#endif
