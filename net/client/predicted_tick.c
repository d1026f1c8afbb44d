#include "net/client/predicted_tick.h"

#include <string.h>

own_states own_states_of(const sim_world *world, sim_id person) {
    own_states own = {0};
    if (world_get_person(world, person, &own.person)) {
        world_get_boat(world, own.person.boat, &own.boat);
    }
    return own;
}

void forecast_start(tick_forecast *forecast, const sim_world *world) {
    forecast->valid = true;
    forecast->tick = world_tick(world);
    forecast->environment_hash = world_environment_hash(world);
    forecast->own = (own_states){0};
    memset(forecast->count, 0, sizeof forecast->count);
}

/* The first index from `at` whose id is not less. */
static uint32_t seek(const tick_forecast *forecast, entity_kind kind, uint32_t at, sim_id id) {
    while (at < forecast->count[kind] && forecast->digests[kind][at].id < id) {
        at++;
    }
    return at;
}

static bool holds(const tick_forecast *forecast, entity_kind kind, uint32_t at, sim_id id) {
    return at < forecast->count[kind] && forecast->digests[kind][at].id == id;
}

void forecast_note(tick_forecast *forecast, const sim_world *world, sim_id person) {
    if (world_find(world, ENTITY_PERSON, person) >= 0) {
        forecast->own = own_states_of(world, person);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        state_digest *digests = forecast->digests[kind];
        for (uint32_t i = 0, at = 0; i < world_count(world, kind); i++) {
            int32_t state[ENTITY_MAX_FIELDS];
            world_read(world, kind, i, state);
            at = seek(forecast, kind, at, *state);
            if (!holds(forecast, kind, at, *state)) {
                if (forecast->count[kind] == VIEW_MAX_OTHERS) {
                    continue;
                }
                memmove(digests + at + 1, digests + at,
                        (forecast->count[kind]++ - at) * sizeof *digests);
            }
            digests[at] = (state_digest){*state, (uint32_t)state_hash(kind, state)};
        }
    }
}

bool forecast_compare(const tick_forecast *forecast, const client_baseline *truth,
                      entity_choice *surprises) {
    bool confined = forecast->environment_hash == truth->environment.hash;
    surprises->count = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        uint32_t found = 0;
        for (uint32_t i = 0, at = 0; i < truth->states.count[kind]; i++) {
            const int32_t *state = entity_set_at(&truth->states, kind, i);
            at = seek(forecast, kind, at, *state);
            const bool known = holds(forecast, kind, at, *state);
            const bool foreseen =
                known && forecast->digests[kind][at].hash == (uint32_t)state_hash(kind, state);
            found += known;
            surprises->chosen[kind][i] = !foreseen;
            surprises->count += !foreseen;
        }
        confined = confined && found == forecast->count[kind];
    }
    return confined;
}
