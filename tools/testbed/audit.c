#include "tools/testbed/audit.h"

#include <inttypes.h>
#include <string.h>

bool audit_record(match_audit *audit, const sim_world *world) {
    client_baseline *truth = &audit->truths[world_tick(world) % AUDIT_TICKS];
    if (!truth->valid && !entity_set_init(&truth->states, world)) {
        entity_set_free(&truth->states);
        return false;
    }
    truth->valid = true;
    truth->tick = world_tick(world);
    entity_set_capture(&truth->states, world);
    return environment_save(&truth->environment, world);
}

void audit_free(match_audit *audit) {
    for (uint32_t i = 0; i < AUDIT_TICKS; i++) {
        baseline_free(&audit->truths[i]);
    }
}

static bool check_state(const client_baseline *truth, entity_kind kind, const int32_t *held,
                        sim_problem *problem) {
    const state_table *table = state_table_of(kind);
    const int32_t *real = entity_set_get(&truth->states, kind, *held);
    if (real == NULL) {
        return problem_set(problem, "", "tick %" PRIu64 ": %s %" PRId32 " is not in the match",
                           truth->tick, table->name, *held);
    }
    for (uint32_t i = 0; i < table->field_count; i++) {
        if (held[i] != real[i]) {
            return problem_set(
                problem, "", "tick %" PRIu64 ", %s %" PRId32 ", %s: %" PRId32 ", not %" PRId32,
                truth->tick, table->name, *held, table->fields[i].name, held[i], real[i]);
        }
    }
    return true;
}

/* A client may lack the hull of a boat that it does not hold, since that one may be hidden. */
static bool addition_agrees(const sim_addition *held, const sim_addition *real,
                            const entity_set *states) {
    if (held == NULL) {
        return real == NULL ||
               (real->kind == ADDED_HULL && entity_set_get(states, ENTITY_BOAT, real->key) == NULL);
    }
    return real != NULL && held->key == real->key && held->size == real->size &&
           memcmp(held->bytes, real->bytes, held->size) == 0;
}

static bool additions_agree(const client_baseline *client, const sim_additions *real) {
    const sim_additions *held = &client->environment.additions;
    bool agree = true;
    for (addition_kind kind = 0; kind < ADDED_KIND_COUNT; kind++) {
        agree &= additions_end(held, kind) <= additions_end(real, kind);
        for (uint32_t slot = 0; agree && slot < additions_end(real, kind); slot++) {
            agree = addition_agrees(additions_at(held, kind, slot), additions_at(real, kind, slot),
                                    &client->states);
        }
    }
    return agree;
}

bool audit_check(const match_audit *audit, const client_baseline *held, sim_problem *problem) {
    const client_baseline *truth = &audit->truths[held->tick % AUDIT_TICKS];
    if (!truth->valid || truth->tick < held->tick) {
        return problem_set(problem, "", "tick %" PRIu64 " has not happened", held->tick);
    }
    if (truth->tick > held->tick) {
        return true;
    }
    if (!additions_agree(held, &truth->environment.additions) ||
        held->environment.size != truth->environment.size ||
        memcmp(held->environment.bytes, truth->environment.bytes, held->environment.size) != 0) {
        return problem_set(problem, "", "tick %" PRIu64 ": the environment differs", held->tick);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < held->states.count[kind]; i++) {
            if (!check_state(truth, kind, entity_set_at(&held->states, kind, i), problem)) {
                return false;
            }
        }
    }
    return true;
}
