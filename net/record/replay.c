#include "net/record/replay.h"

#include "net/record/entry.h"

#include <inttypes.h>

static byte_reader body_of(const twr_chunk *chunk) {
    return (byte_reader){.data = chunk->body, .size = chunk->size};
}

/* Puts what was being read in front of the problem that a decoder found. */
static twr_status undecodable(const char *what, const sim_problem *cause, sim_problem *problem) {
    return TWR_FAIL(TWR_DAMAGED, problem, "%s is invalid: %s%s%s", what, cause->path,
                    cause->path[0] != '\0' ? ": " : "", cause->message);
}

/* The next chunk that this build knows. */
static twr_status next_chunk(twr_replay *replay, twr_chunk *chunk, sim_problem *problem) {
    for (;;) {
        const twr_status status = replay->source.next(replay->source.context, chunk, problem);
        if (status != TWR_OK) {
            return status;
        }
        if (chunk->type >= TWR_CHUNK_START && chunk->type <= TWR_CHUNK_END &&
            (chunk->flags & ~TWR_OPTIONAL) == 0) {
            return TWR_OK;
        }
        if ((chunk->flags & TWR_OPTIONAL) == 0) {
            return TWR_FAIL(TWR_NEWER, problem, "it needs a chunk of type %u with flags %u",
                            chunk->type, chunk->flags);
        }
    }
}

static twr_status out_of_place(const twr_chunk *chunk, sim_problem *problem) {
    return TWR_FAIL(TWR_DAMAGED, problem, "a chunk of type %u for tick %" PRIu64 " is out of place",
                    chunk->type, chunk->tick);
}

/* ---- The beginning ---- */

static twr_status read_start(twr_replay *replay, const twr_chunk *chunk, sim_problem *problem) {
    byte_reader body = body_of(chunk);
    const uint64_t format = bytes_get_varint(&body);
    if (format > TWR_FORMAT) {
        return TWR_FAIL(TWR_NEWER, problem, "it has format %" PRIu64 ", and this build reads %d",
                        format, TWR_FORMAT);
    }
    const uint64_t physics = bytes_get_varint(&body);
    if (physics > PHYSICS_VERSION) {
        return TWR_FAIL(TWR_NEWER, problem, "it has physics %" PRIu64 ", and this build runs %d",
                        physics, PHYSICS_VERSION);
    }
    const uint64_t max_boats = bytes_get_varint(&body);
    const uint64_t max_people = bytes_get_varint(&body);
    if (body.failed || format == 0 || max_boats > ID_SLOTS || max_people > ID_SLOTS) {
        return TWR_FAIL(TWR_DAMAGED, problem, "the start chunk is malformed");
    }
    replay->shape = (world_desc){
        .max_boats = (uint32_t)max_boats, .max_people = (uint32_t)max_people, .path = replay->path};
    return TWR_OK;
}

static twr_status read_level(twr_replay *replay, const twr_chunk *chunk, sim_problem *problem) {
    byte_reader body = body_of(chunk);
    sim_problem cause;
    replay->level = level_decode(&body, &cause);
    if (replay->level == NULL) {
        return undecodable("the level", &cause, problem);
    }
    replay->shape.level = replay->level;
    replay->world = world_create(&replay->shape);
    replay->keyframe = world_create(&replay->shape);
    return replay->world != NULL && replay->keyframe != NULL
               ? TWR_OK
               : TWR_FAIL(TWR_UNREADABLE, problem, "out of memory");
}

static twr_status load_keyframe(sim_world *world, const twr_chunk *chunk, sim_problem *problem) {
    byte_reader body = body_of(chunk);
    const uint64_t hash = bytes_get_le(&body, 8);
    sim_problem cause;
    if (!world_decode(world, &body, &cause)) {
        return undecodable("a keyframe", &cause, problem);
    }
    return world_tick(world) == chunk->tick && world_hash(world) == hash
               ? TWR_OK
               : TWR_FAIL(TWR_DAMAGED, problem, "a keyframe disagrees with its own tick or hash");
}

static twr_status read_first_keyframe(twr_replay *replay, const twr_chunk *chunk,
                                      sim_problem *problem) {
    const twr_status status = load_keyframe(replay->world, chunk, problem);
    if (status == TWR_OK) {
        replay->begun = true;
        replay->tick = chunk->tick;
        replay->hash = world_hash(replay->world);
    }
    return status;
}

twr_status twr_replay_begin(twr_replay *replay, sim_problem *problem) {
    static const struct {
        twr_chunk_type type;
        twr_status (*read)(twr_replay *, const twr_chunk *, sim_problem *);
    } opening[] = {
        {TWR_CHUNK_START, read_start},
        {TWR_CHUNK_LEVEL, read_level},
        {TWR_CHUNK_KEYFRAME, read_first_keyframe},
    };
    twr_status status = TWR_OK;
    for (size_t i = 0; status == TWR_OK && i < sizeof opening / sizeof *opening; i++) {
        twr_chunk chunk;
        status = next_chunk(replay, &chunk, problem);
        if (status == TWR_OK) {
            status = chunk.type == opening[i].type ? opening[i].read(replay, &chunk, problem)
                                                   : out_of_place(&chunk, problem);
        }
    }
    return status;
}

/* ---- Stepping ---- */

static twr_status compare(twr_replay *replay, uint64_t replayed, uint64_t recorded,
                          sim_problem *problem) {
    if (replayed == recorded) {
        return TWR_OK;
    }
    replay->bad_tick = world_tick(replay->world);
    return TWR_FAIL(TWR_MISMATCH, problem,
                    "the recording has hash %016" PRIx64 ", and the replay %016" PRIx64, recorded,
                    replayed);
}

static twr_status read_chunk(twr_replay *replay, sim_problem *problem) {
    twr_chunk chunk;
    twr_status status = next_chunk(replay, &chunk, problem);
    if (status != TWR_OK) {
        return status;
    }
    byte_reader body = body_of(&chunk);
    switch (chunk.tick == replay->tick ? chunk.type : 0) {
    case TWR_CHUNK_TICKS:
        replay->entries = body;
        return TWR_OK;
    case TWR_CHUNK_KEYFRAME:
        status = load_keyframe(replay->keyframe, &chunk, problem);
        return status == TWR_OK
                   ? compare(replay, replay->hash, world_hash(replay->keyframe), problem)
                   : status;
    case TWR_CHUNK_END:
        return compare(replay, replay->hash, bytes_get_le(&body, 8), problem);
    default:
        return out_of_place(&chunk, problem);
    }
}

/* Or 0. A world keeps its people in order of slot. */
static sim_id person_in_slot(const sim_world *world, uint32_t slot) {
    uint32_t low = 0;
    uint32_t high = world_count(world, ENTITY_PERSON);
    while (low < high) {
        const uint32_t middle = low + (high - low) / 2;
        const sim_id person = world_id_at(world, ENTITY_PERSON, middle);
        if (id_slot(person) == slot) {
            return person;
        }
        if (id_slot(person) < slot) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return 0;
}

static twr_status apply(twr_replay *replay, const twr_entry *entry, sim_problem *problem) {
    sim_world *world = replay->world;
    sim_problem cause;
    if (entry->kind == TWR_ENTRY_COMMAND) {
        if (world_apply(world, entry->command, &cause)) {
            return TWR_OK;
        }
        problem_set(problem, "", "the replay refuses a recorded `%s`: %s",
                    command_info_of(entry->command->type)->name, cause.message);
    } else {
        if (world_set_input(world, person_in_slot(world, entry->slot), entry->input)) {
            return TWR_OK;
        }
        problem_set(problem, "", "the replay has nobody in slot %" PRIu32 " to take an input",
                    entry->slot);
    }
    replay->bad_tick = replay->tick + 1;
    return TWR_MISMATCH;
}

static twr_status step(twr_replay *replay, uint64_t recorded, sim_problem *problem) {
    world_step(replay->world);
    const twr_status status = compare(replay, world_hash(replay->world), recorded, problem);
    if (status == TWR_OK) {
        replay->tick = world_tick(replay->world);
        replay->hash = recorded;
    }
    return status;
}

twr_status twr_replay_step(twr_replay *replay, sim_problem *problem) {
    twr_status status = TWR_OK;
    while (status == TWR_OK && bytes_left(&replay->entries) == 0) {
        status = read_chunk(replay, problem);
    }
    /* A chunk holds whole ticks, so running out before the step is one more malformed entry. */
    while (status == TWR_OK) {
        twr_entry entry;
        sim_command command;
        sim_problem cause;
        if (!twr_entry_decode(&entry, &command, &replay->entries, &cause)) {
            return undecodable("a tick", &cause, problem);
        }
        if (entry.kind == TWR_ENTRY_STEP) {
            return step(replay, entry.hash, problem);
        }
        status = apply(replay, &entry, problem);
    }
    return status;
}

void twr_replay_free(twr_replay *replay) {
    world_destroy(replay->keyframe);
    world_destroy(replay->world);
    level_destroy(replay->level);
}
