#include "tools/cli/soak/save_audit.h"

#include "net/match/saving.h"
#include "net/protocol/slots.h"
#include "net/record/archive.h"
#include "net/record/buffer.h"
#include "net/record/verify.h"

#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

void save_encode_orders(const void *match, byte_writer *writer) {
    match_export_orders(match, writer);
}

static bool hash_state(twr_encoder *encode, const void *subject, uint64_t *hash) {
    byte_writer state = {0};
    const bool encoded = twr_buffer_encode(&state, encode, subject);
    *hash = XXH3_64bits(state.data, state.size);
    twr_buffer_free(&state);
    return encoded;
}

static bool capture(match_moment *moment, const server_session *session) {
    const server_match *match = session_match(session);
    moment->tick = world_tick(match_world(match));
    moment->world_hash = world_hash(match_world(match));
    return hash_state(session_export_members, session, &moment->roster_hash) &&
           hash_state(save_encode_orders, match, &moment->orders_hash);
}

bool save_audit_note(save_audit *audit, const server_session *session, uint64_t steps) {
    match_moment *moments =
        slots_reach(audit->moments, &audit->capacity, audit->count, sizeof *moments);
    if (moments == NULL) {
        return false;
    }
    audit->moments = moments;
    moments[audit->count].steps = steps;
    return capture(&moments[audit->count++], session);
}

bool save_audit_rewind(save_audit *audit, const server_session *session, const byte_writer *orders,
                       sim_problem *problem) {
    match_moment now;
    if (!capture(&now, session)) {
        return problem_set(problem, "", "not enough memory for the audit");
    }
    now.orders_hash = XXH3_64bits(orders->data, orders->size);
    const char *lost = "what was said to be saved";
    bool has_world = false;
    for (uint32_t count = audit->count; count > audit->promised; count--) {
        const match_moment *then = &audit->moments[count - 1];
        now.steps = then->steps;
        if (memcmp(then, &now, sizeof now) == 0) {
            audit->count = count;
            return true;
        }
        if (then->tick == now.tick && !has_world) {
            has_world = then->world_hash == now.world_hash;
            lost = !has_world                             ? "its world"
                   : then->roster_hash != now.roster_hash ? "its roster"
                                                          : "its orders";
        }
    }
    return problem_set(problem, "",
                       "it resumed at tick %" PRIu64 " without %s; tick %" PRIu64 " was saved",
                       now.tick, lost, audit->moments[audit->promised].tick);
}

void save_audit_free(save_audit *audit) {
    free(audit->moments);
}

bool save_audit_folder(const char *folder, uint32_t crashes, sim_path path, uint64_t *verified,
                       sim_problem *problem) {
    char name[TWR_ARCHIVE_NAME_CAPACITY];
    for (uint64_t number = UINT64_MAX; twr_archive_previous(folder, &number, name);) {
        char file[PATH_CAPACITY + sizeof name];
        snprintf(file, sizeof file, "%s/%s", folder, name);
        const twr_verdict verdict = twr_verify(file, path);
        if (verdict.ok) {
            ++*verified;
        } else if (crashes > 0 &&
                   (verdict.status == TWR_TRUNCATED || verdict.status == TWR_FOREIGN)) {
            crashes--;
        } else {
            return problem_set(problem, "", "recording %" PRIu64 " does not verify: %s", number,
                               verdict.problem.message);
        }
    }
    return true;
}
