/* What a match remembers of its boats, as records. */
#include "net/match/match_state.h"

#include <inttypes.h>
#include <string.h>

/* clang-format off */
#define SAVED_BOAT_ROWS(X) \
    X(WHOLE, boat,          "Its id in the world", 1, INT32_MAX, REQUIRED) \
    X(WHOLE, made_for,      "The person for whom it was made", 0, INT32_MAX, 0) \
    X(FLAG,  abandoned,     "Whether they are done with it", 0) \
    X(WHOLE, derelict_tick, "When it was wrecked or abandoned", 0, INT64_MAX - 1, 0) \
    X(TEXT,  owner,         "Whose account it is", NAME_CAPACITY) \
    X(FLAG,  owner_is_away, "Whether they left it behind", 0)

RECORD_DECLARE(saved_boat, SAVED_BOAT_ROWS);
RECORD_DEFINE(saved_boat, SAVED_BOAT_ROWS)
/* clang-format on */

uint32_t match_export_fleet(const server_match *match, byte_writer *writer) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        const sim_id boat = world_id_at(match->world, ENTITY_BOAT, i);
        const boat_record *record = &match->boats[id_slot(boat)];
        if (record->boat == boat && (record->made_for != 0 || record->abandoned ||
                                     record->derelict_tick != 0 || record->owner[0] != '\0')) {
            saved_boat saved = {boat, record->made_for, record->abandoned,
                                (int64_t)record->derelict_tick,
                                .owner_is_away = record->owner_is_away};
            memcpy(saved.owner, record->owner, sizeof saved.owner);
            record_encode(saved_boat_schema(), &saved, writer);
            count++;
        }
    }
    return count;
}

bool match_import_fleet(server_match *match, uint32_t count, byte_reader *reader,
                        sim_problem *problem) {
    for (uint32_t i = 0; i < count; i++) {
        saved_boat saved;
        if (!record_decode(saved_boat_schema(), &saved, reader, problem)) {
            return problem_within(problem, "boats[%" PRIu32 "]", i);
        }
        boat_record *record = &match->boats[id_slot((sim_id)saved.boat)];
        *record = (boat_record){.boat = (sim_id)saved.boat,
                                .made_for = (sim_id)saved.made_for,
                                .owner_is_away = saved.owner_is_away != 0,
                                .abandoned = saved.abandoned != 0,
                                .derelict_tick = (uint64_t)saved.derelict_tick};
        memcpy(record->owner, saved.owner, sizeof record->owner);
    }
    return true;
}

void match_set_made_for(server_match *match, sim_id boat, sim_id person) {
    fleet_record_of(match, boat)->made_for = person;
}
