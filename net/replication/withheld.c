#include "net/replication/withheld.h"

#include "net/replication/interest.h"
#include "sim/query/classes.h"

#include <stdlib.h>

static int compare_ids(const void *left, const void *right) {
    const sim_id a = *(const sim_id *)left, b = *(const sim_id *)right;
    return (a > b) - (a < b);
}

bool withheld_has(const withheld_hulls *withheld, sim_id boat) {
    return withheld->count > 0 &&
           bsearch(&boat, withheld->boats, withheld->count, sizeof boat, compare_ids) != NULL;
}

static bool has_gone(const client_sight *sight, sim_id boat) {
    return world_find(sight->world, ENTITY_BOAT, boat) < 0;
}

static bool has_slot_of(const view_list *view, sim_id boat) {
    const slot_key key = slot_key_of(ENTITY_BOAT, boat);
    return view->count > 0 &&
           bsearch(&key, view->keys, view->count, sizeof key, slot_key_compare) != NULL;
}

static bool is_secret(const client_sight *sight, sim_id boat) {
    return visibility_hides(sight->visibility, boat) &&
           (!(has_slot_of(sight->views[0], boat) || has_slot_of(sight->views[1], boat)) ||
            has_gone(sight, boat));
}

/* The parts of a withheld hull must join the list. A visibility that has changed may have
 * forgotten a hidden boat that has gone. */
static bool is_harmless(const withheld_hulls *withheld, const client_sight *sight,
                        const frame_command *command) {
    if (withheld_has(withheld, command->hull)) {
        return !command->cuts;
    }
    return !is_secret(sight, command->hull) &&
           (sight->visibility->revision == withheld->sent_revision ||
            !has_gone(sight, command->hull));
}

bool withheld_is_current(const withheld_hulls *withheld, const client_sight *sight,
                         const match_history *history, uint64_t since) {
    if (sight->visibility == NULL) {
        return withheld->count == 0;
    }
    for (uint32_t i = 0; i < withheld->count; i++) {
        if (!is_secret(sight, withheld->boats[i]) && !has_gone(sight, withheld->boats[i])) {
            return false;
        }
    }
    for (uint64_t tick = since > withheld->sent_tick ? since : withheld->sent_tick;
         tick < history->environment_since; tick++) {
        const history_frame *frame = history_at(history, tick);
        for (uint32_t i = 0; i < frame->command_count; i++) {
            if (frame->commands[i].hull != 0 &&
                !is_harmless(withheld, sight, &frame->commands[i])) {
                return false;
            }
        }
    }
    return true;
}

bool withheld_choose(withheld_hulls *withheld, const client_sight *sight) {
    const visibility_list *visibility = sight->visibility;
    *withheld = (withheld_hulls){0};
    if (visibility == NULL) {
        return true;
    }
    withheld->since = world_tick(sight->world);
    withheld->boats = malloc((visibility->count + 1) * sizeof *withheld->boats);
    for (uint32_t i = 0; withheld->boats != NULL && i < visibility->count; i++) {
        const sim_id boat = visibility->items[i].boat;
        if (world_built_hull(sight->world, boat) != NULL && is_secret(sight, boat)) {
            withheld->boats[withheld->count++] = boat;
        }
    }
    return withheld->boats != NULL;
}

void withheld_free(withheld_hulls *withheld) {
    free(withheld->boats);
    *withheld = (withheld_hulls){0};
}
