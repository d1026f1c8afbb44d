#include "net/replication/history.h"

#include "net/snapshot/command_code.h"

#include <assert.h>
#include <stdlib.h>

static void open_frame(match_history *history, const sim_world *world) {
    history->tick = world_tick(world);
    if (history->tick >= history->whole_since + history->frame_count) {
        history->whole_since = history->tick - history->frame_count + 1;
    }
    history_frame *frame = history_at(history, history->tick);
    frame->command_count = frame->byte_count = frame->change_count = frame->link_count = 0;
    entity_set_capture(&frame->states, world);
    history->environment_hash = frame->environment_hash = world_environment_hash(world);
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        for (uint32_t i = 0; i < frame->states.count[kind]; i++) {
            history->hashes[kind][i] = state_hash(kind, entity_set_at(&frame->states, kind, i));
        }
    }
}

bool history_init(match_history *history, const sim_world *world, bool is_resumed) {
    const uint32_t tick_rate = level_tick_rate(world_level(world));
    *history = (match_history){
        .tick_rate = tick_rate,
        .whole_since = world_tick(world) + is_resumed,
        .environment_since = world_tick(world) + is_resumed,
        .frame_count = BASELINE_COUNT * snapshot_interval(tick_rate),
        .link_capacity = FRAME_MAX_COMMANDS,
    };
    history->frames = calloc(history->frame_count, sizeof *history->frames);
    bool made = history->frames != NULL && union_find_init(&history->linked);
    for (entity_kind kind = 0; made && kind < ENTITY_KIND_COUNT; kind++) {
        history->link_capacity += world_capacity(world, kind);
        history->hashes[kind] = calloc(world_capacity(world, kind) + 1, sizeof(uint64_t));
        made = history->hashes[kind] != NULL;
    }
    for (uint32_t i = 0; made && i < history->frame_count; i++) {
        history_frame *frame = &history->frames[i];
        frame->changes = calloc(world_capacity(world, ENTITY_PERSON) + 1, sizeof *frame->changes);
        frame->links = calloc(history->link_capacity, sizeof *frame->links);
        made = entity_set_init(&frame->states, world) && frame->changes && frame->links;
    }
    if (made) {
        open_frame(history, world);
    }
    return made;
}

void history_free(match_history *history) {
    for (uint32_t i = 0; history->frames != NULL && i < history->frame_count; i++) {
        entity_set_free(&history->frames[i].states);
        free(history->frames[i].changes);
        free(history->frames[i].links);
    }
    for (entity_kind kind = 0; kind < ENTITY_KIND_COUNT; kind++) {
        free(history->hashes[kind]);
    }
    free(history->frames);
    union_find_free(&history->linked);
}

static sim_id hull_changed_by(const sim_command *command, bool is_for_all) {
    return command->type == COMMAND_BUILD                  ? (sim_id)command->as.build.boat
           : command->type == COMMAND_REMOVE && is_for_all ? (sim_id)command->as.remove.boat
                                                           : 0;
}

/* Building and removing a boat change the environment too. Such a command goes to every client that
 * has the hull, and the links that it makes keep its boats together. */
void history_add_command(match_history *history, const sim_world *world,
                         const sim_command *command) {
    entity_ref subjects[COMMAND_MAX_SUBJECTS];
    const bool is_for_all = command->type == COMMAND_BUILD ||
                            world_environment_hash(world) != history->environment_hash;
    const uint32_t subject_count = is_for_all ? 0 : command_subjects(command, subjects);
    history->environment_hash = world_environment_hash(world);
    if (subject_count == 0) {
        history->environment_since = history->tick + 1;
    }

    history_frame *frame = history_at(history, history->tick);
    byte_writer writer = {frame->bytes + frame->byte_count, FRAME_COMMAND_BYTES - frame->byte_count,
                          0};
    command_code_write(command, &writer);
    if (!bytes_fit(&writer) || frame->command_count == FRAME_MAX_COMMANDS) {
        history->whole_since = history->tick + 1;
        return;
    }
    frame->byte_count += (uint32_t)writer.size;
    frame->commands[frame->command_count++] = (frame_command){
        .wire = {history->tick, (uint32_t)writer.size, writer.data},
        .subject = subject_count > 0 ? slot_key_of(subjects[0].kind, subjects[0].id) : NO_SLOT,
        .hull = hull_changed_by(command, is_for_all),
        .cuts = command->type == COMMAND_BUILD && command->as.build.parts.count > 0,
        .adds_person = subject_count > 0 && command_info_of(command->type)->creates &&
                       subjects[0].kind == ENTITY_PERSON,
    };
}

void history_add_input(match_history *history, sim_id person, sim_input input) {
    history_frame *frame = history_at(history, history->tick);
    assert(frame->change_count < frame->states.capacity[ENTITY_PERSON]);
    frame->changes[frame->change_count++] = (input_change){NULL, history->tick, person, input};
}

void history_add_step(match_history *history, const sim_world *world) {
    history_frame *frame = history_at(history, history->tick);
    uint32_t count = 0;
    const entity_link *links = world_links(world, &count);
    union_find_clear(&history->linked);
    for (uint32_t i = 0; i < count && history->whole_since <= history->tick; i++) {
        const frame_link link = {slot_key_of(links[i].a.kind, links[i].a.id),
                                 slot_key_of(links[i].b.kind, links[i].b.id)};
        if (frame->link_count == history->link_capacity) {
            history->whole_since = history->tick + 1;
        } else if (union_find_join(&history->linked, link.a, link.b)) {
            frame->links[frame->link_count++] = link;
        }
    }
    open_frame(history, world);
}

size_t history_environment_bits(const match_history *history, uint64_t since) {
    if (since < history->environment_since && since < history->whole_since) {
        return SIZE_MAX;
    }
    size_t bits = 0;
    for (uint64_t tick = since; tick < history->environment_since; tick++) {
        const history_frame *frame = history_at(history, tick);
        for (uint32_t i = 0; i < frame->command_count; i++) {
            if (frame->commands[i].subject == NO_SLOT) {
                bits += snapshot_command_bits(frame->commands[i].wire.size);
            }
        }
    }
    return bits;
}
