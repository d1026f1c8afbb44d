#include "net/client/predicted_tick.h"

#include <string.h>

own_states own_states_of(const sim_world *world, sim_id person) {
    own_states own = {0};
    if (world_get_person(world, person, &own.person)) {
        world_get_boat(world, own.person.boat, &own.boat);
    }
    return own;
}

void predicted_tick_start(predicted_tick *guess, const sim_world *world) {
    guess->valid = true;
    guess->tick = world_tick(world);
    guess->environment_hash = world_environment_hash(world);
    guess->own = (own_states){0};
    memset(guess->count, 0, sizeof guess->count);
}

/* The first index from `at` whose id is not less. */
static uint32_t seek(const predicted_tick *guess, entity_kind kind, uint32_t at, sim_id id) {
    while (at < guess->count[kind] && guess->digests[kind][at].id < id) {
        at++;
    }
    return at;
}

static bool holds(const predicted_tick *guess, entity_kind kind, uint32_t at, sim_id id) {
    return at < guess->count[kind] && guess->digests[kind][at].id == id;
}

void predicted_tick_note(predicted_tick *guess, const sim_world *world, sim_id person) {
    if (world_find(world, ENTITY_PERSON, person) >= 0) {
        guess->own = own_states_of(world, person);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        state_digest *digests = guess->digests[kind];
        for (uint32_t i = 0, at = 0; i < world_count(world, kind); i++) {
            int32_t state[ENTITY_MAX_FIELDS];
            world_read(world, kind, i, state);
            at = seek(guess, kind, at, *state);
            if (!holds(guess, kind, at, *state)) {
                if (guess->count[kind] == VIEW_MAX_OTHERS) {
                    continue;
                }
                memmove(digests + at + 1, digests + at,
                        (guess->count[kind]++ - at) * sizeof *digests);
            }
            digests[at] = (state_digest){*state, (uint32_t)state_hash(kind, state)};
        }
    }
}

bool predicted_tick_compare(const predicted_tick *guess, const client_baseline *truth,
                            entity_choice *surprises) {
    bool confined = guess->environment_hash == truth->environment.hash;
    surprises->count = 0;
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        uint32_t found = 0;
        for (uint32_t i = 0, at = 0; i < truth->states.count[kind]; i++) {
            const int32_t *state = entity_set_at(&truth->states, kind, i);
            at = seek(guess, kind, at, *state);
            const bool known = holds(guess, kind, at, *state);
            const bool foreseen =
                known && guess->digests[kind][at].hash == (uint32_t)state_hash(kind, state);
            found += known;
            surprises->chosen[kind][i] = !foreseen;
            surprises->count += !foreseen;
        }
        confined = confined && found == guess->count[kind];
    }
    return confined;
}
