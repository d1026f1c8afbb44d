#include "tools/cli/soak/invariants.h"

#include "sim/query/classes.h"

#include <inttypes.h>

static bool has_boat(const entity_set *states, sim_id boat) {
    return entity_set_find(states, ENTITY_BOAT, boat) >= 0;
}

static bool check_person(const entity_set *states, uint32_t index, sim_problem *problem) {
    const sim_person *person = entity_set_person(states, index);
    if (person_is_aboard(person) ? !has_boat(states, person->boat) : person->boat != 0) {
        return problem_set(problem, "", "person %" PRId32 " is parted from boat %" PRId32,
                           person->id, person->boat);
    }
    for (uint32_t i = 0; person->stance == STANCE_SEATED && i < index; i++) {
        const sim_person *other = entity_set_person(states, i);
        if (other->stance == STANCE_SEATED && other->boat == person->boat &&
            other->seat == person->seat) {
            return problem_set(problem, "", "people %" PRId32 " and %" PRId32 " share a seat",
                               other->id, person->id);
        }
    }
    return true;
}

bool invariants_check_ties(const entity_set *states, sim_problem *problem) {
    for (uint32_t i = 0; i < states->count[ENTITY_PERSON]; i++) {
        if (!check_person(states, i, problem)) {
            return false;
        }
    }
    for (uint32_t i = 0; i < states->count[ENTITY_ROPE]; i++) {
        const sim_rope *rope = entity_set_rope(states, i);
        if (!has_boat(states, rope->boat) || (rope->other != 0 && !has_boat(states, rope->other))) {
            return problem_set(problem, "", "rope %" PRId32 " lacks a boat", rope->id);
        }
    }
    return true;
}

/* world_put is what a client or a keyframe would refuse a state with. */
static bool check_ranges(const world_warden *warden, sim_problem *problem) {
    world_reset(warden->scratch, 0);
    world_set_additions(warden->scratch, &world_environment(warden->shadow)->additions);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < warden->states.count[kind]; i++) {
            if (!world_put(warden->scratch, kind, entity_set_at(&warden->states, kind, i),
                           problem)) {
                return false;
            }
        }
    }
    return true;
}

static bool check_hulls(const sim_world *world, sim_problem *problem) {
    const sim_additions *all = &world_environment(world)->additions;
    for (uint32_t slot = 0; slot < additions_end(all, ADDED_HULL); slot++) {
        const sim_addition *hull = additions_at(all, ADDED_HULL, slot);
        sim_boat boat;
        if (hull != NULL &&
            (!world_get_boat(world, hull->key, &boat) || (uint32_t)boat.class != hull->base)) {
            return problem_set(problem, "", "the hull of boat %" PRId32 " is parted from it",
                               hull->key);
        }
    }
    return true;
}

/* ---- Following the journal ---- */

static void follow_command(void *context, const sim_command *command) {
    world_warden *warden = context;
    warden->failed = warden->failed || !world_apply(warden->shadow, command, &warden->problem);
}

static void follow_input(void *context, sim_id person, sim_input input) {
    world_set_input(((world_warden *)context)->shadow, person, input);
}

static void follow_step(void *context, const sim_world *world) {
    world_warden *warden = context;
    sim_problem *problem = &warden->problem;
    world_step(warden->shadow);
    entity_set_capture(&warden->states, world);
    warden->failed = warden->failed || !check_ranges(warden, problem) ||
                     !check_hulls(world, problem) ||
                     !invariants_check_ties(&warden->states, problem) ||
                     (world_hash(warden->shadow) != world_hash(world) &&
                      !problem_set(problem, "", "the journal replays to another hash"));
}

match_journal warden_journal(world_warden *warden) {
    return (match_journal){.context = warden,
                           .command = follow_command,
                           .input = follow_input,
                           .stepped = follow_step};
}

bool warden_start(world_warden *warden, const sim_world *world) {
    const world_desc desc = {.level = world_level(world),
                             .max_boats = world_capacity(world, ENTITY_BOAT),
                             .max_people = world_capacity(world, ENTITY_PERSON),
                             .path = SIM_PATH_SCALAR};
    warden->shadow = world_create(&desc);
    warden->scratch = world_create(&desc);
    return warden->shadow != NULL && warden->scratch != NULL &&
           entity_set_init(&warden->states, world) && world_copy(warden->shadow, world);
}

void warden_free(world_warden *warden) {
    world_destroy(warden->shadow);
    world_destroy(warden->scratch);
    entity_set_free(&warden->states);
}
