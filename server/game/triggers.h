/* Who is in which of a level's triggers, and who comes and goes. */
#ifndef SERVER_GAME_TRIGGERS_H
#define SERVER_GAME_TRIGGERS_H

#include "sim/shape/box_tree.h"
#include "sim/step/step.h"
#include "sim/water/area.h"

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

/* A trigger is saved by its index and its name, so that it is found in an edited level too. Reading
 * gives -1 for one that the level lacks. */
void trigger_write(const level_desc *level, uint32_t trigger, byte_writer *writer);
int32_t trigger_read(const level_desc *level, byte_reader *reader);

/* Who is inside. */
void triggers_save(const trigger_watch *watch, const level_desc *level, byte_writer *writer);
void triggers_restore(trigger_watch *watch, const level_desc *level, byte_reader *reader);

#endif
