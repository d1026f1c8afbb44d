#include "net/client/replica.h"

#include "net/snapshot/command_code.h"

sim_world *replica_create_world(const sim_level *level, sim_path path, uint32_t views) {
    return world_create(&(world_desc){.level = level,
                                      .max_boats = views * view_capacity(ENTITY_BOAT),
                                      .max_people = views * view_capacity(ENTITY_PERSON),
                                      .path = path});
}

bool replica_init(client_replica *replica, const sim_level *level, sim_path path) {
    replica->world = replica_create_world(level, path, 1);
    bool made = replica->world != NULL &&
                entity_set_init(&replica->pending.states, replica->world) &&
                entity_set_init(&replica->evidence.states, replica->world) &&
                environment_save(&replica->level_environment, replica->world);
    for (uint32_t i = 0; made && i < BASELINE_COUNT; i++) {
        made = entity_set_init(&replica->baselines[i].states, replica->world);
    }
    return made;
}

void replica_free(client_replica *replica) {
    for (uint32_t i = 0; i < BASELINE_COUNT; i++) {
        baseline_free(&replica->baselines[i]);
    }
    baseline_free(&replica->pending);
    baseline_free(&replica->evidence);
    environment_discard(&replica->level_environment);
    environment_discard(&replica->transferred);
    world_destroy(replica->world);
}

void replica_forget(client_replica *replica) {
    for (uint32_t i = 0; i < BASELINE_COUNT; i++) {
        replica->baselines[i].valid = false;
    }
    replica->latest = NULL;
}

static uint32_t slot_of(const client_replica *replica, uint64_t tick) {
    return baseline_slot(tick, level_tick_rate(world_level(replica->world)));
}

const client_baseline *replica_baseline(const client_replica *replica, uint64_t tick) {
    const client_baseline *baseline = &replica->baselines[slot_of(replica, tick)];
    return baseline->valid && baseline->tick == tick ? baseline : NULL;
}

static bool decode_command(const snapshot_command *wire, const sim_world *world,
                           received_command *received) {
    return command_code_read(received, (byte_reader){.data = wire->bytes, .size = wire->size},
                             world);
}

/* ---- Where resimulation starts ---- */

/* A baseline is a round trip old, but the latest snapshot is as exact and far nearer. Resimulation
 * can start there if that snapshot holds every resimulated entity, and no command before it adds
 * one. */
static bool start_at_latest(client_replica *replica, const net_snapshot *snapshot) {
    const client_baseline *latest = replica->latest;
    for (uint32_t i = 0; i < snapshot->command_count && snapshot->commands[i].tick < latest->tick;
         i++) {
        received_command received;
        if (!decode_command(&snapshot->commands[i], replica->world, &received) ||
            command_adds_entity(&received.command)) {
            return false;
        }
    }
    world_reset(replica->world, latest->tick);
    environment_restore(&latest->environment, replica->world);
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (!fate_is_resimulated(entry->fate)) {
            continue;
        }
        const int32_t *state = entity_set_get(&latest->states, entry->kind, *entry->then);
        if (state == NULL || !world_put(replica->world, entry->kind, state, NULL)) {
            return false;
        }
    }
    return true;
}

static bool start_at_baseline(client_replica *replica, const net_snapshot *snapshot) {
    const client_baseline *baseline = replica_baseline(replica, snapshot->header.since);
    world_reset(replica->world, baseline->tick);
    environment_restore(&baseline->environment, replica->world);
    for (uint32_t i = 0; i < snapshot->entry_count; i++) {
        const snapshot_entry *entry = &snapshot->entries[i];
        if (fate_is_resimulated(entry->fate) &&
            !world_put(replica->world, entry->kind, entry->then, NULL)) {
            return false;
        }
    }
    return true;
}

bool replica_take_environment(client_replica *replica, const transfer_receiver *transfer) {
    byte_reader reader = {.data = transfer->data, .size = transfer->size};
    world_reset(replica->world, world_tick(replica->world));
    const bool taken = world_decode_environment_against(
                           replica->world, &replica->transferred.additions, &reader, NULL) &&
                       environment_save(&replica->transferred, replica->world);
    if (!taken) {
        environment_discard(&replica->transferred);
    }
    return taken;
}

static replica_outcome start_afresh(client_replica *replica, const snapshot_header *header,
                                    const transfer_receiver *transfer) {
    world_reset(replica->world, header->since);
    if (header->environment == 0) {
        environment_restore(&replica->level_environment, replica->world);
        return REPLICA_AGREES;
    }
    if (transfer->number != header->environment || transfer->received < transfer->size) {
        return REPLICA_LACKS_ENVIRONMENT;
    }
    if (replica->transferred.bytes == NULL) {
        return REPLICA_MALFORMED;
    }
    environment_restore(&replica->transferred, replica->world);
    return REPLICA_AGREES;
}

static replica_outcome choose_start(client_replica *replica, const net_snapshot *snapshot,
                                    const transfer_receiver *transfer) {
    if (!snapshot->header.has_baseline) {
        return start_afresh(replica, &snapshot->header, transfer);
    }
    return start_at_latest(replica, snapshot) || start_at_baseline(replica, snapshot)
               ? REPLICA_AGREES
               : REPLICA_MALFORMED;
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

static void keep_events(client_replica *replica) {
    if (replica->latest == NULL || world_tick(replica->world) <= replica->latest->tick) {
        return;
    }
    uint32_t count = 0;
    const sim_event *events = world_events(replica->world, &count);
    for (uint32_t i = 0; i < count && replica->event_count < EVENT_QUEUE_CAPACITY; i++) {
        replica->events[replica->event_count++] = events[i];
    }
}

/* A command that is refused here was accepted by the server, and the hash will say so. */
static bool play(client_replica *replica, const net_snapshot *snapshot) {
    sim_world *world = replica->world;
    replica->event_count = 0;
    for (uint32_t next = 0; world_tick(world) < snapshot->header.tick;) {
        for (; next < snapshot->command_count && snapshot->commands[next].tick <= world_tick(world);
             next++) {
            received_command received;
            if (!decode_command(&snapshot->commands[next], world, &received)) {
                return false;
            }
            if (snapshot->commands[next].tick == world_tick(world)) {
                world_apply(world, &received.command, NULL);
            }
        }
        set_inputs(world, snapshot);
        world_step(world);
        keep_events(replica);
        if (replica->hook.after_step != NULL) {
            replica->hook.after_step(replica->hook.context, world);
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

replica_outcome replica_compute(client_replica *replica, const net_snapshot *snapshot,
                                const transfer_receiver *transfer) {
    const replica_outcome started = choose_start(replica, snapshot, transfer);
    if (started != REPLICA_AGREES) {
        return started;
    }
    if (!play(replica, snapshot) || !put_whole_states(replica->world, snapshot)) {
        return REPLICA_MALFORMED;
    }
    client_baseline *pending = &replica->pending;
    pending->tick = snapshot->header.tick;
    entity_set_capture(&pending->states, replica->world);
    if (!environment_save(&pending->environment, replica->world)) {
        return REPLICA_NO_MEMORY;
    }
    const uint32_t hash = snapshot_hash(&snapshot->header, pending->environment.hash,
                                        entity_set_hash(&pending->states));
    return hash == snapshot->hash ? REPLICA_AGREES : REPLICA_DIFFERS;
}

static void move_pending(client_replica *replica, client_baseline *to) {
    const client_baseline evicted = *to;
    *to = replica->pending;
    to->valid = true;
    replica->pending = evicted;
}

void replica_commit(client_replica *replica) {
    client_baseline *slot = &replica->baselines[slot_of(replica, replica->pending.tick)];
    move_pending(replica, slot);
    replica->latest = slot;
}

bool replica_keep_evidence(client_replica *replica) {
    const uint64_t pause =
        (uint64_t)EVIDENCE_PAUSE_SECONDS * level_tick_rate(world_level(replica->world));
    if (replica->evidence.valid && replica->pending.tick < replica->evidence.tick + pause) {
        return false;
    }
    move_pending(replica, &replica->evidence);
    replica->evidence_sent = 0;
    return true;
}

bool replica_write_evidence(client_replica *replica, net_message *message) {
    const client_baseline *kept = &replica->evidence;
    return evidence_write(message, (evidence_header){kept->tick, (uint32_t)kept->environment.hash},
                          level_physics(world_level(replica->world)), &kept->states,
                          &replica->evidence_sent);
}
