#include "server/game/saved_triggers.h"

#include <string.h>

enum {
    /* Added to a visitor's kind, if runs of triggers follow. The first release wrote a visitor once
     * for each trigger, with that trigger's name. */
    WITH_RUNS = VISITOR_KINDS
};

static int32_t find_trigger(const level_desc *level, uint64_t was, const char *name) {
    const trigger_desc *triggers = level->triggers.items;
    if (was < level->triggers.count && strcmp(triggers[was].name, name) == 0) {
        return (int32_t)was;
    }
    for (uint32_t i = 0; name[0] != '\0' && i < level->triggers.count; i++) {
        if (strcmp(triggers[i].name, name) == 0) {
            return (int32_t)i;
        }
    }
    return -1;
}

int32_t trigger_read(const level_desc *level, byte_reader *reader) {
    const uint64_t was = bytes_get_varint(reader);
    char name[NAME_CAPACITY];
    bytes_get_text(reader, name, sizeof name);
    return find_trigger(level, was, name);
}

/* ---- Visits ---- */

/* Each run is its length, and then its first trigger. */
static void save_runs(const trigger_set *inside, uint32_t count, byte_writer *writer) {
    for (uint32_t first = 0, end = 0;
         (first = trigger_set_find(inside, true, end, count)) < count;) {
        end = trigger_set_find(inside, false, first, count);
        bytes_put_varint(writer, end - first);
        bytes_put_varint(writer, first);
    }
    bytes_put_varint(writer, 0);
}

void triggers_save_visits(const trigger_watch *watch, byte_writer *writer) {
    for (uint32_t kind = 0; kind < VISITOR_KINDS; kind++) {
        for (uint32_t slot = 0; slot < watch->visitors[kind].count; slot++) {
            const trigger_visitor *visitor = &watch->visitors[kind].items[slot];
            if (trigger_set_find(&visitor->inside, true, 0, watch->count) < watch->count) {
                bytes_put_varint(writer, (uint64_t)visitor->told_id);
                bytes_put_varint(writer, kind + WITH_RUNS);
                save_runs(&visitor->inside, watch->count, writer);
            }
        }
    }
    bytes_put_varint(writer, 0);
}

/* `now` has the present index of each trigger of the saved level. */
static void restore_runs(trigger_set *inside, const int32_t *now, uint32_t count,
                         byte_reader *reader) {
    for (uint64_t length; (length = bytes_get_up_to(reader, count)) != 0;) {
        const uint64_t first = bytes_get_up_to(reader, count - length);
        for (uint64_t i = first; i < first + length; i++) {
            if (now[i] >= 0) {
                trigger_set_put(inside, (uint32_t)now[i], true);
            }
        }
    }
}

bool triggers_restore_visits(trigger_watch *watch, const level_desc *level, const level_desc *saved,
                             byte_reader *reader) {
    int32_t now[LEVEL_MAX_TRIGGERS];
    for (uint32_t i = 0; i < saved->triggers.count; i++) {
        now[i] = find_trigger(level, i, saved->triggers.items[i].name);
    }
    for (sim_id id; (id = id_read(reader)) != 0;) {
        const uint64_t code = bytes_get_up_to(reader, ENTITY_PERSON + WITH_RUNS);
        trigger_visitor *visitor =
            triggers_visitor(watch, (entity_ref){(entity_kind)(code % WITH_RUNS), id});
        if (visitor == NULL) {
            return false;
        }
        visitor->id = visitor->told_id = id;
        const int32_t single = code < WITH_RUNS ? trigger_read(level, reader) : -1;
        if (code >= WITH_RUNS) {
            restore_runs(&visitor->inside, now, saved->triggers.count, reader);
        } else if (single >= 0) {
            trigger_set_put(&visitor->inside, (uint32_t)single, true);
        }
    }
    return true;
}

/* ---- Moves ---- */

void triggers_save_moves(const trigger_watch *watch, byte_writer *writer) {
    uint64_t tick = 0;
    for (uint32_t i = watch->first_move; i < watch->move_end; tick = watch->moves[i++].tick) {
        const trigger_move *move = &watch->moves[i];
        bytes_put_varint(writer, (uint64_t)move->visitor.id);
        bytes_put_varint(writer, move->visitor.kind);
        bytes_put_varint(writer, move->part);
        bytes_put_varint(writer, move->tick - tick);
        bytes_put_signed(writer, move->from.x);
        bytes_put_signed(writer, move->from.z);
        bytes_put_signed(writer, move->to.x - move->from.x);
        bytes_put_signed(writer, move->to.z - move->from.z);
    }
    bytes_put_varint(writer, 0);
    bytes_put_varint(writer, watch->next_trigger);
}

static int64_t read_coordinate(byte_reader *reader, int64_t base) {
    const int64_t limit = MAX_COORDINATE_M * ONE(16);
    return fixed_limit(base + fixed_limit(bytes_get_signed(reader), 2 * limit), limit);
}

bool triggers_restore_moves(trigger_watch *watch, bool level_is_edited, byte_reader *reader) {
    trigger_move move = {0};
    while ((move.visitor.id = id_read(reader)) != 0) {
        move.visitor.kind = (entity_kind)bytes_get_up_to(reader, ENTITY_PERSON);
        move.part = (move_part)bytes_get_up_to(reader, MOVE_ENTRIES);
        move.tick += bytes_get_varint(reader);
        move.from.x = read_coordinate(reader, 0);
        move.from.z = read_coordinate(reader, 0);
        move.to.x = read_coordinate(reader, move.from.x);
        move.to.z = read_coordinate(reader, move.from.z);
        trigger_visitor *visitor = triggers_visitor(watch, move.visitor);
        if (visitor == NULL || !triggers_add_move(watch, &move)) {
            return false;
        }
        visitor->id = move.part == MOVE_REMOVAL ? 0 : move.visitor.id;
        visitor->to = move.to;
        visitor->is_located = true;
    }
    const uint32_t next_trigger = (uint32_t)bytes_get_up_to(reader, LEVEL_MAX_TRIGGERS);
    watch->next_trigger = level_is_edited || triggers_backlog(watch) == 0 ? 0 : next_trigger;
    return true;
}
