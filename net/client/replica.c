#include "net/client/replica.h"

#include <stdlib.h>

sim_world *mirror_create_world(const sim_level *level, sim_path path, uint32_t views) {
    return world_create(&(world_desc){.level = level,
                                      .max_boats = views * view_capacity(ENTITY_BOAT),
                                      .max_people = views * view_capacity(ENTITY_PERSON),
                                      .path = path});
}

bool mirror_init(client_mirror *mirror, const sim_level *level, sim_path path) {
    mirror->world = mirror_create_world(level, path, 1);
    bool made = mirror->world != NULL && entity_set_init(&mirror->pending.states, mirror->world) &&
                entity_set_init(&mirror->evidence.states, mirror->world) &&
                environment_save(&mirror->level_environment, mirror->world);
    for (uint32_t i = 0; made && i < BASELINE_COUNT; i++) {
        made = entity_set_init(&mirror->baselines[i].states, mirror->world);
    }
    return made;
}

void mirror_free(client_mirror *mirror) {
    for (uint32_t i = 0; i < BASELINE_COUNT; i++) {
        baseline_free(&mirror->baselines[i]);
    }
    baseline_free(&mirror->pending);
    baseline_free(&mirror->evidence);
    free(mirror->level_environment.bytes);
    world_destroy(mirror->world);
}

void mirror_forget(client_mirror *mirror) {
    for (uint32_t i = 0; i < BASELINE_COUNT; i++) {
        mirror->baselines[i].valid = false;
    }
    mirror->latest = NULL;
}

static uint32_t slot_of(const client_mirror *mirror, uint64_t tick) {
    return baseline_slot(tick, level_tick_rate(world_level(mirror->world)));
}

const client_baseline *mirror_baseline(const client_mirror *mirror, uint64_t tick) {
    const client_baseline *baseline = &mirror->baselines[slot_of(mirror, tick)];
    return baseline->valid && baseline->tick == tick ? baseline : NULL;
}

static bool decode_command(const snapshot_command *wire, sim_command *command) {
    byte_reader reader = {.data = wire->bytes, .size = wire->size};
    return command_decode(command, &reader, NULL) && bytes_left(&reader) == 0;
}

/* ---- Setting the stage ---- */

/* A baseline is a round trip old, but the latest snapshot is as exact and far nearer. The cast can
 * start there if it holds them all, and no command has added to them by then. */
static bool stage_at_latest(client_mirror *mirror, const net_snapshot *snapshot) {
    const client_baseline *latest = mirror->latest;
    for (uint32_t i = 0; i < snapshot->command_count && snapshot->commands[i].tick < latest->tick;
         i++) {
        sim_command command;
        if (!decode_command(&snapshot->commands[i], &command) ||
            command_info_of(command.type)->creates) {
            return false;
        }
    }
    world_reset(mirror->world, latest->tick);
    environment_restore(&latest->environment, mirror->world);
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (!fate_is_resimulated(entry->fate)) {
            continue;
        }
        const int32_t *state = entity_set_get(&latest->states, entry->kind, *entry->then);
        if (state == NULL || !world_put(mirror->world, entry->kind, state, NULL)) {
            return false;
        }
    }
    return true;
}

static bool stage_at_baseline(client_mirror *mirror, const net_snapshot *snapshot) {
    const client_baseline *baseline = mirror_baseline(mirror, snapshot->header.since);
    world_reset(mirror->world, baseline->tick);
    environment_restore(&baseline->environment, mirror->world);
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (fate_is_resimulated(entry->fate) &&
            !world_put(mirror->world, entry->kind, entry->then, NULL)) {
            return false;
        }
    }
    return true;
}

static mirror_outcome stage_afresh(client_mirror *mirror, const snapshot_header *header,
                                   const transfer_receiver *transfer) {
    world_reset(mirror->world, header->since);
    if (header->environment == 0) {
        environment_restore(&mirror->level_environment, mirror->world);
        return MIRROR_AGREES;
    }
    if (transfer->number != header->environment || transfer->received < transfer->size) {
        return MIRROR_LACKS_ENVIRONMENT;
    }
    byte_reader reader = {.data = transfer->data, .size = transfer->size};
    return world_decode_environment(mirror->world, &reader, NULL) ? MIRROR_AGREES
                                                                  : MIRROR_MALFORMED;
}

static mirror_outcome set_stage(client_mirror *mirror, const net_snapshot *snapshot,
                                const transfer_receiver *environment) {
    if (!snapshot->header.has_baseline) {
        return stage_afresh(mirror, &snapshot->header, environment);
    }
    return stage_at_latest(mirror, snapshot) || stage_at_baseline(mirror, snapshot)
               ? MIRROR_AGREES
               : MIRROR_MALFORMED;
}

/* ---- Playing it ---- */

static void set_inputs(sim_world *world, const net_snapshot *snapshot) {
    const uint64_t tick = world_tick(world);
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        for (const input_change *change = snapshot->entries[i].changes;
             change != NULL && change->tick <= tick; change = change->next) {
            if (change->tick == tick) {
                world_set_input(world, change->person, change->input);
            }
        }
    }
}

static void keep_events(client_mirror *mirror) {
    if (mirror->latest == NULL || world_tick(mirror->world) <= mirror->latest->tick) {
        return;
    }
    uint32_t count = 0;
    const sim_event *events = world_events(mirror->world, &count);
    for (uint32_t i = 0; i < count && mirror->event_count < EVENT_QUEUE_CAPACITY; i++) {
        mirror->events[mirror->event_count++] = events[i];
    }
}

/* A command that is refused here was accepted by the server, and the hash will say so. */
static bool play(client_mirror *mirror, const net_snapshot *snapshot) {
    sim_world *world = mirror->world;
    mirror->event_count = 0;
    for (uint32_t next = 0; world_tick(world) < snapshot->header.tick;) {
        for (; next < snapshot->command_count && snapshot->commands[next].tick <= world_tick(world);
             next++) {
            sim_command command;
            if (!decode_command(&snapshot->commands[next], &command)) {
                return false;
            }
            if (snapshot->commands[next].tick == world_tick(world)) {
                world_apply(world, &command, NULL);
            }
        }
        set_inputs(world, snapshot);
        world_step(world);
        keep_events(mirror);
        if (mirror->hook.after_step != NULL) {
            mirror->hook.after_step(mirror->hook.context, world);
        }
    }
    return true;
}

static bool put_whole_states(sim_world *world, const net_snapshot *snapshot) {
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (fate_given_whole(entry->fate) && !world_put(world, entry->kind, entry->now, NULL)) {
            return false;
        }
    }
    return true;
}

mirror_outcome mirror_compute(client_mirror *mirror, const net_snapshot *snapshot,
                              const transfer_receiver *environment) {
    const mirror_outcome staged = set_stage(mirror, snapshot, environment);
    if (staged != MIRROR_AGREES) {
        return staged;
    }
    if (!play(mirror, snapshot) || !put_whole_states(mirror->world, snapshot)) {
        return MIRROR_MALFORMED;
    }
    client_baseline *pending = &mirror->pending;
    pending->tick = snapshot->header.tick;
    entity_set_capture(&pending->states, mirror->world);
    if (!environment_save(&pending->environment, mirror->world)) {
        return MIRROR_NO_MEMORY;
    }
    const uint32_t hash = snapshot_hash(&snapshot->header, pending->environment.hash,
                                        entity_set_hash(&pending->states));
    return hash == snapshot->hash ? MIRROR_AGREES : MIRROR_DIFFERS;
}

static void move_pending(client_mirror *mirror, client_baseline *to) {
    const client_baseline evicted = *to;
    *to = mirror->pending;
    to->valid = true;
    mirror->pending = evicted;
}

void mirror_commit(client_mirror *mirror) {
    client_baseline *slot = &mirror->baselines[slot_of(mirror, mirror->pending.tick)];
    move_pending(mirror, slot);
    mirror->latest = slot;
}

bool mirror_keep_evidence(client_mirror *mirror) {
    const uint64_t pause =
        (uint64_t)EVIDENCE_PAUSE_SECONDS * level_tick_rate(world_level(mirror->world));
    if (mirror->evidence.valid && mirror->pending.tick < mirror->evidence.tick + pause) {
        return false;
    }
    move_pending(mirror, &mirror->evidence);
    mirror->evidence_sent = 0;
    return true;
}

bool mirror_write_evidence(client_mirror *mirror, net_message *message) {
    const client_baseline *kept = &mirror->evidence;
    return evidence_write(message, (evidence_header){kept->tick, (uint32_t)kept->environment.hash},
                          level_physics(world_level(mirror->world)), &kept->states,
                          &mirror->evidence_sent);
}
