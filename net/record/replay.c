#include "net/record/replay.h"

#include "sim/number/assert.h"
#include "sim/step/load.h"
#include "sim/step/migrate.h"
#include "sim/step/physics.h"

#include <inttypes.h>

enum {
    NEAR_SECONDS = 5 /* To seek ahead by less, stepping is cheaper than finding a keyframe. */
};

static byte_reader body_of(const twr_chunk *chunk) {
    return (byte_reader){.data = chunk->body, .size = chunk->size};
}

/* Puts what was being read in front of the problem that a decoder found. */
static twr_status undecodable(const char *what, const sim_problem *cause, sim_problem *problem) {
    return TWR_FAIL(TWR_DAMAGED, problem, "%s is invalid: %s%s%s", what, cause->path,
                    cause->path[0] != '\0' ? ": " : "", cause->message);
}

static twr_status out_of_place(const twr_chunk *chunk, sim_problem *problem) {
    return TWR_FAIL(TWR_DAMAGED, problem, "a chunk of type %u for tick %" PRIu64 " is out of place",
                    chunk->type, chunk->tick);
}

/* Stores the status, and for a failure a problem that says where in the file the cause lies. */
static bool settle(twr_replay *replay, twr_status status, const sim_problem *cause) {
    sim_problem *problem = &replay->problem;
    replay->status = status;
    if (status == TWR_OK || twr_replay_holds(replay)) {
        return status == TWR_OK;
    }
    switch (status) {
    case TWR_TRUNCATED:
        return problem_set(problem, replay->file, "cut off before its first keyframe");
    case TWR_MISMATCH:
        return problem_set(problem, replay->file, "mismatch at tick %" PRIu64 ": %s",
                           world_tick(replay->world), cause->message);
    case TWR_DAMAGED:
        return problem_set(problem, replay->file, "damaged at byte %" PRIu64 ": %s",
                           twr_reader_offset(replay->reader), cause->message);
    case TWR_NEWER:
        return problem_set(problem, replay->file,
                           "made by a newer Truewake: %s (at byte %" PRIu64 ")", cause->message,
                           twr_reader_offset(replay->reader));
    default:
        return problem_set(problem, replay->file, "%s", cause->message);
    }
}

bool twr_replay_holds(const twr_replay *replay) {
    return replay->begun && (replay->status == TWR_OK || replay->status == TWR_ENDED ||
                             replay->status == TWR_TRUNCATED);
}

/* ---- Chunks ---- */

static twr_status read_note(twr_replay *replay, const twr_chunk *chunk, sim_problem *problem) {
    byte_reader body = body_of(chunk);
    if (chunk->type == TWR_CHUNK_NAMES && !twr_names_decode(&replay->names, &body)) {
        return TWR_FAIL(TWR_DAMAGED, problem, "a list of names is malformed");
    }
    return twr_notebook_read(&replay->notes, chunk, problem);
}

/* The next chunk that is not a note, and that this build knows. */
static twr_status next_chunk(twr_replay *replay, twr_chunk *chunk, sim_problem *problem) {
    twr_status status = TWR_OK;
    while (status == TWR_OK &&
           (status = twr_reader_next(replay->reader, chunk, problem)) == TWR_OK) {
        const bool plain = (chunk->flags & ~TWR_OPTIONAL) == 0;
        if (plain && chunk->type >= TWR_CHUNK_START && chunk->type <= TWR_CHUNK_END) {
            break;
        }
        if ((chunk->flags & TWR_OPTIONAL) == 0) {
            return TWR_FAIL(TWR_NEWER, problem, "it needs a chunk of type %u with flags %u",
                            chunk->type, chunk->flags);
        }
        status = plain ? read_note(replay, chunk, problem) : TWR_OK;
    }
    return status;
}

typedef twr_status chunk_handler(twr_replay *, const twr_chunk *, sim_problem *);

static twr_status expect(twr_replay *replay, twr_chunk_type type, chunk_handler *read,
                         sim_problem *problem) {
    twr_chunk chunk;
    const twr_status status = next_chunk(replay, &chunk, problem);
    if (status != TWR_OK) {
        return status;
    }
    return chunk.type == type ? read(replay, &chunk, problem) : out_of_place(&chunk, problem);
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
    if (physics > physics_newest()) {
        return TWR_FAIL(TWR_NEWER, problem,
                        "it has physics %" PRIu64 ", and this build runs up to %" PRIu32, physics,
                        physics_newest());
    }
    const uint64_t max_boats = bytes_get_varint(&body);
    const uint64_t max_people = bytes_get_varint(&body);
    if (body.failed || format == 0 || max_boats > ID_SLOTS || max_people > ID_SLOTS) {
        return TWR_FAIL(TWR_DAMAGED, problem, "the start chunk is malformed");
    }
    replay->format = (uint32_t)format;
    replay->shape.max_boats = (uint32_t)max_boats;
    replay->shape.max_people = (uint32_t)max_people;
    return TWR_OK;
}

static twr_status read_level(twr_replay *replay, const twr_chunk *chunk, sim_problem *problem) {
    byte_reader body = body_of(chunk);
    sim_problem cause;
    replay->level = level_decode(&body, &cause);
    if (replay->level == NULL) {
        return undecodable("the level", &cause, problem);
    }
    replay->first_offset = twr_reader_next_offset(replay->reader);
    replay->shape.level = replay->level;
    replay->world = world_create(&replay->shape);
    replay->recorded_world = world_create(&replay->shape);
    return replay->world != NULL && replay->recorded_world != NULL
               ? TWR_OK
               : TWR_FAIL(TWR_UNREADABLE, problem, "out of memory");
}

/* Loads into `recorded_world`, so that a bad keyframe leaves the replay's own world as it was. */
static twr_status load_keyframe(twr_replay *replay, const twr_chunk *chunk, sim_problem *problem) {
    byte_reader body = body_of(chunk);
    const uint64_t hash = bytes_get_le(&body, 8);
    sim_world *world = replay->recorded_world;
    sim_problem cause;
    if (!world_decode(world, &body, &cause)) {
        return undecodable("a keyframe", &cause, problem);
    }
    twr_notebook_settle(&replay->notes);
    return world_tick(world) == chunk->tick && world_hash(world) == hash
               ? TWR_OK
               : TWR_FAIL(TWR_DAMAGED, problem, "a keyframe disagrees with its own tick or hash");
}

static twr_status go_to_keyframe(twr_replay *replay, const twr_chunk *chunk, sim_problem *problem) {
    const twr_status status = load_keyframe(replay, chunk, problem);
    if (status == TWR_OK) {
        world_copy(replay->world, replay->recorded_world);
        replay->tick = chunk->tick;
        replay->hash = world_hash(replay->world);
    }
    return status;
}

bool twr_replay_open(twr_replay *replay, const twr_origin *origin, sim_path path) {
    sim_problem cause = {0};
    *replay = (twr_replay){.file = origin->file != NULL ? origin->file : "",
                           .reader = twr_reader_open(origin, &cause),
                           .shape.path = path};
    twr_status status = replay->reader != NULL ? TWR_OK : TWR_UNREADABLE;
    status = status ? status : expect(replay, TWR_CHUNK_START, read_start, &cause);
    status = status ? status : expect(replay, TWR_CHUNK_LEVEL, read_level, &cause);
    status = status ? status : expect(replay, TWR_CHUNK_KEYFRAME, go_to_keyframe, &cause);
    replay->begun = status == TWR_OK;
    replay->first_tick = replay->tick;
    return settle(replay, status, &cause);
}

void twr_replay_close(twr_replay *replay) {
    twr_reader_close(replay->reader);
    twr_names_free(&replay->names);
    twr_notebook_free(&replay->notes);
    world_destroy(replay->recorded_world);
    world_destroy(replay->world);
    level_destroy(replay->level);
}

/* ---- Stepping ---- */

static twr_status compare(twr_replay *replay, uint64_t recorded, sim_problem *problem) {
    const uint64_t replayed = world_hash(replay->world);
    replay->recorded_hash = recorded;
    return replayed == recorded
               ? TWR_OK
               : TWR_FAIL(TWR_MISMATCH, problem,
                          "the recording has hash %016" PRIx64 ", and the replay %016" PRIx64,
                          recorded, replayed);
}

static twr_status check_keyframe(twr_replay *replay, const twr_chunk *chunk, sim_problem *problem) {
    twr_status status = load_keyframe(replay, chunk, problem);
    if (status == TWR_OK) {
        status = compare(replay, world_hash(replay->recorded_world), problem);
        replay->has_recorded_world =
            status == TWR_MISMATCH && chunk->tick == world_tick(replay->world);
    }
    return status;
}

static twr_status read_chunk(twr_replay *replay, sim_problem *problem) {
    twr_chunk chunk;
    const twr_status status = next_chunk(replay, &chunk, problem);
    if (status != TWR_OK) {
        return status;
    }
    byte_reader body = body_of(&chunk);
    switch (chunk.tick == world_tick(replay->world) ? chunk.type : 0) {
    case TWR_CHUNK_TICKS:
        replay->entries = body;
        return TWR_OK;
    case TWR_CHUNK_KEYFRAME:
        return check_keyframe(replay, &chunk, problem);
    case TWR_CHUNK_END:
        twr_notebook_settle(&replay->notes);
        return compare(replay, bytes_get_le(&body, 8), problem);
    default:
        return out_of_place(&chunk, problem);
    }
}

/* 0 if the slot is empty. A world keeps its people in order of slot. */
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

static bool apply_command(twr_replay *replay, const sim_command *command, sim_problem *problem) {
    if (replay->hooks.command != NULL) {
        replay->hooks.command(replay->hooks.context, command);
    }
    twr_names_learn(&replay->names, command);
    sim_problem cause;
    return world_apply(replay->world, command, &cause) ||
           problem_set(problem, "", "the replay refuses a recorded `%s`: %s",
                       command_info_of(command->type)->name, cause.message);
}

static bool apply_input(twr_replay *replay, const twr_entry *entry, sim_problem *problem) {
    const sim_id person = person_in_slot(replay->world, entry->slot);
    if (replay->hooks.input != NULL && person != 0) {
        replay->hooks.input(replay->hooks.context, person, entry->input);
    }
    return world_set_input(replay->world, person, entry->input) ||
           problem_set(problem, "", "the replay has nobody in slot %" PRIu32 " to take an input",
                       entry->slot);
}

static void tell_messages(twr_replay *replay) {
    twr_message message;
    while (twr_notebook_take_message(&replay->notes, replay->tick + 1, &message)) {
        if (replay->hooks.message != NULL) {
            replay->hooks.message(replay->hooks.context, &message);
        }
    }
}

/* An entry that is refused is a mismatch too, and the more telling one. */
static twr_status step(twr_replay *replay, uint64_t recorded, bool refused, sim_problem *problem) {
    tell_messages(replay);
    world_step(replay->world);
    const bool ends_chunk = bytes_left(&replay->entries) == 0;
    if (compare(replay, recorded, refused ? NULL : problem) != TWR_OK || refused) {
        if (ends_chunk) {
            read_chunk(replay, NULL); /* It may be this tick's keyframe. */
        }
        return TWR_MISMATCH;
    }
    replay->tick = world_tick(replay->world);
    replay->hash = recorded;
    if (ends_chunk) {
        twr_notebook_settle(&replay->notes);
    }
    return TWR_OK;
}

static twr_status play_tick(twr_replay *replay, sim_problem *problem) {
    ASSERT(replay->begun && replay->status == TWR_OK);
    while (bytes_left(&replay->entries) == 0) {
        const twr_status status = read_chunk(replay, problem);
        if (status != TWR_OK) {
            return status;
        }
    }
    /* A chunk holds whole ticks, so running out before the step is one more malformed entry. */
    for (bool refused = false;;) {
        twr_entry entry;
        sim_command command;
        sim_problem cause;
        if (!twr_entry_decode(&entry, &command, &replay->entries, &cause)) {
            return undecodable("a tick", &cause, problem);
        }
        if (entry.kind == TWR_ENTRY_STEP) {
            return step(replay, entry.hash, refused, problem);
        }
        sim_problem *first = refused ? NULL : problem;
        refused |= !(entry.kind == TWR_ENTRY_COMMAND ? apply_command(replay, entry.command, first)
                                                     : apply_input(replay, &entry, first));
    }
}

bool twr_replay_step(twr_replay *replay) {
    sim_problem cause;
    return replay->status == TWR_OK && settle(replay, play_tick(replay, &cause), &cause);
}

bool twr_replay_apply_unstepped(twr_replay *replay) {
    const byte_writer *state = &replay->notes.states[TWR_STATE_UNSTEPPED];
    for (byte_reader entries = {.data = state->data, .size = state->size};
         bytes_left(&entries) > 0;) {
        twr_entry entry;
        sim_command command;
        if (!twr_entry_decode(&entry, &command, &entries, NULL) ||
            (entry.kind == TWR_ENTRY_COMMAND && !apply_command(replay, &command, NULL))) {
            return false;
        }
    }
    return true;
}

bool twr_replay_migrate(twr_replay *replay, sim_problem *problem) {
    world_destroy(replay->recorded_world);
    replay->recorded_world = NULL;
    replay->has_recorded_world = false;
    sim_problem cause;
    return world_migrate_physics(&replay->world, &replay->level, replay->shape.path, &cause) ||
           problem_set(problem, replay->file, "cannot resume under physics %" PRIu32 ": %s%s%s",
                       physics_newest(), cause.path, cause.path[0] != '\0' ? ": " : "",
                       cause.message);
}

uint64_t twr_replay_skim(twr_replay *replay, void (*visit)(void *context, const twr_entry *entry),
                         void *context) {
    uint64_t keyframes = 0;
    sim_problem cause;
    twr_chunk chunk;
    twr_status status = replay->status;
    while (status == TWR_OK && (status = next_chunk(replay, &chunk, &cause)) == TWR_OK) {
        keyframes += chunk.type == TWR_CHUNK_KEYFRAME;
        byte_reader entries = body_of(&chunk);
        while (chunk.type == TWR_CHUNK_TICKS && status == TWR_OK && bytes_left(&entries) > 0) {
            twr_entry entry;
            sim_command command;
            sim_problem flaw;
            if (twr_entry_decode(&entry, &command, &entries, &flaw)) {
                visit(context, &entry);
            } else {
                status = undecodable("a tick", &flaw, &cause);
            }
        }
    }
    settle(replay, status, &cause);
    return keyframes;
}

/* ---- Seeking ---- */

/* Puts the reader at the notes of the last keyframe up to `tick`. Skimming costs a small part of
 * stepping from there, so no index is kept. Damage ends the search early, and is reported when
 * stepping reaches it. */
static twr_status find_keyframe(twr_replay *replay, uint64_t tick, sim_problem *problem) {
    twr_reader *reader = replay->reader;
    uint64_t found = replay->first_offset;
    const twr_status status = twr_reader_seek(reader, found, problem);
    twr_chunk chunk;
    for (uint64_t notes = found; status == TWR_OK &&
                                 twr_reader_next_stored(reader, &chunk, NULL) == TWR_OK &&
                                 chunk.tick <= tick;) {
        if (chunk.type == TWR_CHUNK_KEYFRAME) {
            found = notes;
        }
        if ((chunk.flags & TWR_OPTIONAL) == 0) {
            notes = twr_reader_next_offset(reader);
        }
    }
    return status == TWR_OK ? twr_reader_seek(reader, found, problem) : status;
}

bool twr_replay_seek(twr_replay *replay, uint64_t tick) {
    if (!replay->begun) {
        return false;
    }
    const uint64_t near_ticks = NEAR_SECONDS * (uint64_t)level_tick_rate(replay->level);
    tick = tick > replay->first_tick ? tick : replay->first_tick;
    if (replay->status != TWR_OK || tick < replay->tick || tick - replay->tick > near_ticks) {
        replay->entries = (byte_reader){0};
        replay->has_recorded_world = false;
        twr_notebook_free(&replay->notes);
        sim_problem cause;
        twr_status status = find_keyframe(replay, tick, &cause);
        status = status ? status : expect(replay, TWR_CHUNK_KEYFRAME, go_to_keyframe, &cause);
        settle(replay, status, &cause);
    }
    while (replay->tick < tick && twr_replay_step(replay)) {
    }
    return replay->status == TWR_OK;
}
