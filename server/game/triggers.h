/* Who is in which of a level's triggers, and who comes and goes.
 *
 * A step only notes who has moved where it may matter. What they entered and left is worked out as
 * it is told, so that a crowd which meets thousands of triggers at once can be told over many
 * ticks. */
#ifndef SERVER_GAME_TRIGGERS_H
#define SERVER_GAME_TRIGGERS_H

#include "sim/shape/box_tree.h"
#include "sim/step/step.h"
#include "sim/water/area.h"

enum {
    TRIGGER_SET_WORDS = LEVEL_MAX_TRIGGERS / 64,
    VISITOR_KINDS = ENTITY_PERSON + 1,
};

typedef struct trigger_set {
    uint64_t words[TRIGGER_SET_WORDS];
} trigger_set;

/* A step's exits are all told before its entries, so each move waits twice. */
typedef enum move_part {
    MOVE_REMOVAL, /* Or going aboard. */
    MOVE_EXITS,
    MOVE_ENTRIES,
} move_part;

typedef struct trigger_move {
    uint64_t tick;
    entity_ref visitor;
    move_part part;
    vec3 from, to;
} trigger_move;

/* One slot of the world's boats, or of its people. */
typedef struct trigger_visitor {
    sim_id id, swept_id; /* As of the last sweep, and of this one. */
    vec3 from, to;
    bool is_located; /* After a resume, `to` may be unknown until the first sweep. */
    bool has_moved;  /* Out of the circle. */
    vec3 center;     /* Of a circle that no trigger's edge crosses. */
    int64_t radius;

    sim_id told_id; /* Whom `inside` is about. */
    trigger_set inside;
} trigger_visitor;

typedef struct trigger_watch {
    map_area *areas;
    uint32_t count;
    box_tree tree;
    vec3 *starts; /* Of the boats and then the people, before the step. */
    struct {
        trigger_visitor *items;
        uint32_t count;
    } visitors[VISITOR_KINDS];

    trigger_move *moves; /* Those from `first_move` to `move_end` are yet to be told. */
    uint32_t first_move, move_end, move_capacity;
    uint32_t next_trigger; /* How far the first has been told. */
} trigger_watch;

/* False without memory. It starts zeroed, and is fit to be freed in any case. */
bool triggers_init(trigger_watch *watch, const sim_world *world);
void triggers_free(trigger_watch *watch);

/* Call these right before and after each step, so that what a command moves is not swept along the
 * way. The second is true if there may be something to tell of this step. */
void triggers_note_starts(trigger_watch *watch, const sim_world *world);
bool triggers_sweep(trigger_watch *watch, const sim_world *world);

/* Who was inside after the last step, told or not, in order of id. It gives the whole count. */
uint32_t triggers_list_inside(const trigger_watch *watch, entity_kind kind, uint32_t trigger,
                              uint32_t *ids, uint32_t capacity);

typedef struct trigger_crossing {
    uint64_t tick;
    entity_ref visitor;
    uint32_t trigger;
    bool enters;
} trigger_crossing;

typedef struct trigger_listener {
    void *context;
    void (*hear)(void *context, const trigger_crossing *crossing); /* May be null. */
} trigger_listener;

/* What may yet be done in a tick. Either may be overdrawn by a little. */
typedef struct telling_budget {
    int64_t events;
    int64_t tests; /* Of a move against a trigger. */
} telling_budget;

/* Tells of the steps up to `tick`. One who passes right through a trigger both enters and exits.
 * False if the budget ran out first. */
bool triggers_tell(trigger_watch *watch, uint64_t tick, telling_budget *budget,
                   trigger_listener listener);

static inline uint32_t triggers_backlog(const trigger_watch *watch) {
    return watch->move_end - watch->first_move;
}

/* ---- For saved_triggers.c. The first two are null or false without memory. ---- */

trigger_visitor *triggers_visitor(trigger_watch *watch, entity_ref visitor);
bool triggers_add_move(trigger_watch *watch, const trigger_move *move);

static inline bool trigger_set_has(const trigger_set *set, uint32_t trigger) {
    return (set->words[trigger / 64] >> trigger % 64 & 1) != 0;
}

static inline void trigger_set_put(trigger_set *set, uint32_t trigger, bool has) {
    const uint64_t bit = UINT64_C(1) << trigger % 64;
    set->words[trigger / 64] = (set->words[trigger / 64] & ~bit) | (has ? bit : 0);
}

/* The first trigger at or after `from` that is in the set, or is not; or else `count`. */
uint32_t trigger_set_find(const trigger_set *set, bool has, uint32_t from, uint32_t count);

#endif
