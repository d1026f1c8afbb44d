#include "server/resume/level_edit.h"

#include "sim/query/query.h"
#include "sim/step/load.h"

#include <stdlib.h>
#include <string.h>
#include <truewake/game.h>

/* ---- Which item of a list is which ---- */

/* The grounds for taking two items to be the same, from the best to the weakest. */
typedef enum likeness {
    SAME_NAME,
    SAME_PLACE,
    BOTH_UNNAMED, /* Those that are left over go in order. */
    LIKENESS_COUNT,
} likeness;

typedef struct level_pair {
    const level_desc *old, *fresh;
} level_pair;

typedef bool item_comparer(const level_pair *levels, uint32_t old, uint32_t fresh, likeness ground);

static bool names_agree(const char *old, const char *fresh, likeness ground) {
    return (fresh[0] != '\0') == (ground == SAME_NAME) && strcmp(old, fresh) == 0;
}

static bool boats_are_alike(const level_pair *levels, uint32_t old, uint32_t fresh,
                            likeness ground) {
    const placed_boat *a = &levels->old->boats.items[old], *b = &levels->fresh->boats.items[fresh];
    if (ground == SAME_NAME) {
        return names_agree(a->name, b->name, ground);
    }
    return (ground == SAME_PLACE ? memcmp(a->at, b->at, sizeof a->at) == 0
                                 : names_agree(a->name, b->name, ground)) &&
           !placed_boat_is_vacancy(a) &&
           strcmp(levels->old->classes.items[a->class].name,
                  levels->fresh->classes.items[b->class].name) == 0;
}

static water_desc water_vacancy(void) {
    water_desc speck;
    record_init(water_desc_schema(), &speck);
    speck.shape = WATER_DISC;
    speck.center[0] = speck.center[1] = PLACE_LIMIT;
    speck.radius = MILLI(10);
    speck.surface = UNITS(-HEIGHT_LIMIT_M);
    return speck;
}

static bool waters_are_alike(const level_pair *levels, uint32_t old, uint32_t fresh,
                             likeness ground) {
    const water_desc *a = &levels->old->water.items[old], *b = &levels->fresh->water.items[fresh];
    return a->surface != water_vacancy().surface &&
           (ground == SAME_PLACE ? record_equal(water_desc_schema(), a, b)
                                 : names_agree(a->name, b->name, ground));
}

/* A solid has no id, only a switch, which is kept if the edit leaves its starting value. */
static bool solids_are_alike(const level_pair *levels, uint32_t old, uint32_t fresh,
                             likeness ground) {
    const solid_desc *a = &levels->old->solids.items[old], *b = &levels->fresh->solids.items[fresh];
    return ground == SAME_NAME ? names_agree(a->name, b->name, ground) && a->enabled == b->enabled
                               : ground == SAME_PLACE && record_equal(solid_desc_schema(), a, b);
}

/* For each edited item, the index of the old one that it is, or -1; to be freed. Each search begins
 * after the last match, so lists that differ little take linear time. */
static int32_t *match_items(const level_pair *levels, uint32_t old_count, uint32_t new_count,
                            item_comparer *are_alike) {
    int32_t *sources = calloc(new_count + 1, sizeof *sources);
    bool *taken = calloc(old_count + 1, sizeof *taken);
    for (likeness ground = 0; sources && taken && ground < LIKENESS_COUNT; ground++) {
        for (uint32_t fresh = 0, next = 0; fresh < new_count; fresh++) {
            sources[fresh] = ground == 0 ? -1 : sources[fresh];
            for (uint32_t tried = 0; sources[fresh] < 0 && tried < old_count; tried++) {
                const uint32_t old = (next + tried) % old_count;
                if (!taken[old] && are_alike(levels, old, fresh, ground)) {
                    taken[old] = true;
                    sources[fresh] = (int32_t)old;
                    next = old + 1;
                }
            }
        }
    }
    if (taken == NULL) {
        free(sources);
        sources = NULL;
    }
    free(taken);
    return sources;
}

/* ---- Giving each its place ---- */

/* Turns each -1 into a place beyond the old list that no boat of `occupants`, which may be null,
 * has. Gives the length that the list then needs. */
static uint32_t place_newcomers(int32_t *places, uint32_t count, uint32_t old_count,
                                const sim_world *occupants) {
    const uint32_t boats = occupants != NULL ? world_count(occupants, ENTITY_BOAT) : 0;
    uint32_t length = old_count;
    for (uint32_t i = 0, boat = 0; i < count; i++) {
        for (; places[i] < 0 && boat < boats; boat++) {
            const uint32_t slot = id_slot(world_id_at(occupants, ENTITY_BOAT, boat));
            if (slot > length) {
                break;
            }
            length += slot == length;
        }
        places[i] = places[i] < 0 ? (int32_t)length++ : places[i];
    }
    return length;
}

/* `desc` is a copy of `edited`, and the list's items own no memory. */
static bool rearrange(level_desc *desc, const level_desc *edited, const char *key, int64_t owner,
                      const int32_t *places, uint32_t length, const void *vacancy) {
    const sim_field *list = schema_find(level_desc_schema(), key);
    if (!field_reset_items(list, desc, length)) {
        return false;
    }
    for (uint32_t i = 0; i < length; i++) {
        memcpy(field_item(list, desc, i), vacancy, list->schema()->size);
    }
    for (uint32_t i = 0; i < field_item_count(list, edited); i++) {
        memcpy(field_item(list, desc, (uint32_t)places[i]), field_item(list, edited, i),
               list->schema()->size);
    }
    for (uint32_t i = 0; i < desc->properties.count; i++) {
        property_desc *property = &desc->properties.items[i];
        if (property->owner == owner && property->index < field_item_count(list, edited)) {
            property->index = places[property->index];
        }
    }
    return true;
}

static bool rearrange_boats(level_desc *desc, const level_pair *levels, const sim_world *saved) {
    const uint32_t count = levels->fresh->boats.count, old_count = levels->old->boats.count;
    int32_t *places = match_items(levels, old_count, count, boats_are_alike);
    const placed_boat vacancy = placed_boat_vacancy();
    const bool done =
        places != NULL && rearrange(desc, levels->fresh, "boats", TW_OWNER_BOAT, places,
                                    place_newcomers(places, count, old_count, saved), &vacancy);
    for (uint32_t i = 0; done && i < desc->berths.count; i++) {
        int64_t *boat = &desc->berths.items[i].boat;
        *boat = id_of_placed((uint32_t)places[id_slot((sim_id)*boat)]);
    }
    /* A level's limit must cover its list, vacancies and all. */
    if (given(desc->max_boats)) {
        desc->max_boats = fixed_max(desc->max_boats, desc->boats.count);
    }
    free(places);
    return done;
}

static bool rearrange_waters(level_desc *desc, const level_pair *levels, environment_edit *edit) {
    const uint32_t count = levels->fresh->water.count, old_count = levels->old->water.count;
    const water_desc vacancy = water_vacancy();
    edit->water_count = count;
    edit->water_places = match_items(levels, old_count, count, waters_are_alike);
    return edit->water_places != NULL &&
           rearrange(desc, levels->fresh, "water", TW_OWNER_WATER, edit->water_places,
                     place_newcomers(edit->water_places, count, old_count, NULL), &vacancy);
}

/* ---- The whole edit ---- */

static size_t bytes_of(const terrain_desc *grid) {
    return (size_t)grid->columns * grid->rows * sizeof *grid->heights;
}

static bool terrains_are_equal(const terrain_desc *a, const terrain_desc *b) {
    return a->columns == b->columns && a->rows == b->rows && a->cell == b->cell &&
           memcmp(a->center, b->center, sizeof a->center) == 0 &&
           memcmp(a->heights, b->heights, bytes_of(a)) == 0;
}

/* Where bodies overlap the last wins, so an edit may change nothing but their order. */
static bool keeps_water_order(const environment_edit *edit, const sim_world *saved) {
    for (uint32_t i = 0, next = 0; i < world_water_count(saved); i++) {
        sim_id id = 0;
        world_water_at(saved, i, &id);
        while (id_is_placed(id) && next < edit->water_count &&
               (uint32_t)edit->water_places[next] != id_slot(id)) {
            next++;
        }
        if (id_is_placed(id) && next == edit->water_count) {
            return false;
        }
    }
    return true;
}

bool level_edit_find(level_edit *edit, const sim_level *edited, const sim_world *saved,
                     sim_problem *problem) {
    const sim_level *old = world_level(saved);
    const level_pair levels = {level_describe(old), level_describe(edited)};
    *edit = (level_edit){.environment.solid_sources =
                             match_items(&levels, levels.old->solids.count,
                                         levels.fresh->solids.count, solids_are_alike)};
    level_desc desc;
    if (edit->environment.solid_sources == NULL ||
        !record_copy(level_desc_schema(), &desc, levels.fresh)) {
        return problem_set(problem, "", "out of memory");
    }
    terrain_desc grid = *level_terrain(edited);
    if (!rearrange_boats(&desc, &levels, saved) ||
        !rearrange_waters(&desc, &levels, &edit->environment)) {
        record_free(level_desc_schema(), &desc);
        return problem_set(problem, "", "cannot resume: the level has no room to keep its old ids");
    }
    edit->changes_anything = !record_equal(level_desc_schema(), &desc, levels.old) ||
                             !terrains_are_equal(&grid, level_terrain(old)) ||
                             !keeps_water_order(&edit->environment, saved);
    grid.heights = edit->changes_anything ? malloc(bytes_of(&grid)) : NULL;
    if (grid.heights == NULL) {
        record_free(level_desc_schema(), &desc);
        return !edit->changes_anything || problem_set(problem, "", "out of memory");
    }
    memcpy(grid.heights, level_terrain(edited)->heights, bytes_of(&grid));
    edit->level = level_create(&desc, &grid, problem);
    return edit->level != NULL;
}

void level_edit_free(level_edit *edit) {
    level_destroy(edit->level);
    free(edit->environment.water_places);
    free(edit->environment.solid_sources);
}
