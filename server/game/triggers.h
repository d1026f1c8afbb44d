/* Who is in which of a level's triggers, and who comes and goes. */
#ifndef SERVER_GAME_TRIGGERS_H
#define SERVER_GAME_TRIGGERS_H

#include "sim/shape/tree.h"
#include "sim/water/area.h"
#include "sim/world/world.h"

typedef struct trigger_visit {
    entity_ref visitor;
    uint32_t trigger;
    bool stays; /* It was still there at the end of the step. */
} trigger_visit;

/* In order of kind, id and trigger. */
typedef struct visit_list {
    trigger_visit *items;
    uint32_t count, capacity;
} visit_list;

typedef struct trigger_watch {
    map_area *areas;
    box_tree tree;
    vec3 *starts; /* Of the boats and then the people, before the step. */
    visit_list inside, touched;
} trigger_watch;

/* False without memory. It starts zeroed, and is fit to be freed in any case. */
bool triggers_init(trigger_watch *watch, const sim_world *world);
void triggers_free(trigger_watch *watch);

typedef void trigger_listener(void *context, const trigger_visit *visit, bool enters);

/* Call these right before and after each step, so that what a command moves is not swept along the
 * way. One who passes right through both enters and exits. `listener` may be null. */
void triggers_note_starts(trigger_watch *watch, const sim_world *world);
void triggers_sweep(trigger_watch *watch, const sim_world *world, trigger_listener *listener,
                    void *context);

#endif
