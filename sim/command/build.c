/* The command that changes a boat's blocks.
 *
 * Hulls are in the environment, so every world of a match applies it. One that lacks the boat
 * changes only the hulls. */
#include "sim/command/build.h"

#include "sim/command/apply.h"
#include "sim/command/refit.h"
#include "sim/query/classes.h"
#include "sim/query/new_id.h"
#include "sim/state/boat.h"

/* ---- What an edit comes to ---- */

static bool check_new_class(const sim_world *world, const hull_design *design, int64_t class,
                            sim_problem *problem) {
    if (!world_check_class(world, class, problem)) {
        return false;
    }
    const blocks_desc *wanted = PART_OF(world_class(world, class)->desc->blocks);
    const decimal size = world_class(world, design->class)->desc->blocks.items[0].size;
    return (wanted != NULL && wanted->size == size) ||
           problem_set(problem, "class", "must be made of blocks of %s m, as the boat is",
                       decimal_spell(size).text);
}

/* The design is the boat's new one, but for its grid. Free the parts even after a refusal. */
static bool plan_edit(const sim_world *world, const build_command *command, hull_design *design,
                      hull_parts *parts, sim_problem *problem) {
    const sim_boat boat = {.id = (sim_id)command->boat,
                           .class = (int32_t)given_or(command->from, 0)};
    parts->count = 0;
    if (given(command->from) == (world_built_hull(world, boat.id) != NULL)) {
        return problem_set(problem, "boat", "is not the one that the edit was made for");
    }
    if (!world_check_class(world, boat.class, problem) ||
        !world_get_design(world, &boat, design, problem)) {
        return problem_within(problem, "boat");
    }
    const bool planned =
        (!given(command->class) || check_new_class(world, design, command->class, problem)) &&
        hull_edit_apply(&design->grid, command->body, parts, problem);
    design->class = given_or(command->class, design->class);
    grid_free(&design->grid);
    return planned;
}

bool decide_build(const sim_world *world, build_command *command, sim_problem *problem) {
    const int32_t index = world_require(world, ENTITY_BOAT, command->boat, problem);
    if (index < 0) {
        return false;
    }
    if (command->body.size == 0 && !given(command->class)) {
        return problem_set(problem, "", "needs add, remove or class");
    }
    const bool is_built = world_built_hull(world, (sim_id)command->boat) != NULL;
    command->from = is_built ? UNSET : BOAT(world, (uint32_t)index, class);
    hull_design design;
    hull_parts parts;
    const bool planned = plan_edit(world, command, &design, &parts, problem);
    command->parts.count = planned ? parts.count - 1 : 0;
    hull_parts_free(&parts);
    const entity_store *boats = &world->stores[ENTITY_BOAT];
    for (uint32_t i = 0, slot = 0; i < command->parts.count; slot++) {
        if (slot == ID_SLOTS || boats->count + i == boats->capacity) {
            return problem_set(problem, "remove",
                               "would cut a part off, and there is no room for more than %u boats",
                               (unsigned)boats->capacity);
        }
        if (!store_slot_taken(boats, slot)) {
            command->parts.items[i++].boat = id_make(slot, decide_generation(world));
        }
    }
    return planned;
}

/* ---- Applying it ---- */

/* A hull that has no frame yet gets one at the middle of its waterline. */
static sim_addition *compile_centred(const sim_world *world, sim_id boat, hull_design design,
                                     sim_problem *problem) {
    const sim_additions *all = &world->environment.additions;
    const decimal size = world_class(world, design.class)->desc->blocks.items[0].size;
    const cell_range cells = grid_extent(&design.grid);
    const vec3 twice = vec3_times(vec3_add(cells.low, cells.high), size);
    design.corner = (vec3){twice.x / 2, -cells.low.y * size, twice.z / 2};
    sim_addition *on_its_bottom = addition_of_hull(all, boat, &design, problem);
    if (on_its_bottom == NULL) {
        return NULL;
    }
    design.corner.y -= on_its_bottom->settings.draught;
    addition_release(on_its_bottom);
    return addition_of_hull(all, boat, &design, problem);
}

static bool check_vacant(const sim_world *world, int64_t boat, sim_problem *problem) {
    const uint32_t slot = id_slot((sim_id)boat);
    return (id_generation((sim_id)boat) != 0 &&
            additions_at(&world->environment.additions, ADDED_HULL, slot) == NULL &&
            !store_slot_taken(&world->stores[ENTITY_BOAT], slot)) ||
           problem_set(problem, "boat", "needs an id that is not in use");
}

static bool check_parts(const sim_world *world, const build_command *command, uint32_t count,
                        sim_problem *problem) {
    const entity_store *boats = &world->stores[ENTITY_BOAT];
    bool sound = command->parts.count == count &&
                 (world_find(world, ENTITY_BOAT, (sim_id)command->boat) < 0 ||
                  boats->count + count <= boats->capacity);
    for (uint32_t i = 0; sound && i < count; i++) {
        const sim_id part = (sim_id)command->parts.items[i].boat;
        sound = check_vacant(world, part, NULL) && id_slot(part) != id_slot((sim_id)command->boat);
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            sound = sound && id_slot((sim_id)command->parts.items[earlier].boat) != id_slot(part);
        }
    }
    return sound || problem_set(problem, "parts", "need room, and ids that are not in use");
}

static bool install(sim_world *world, const build_command *command, const hull_refit *refit,
                    sim_problem *problem) {
    sim_additions *all = &world->environment.additions;
    const sim_id boat = (sim_id)command->boat;
    const int32_t index = world_find(world, ENTITY_BOAT, boat);
    if (index >= 0 && given(command->from) &&
        BOAT(world, (uint32_t)index, class) != command->from) {
        return problem_set(problem, "boat", "is not the one that the edit was made for");
    }
    sim_addition *old = addition_retain(additions_at(all, ADDED_HULL, id_slot(boat)));
    const bool installed = additions_put(all, refit->hulls, refit->parts->count, problem);
    if (installed) {
        environment_note_additions(&world->environment);
    }
    if (installed && index >= 0) {
        refit_boat(world, (uint32_t)index, refit);
    }
    addition_release(old);
    return installed;
}

static bool apply_edit(sim_world *world, const build_command *command, sim_problem *problem) {
    const sim_additions *all = &world->environment.additions;
    const sim_id boat = (sim_id)command->boat;
    sim_addition *hulls[1 + BUILD_MAX_PARTS] = {0};
    hull_design design;
    hull_parts parts;
    bool applied = plan_edit(world, command, &design, &parts, problem) &&
                   check_parts(world, command, parts.count - 1, problem);
    for (uint32_t i = 0; applied && i < parts.count; i++) {
        design.grid = parts.grids[i];
        hulls[i] = i == 0 ? addition_of_hull(all, boat, &design, problem)
                          : compile_centred(world, (sim_id)command->parts.items[i - 1].boat, design,
                                            problem);
        applied = hulls[i] != NULL;
    }
    applied = applied &&
              install(world, command,
                      &(hull_refit){additions_class_of(all, boat, command->from), &parts, hulls},
                      problem);
    for (uint32_t i = 0; i < parts.count; i++) {
        addition_release(hulls[i]);
    }
    hull_parts_free(&parts);
    return applied;
}

static bool lay_down(sim_world *world, const build_command *command, sim_problem *problem) {
    const decimal *corner = command->corner;
    const sim_id boat = (sim_id)command->boat;
    hull_design design = {given_or(command->class, INT32_MAX),
                          {corner[0], corner[1], corner[2]},
                          .grid = {.weights = NULL}};
    byte_reader blocks = command_body_read(command->body);
    if (!check_vacant(world, boat, problem) || !world_check_class(world, design.class, problem)) {
        return false;
    }
    if (world_class(world, design.class)->desc->blocks.count == 0) {
        return problem_set(problem, "class", "is not made of blocks, so it can have no blueprint");
    }
    if (!grid_decode(&design.grid, &blocks, problem)) {
        return problem_within(problem, "blueprint");
    }
    sim_addition *hull =
        given(corner[0]) ? addition_of_hull(&world->environment.additions, boat, &design, problem)
                         : compile_centred(world, boat, design, problem);
    const bool laid =
        hull != NULL && additions_put(&world->environment.additions, &hull, 1, problem);
    environment_note_additions(&world->environment);
    addition_release(hull);
    grid_free(&design.grid);
    return laid || problem_within(problem, "blueprint");
}

bool apply_build(sim_world *world, const build_command *command, sim_problem *problem) {
    return (command->lays_down != 0 ? lay_down : apply_edit)(world, command, problem);
}

sim_command command_lay_down(sim_id boat, int64_t class, const decimal corner[3],
                             command_body blocks) {
    sim_command command = command_make(COMMAND_BUILD);
    build_command *build = &command.as.build;
    build->boat = boat;
    build->class = class;
    build->lays_down = 1;
    build->body = blocks;
    for (int axis = 0; corner != NULL && axis < 3; axis++) {
        build->corner[axis] = corner[axis];
    }
    return command;
}
