/* The roster as bytes: a header, then its players, then its boats, all records. Each player's
 * record is followed by the digest of their secret, which is zero for one who has just left. */
#include "net/match/match_state.h"

#include <inttypes.h>
#include <string.h>

/* clang-format off */
#define SAVED_HEADER_ROWS(X) \
    X(WHOLE, players,    "How many follow", 0, ROSTER_SLOTS, 0) \
    X(WHOLE, boats,      "How many follow those", 0, ID_SLOTS, 0) \
    X(WHOLE, next_spawn, "The spawn whose turn it is", 0, UINT32_MAX, 0)

#define SAVED_PLAYER_ROWS(X) \
    X(TEXT,  name,         "The player's", NAME_CAPACITY) \
    X(WHOLE, person,       "Their id in the world, if they have one", 0, INT32_MAX, REQUIRED) \
    X(WHOLE, last_boat,    "In which they last sat", 0, INT32_MAX, 0) \
    X(WHOLE, respawn_tick, "When they are due a new boat", 0, INT64_MAX - 1, 0) \
    X(TEXT,  join_data,    "From their hello", TW_JOIN_DATA_SIZE) \
    X(FLAG,  ordered,      "Whether the rules set that tick", 0) \
    X(TEXT,  account,      "From their token", NAME_CAPACITY) \
    X(FLAG,  spectator,    "Whether they watch", 0) \
    X(FLAG,  own_bot,      "Whether they ran in the server's process", 0)

#define SAVED_BOAT_ROWS(X) \
    X(WHOLE, boat,          "Its id in the world", 1, INT32_MAX, REQUIRED) \
    X(WHOLE, owner,         "The person for whom it was made", 0, INT32_MAX, 0) \
    X(FLAG,  abandoned,     "Whether they are done with it", 0) \
    X(WHOLE, derelict_tick, "When it was wrecked or abandoned", 0, INT64_MAX - 1, 0)

RECORD_DECLARE(saved_header, SAVED_HEADER_ROWS);
RECORD_DECLARE(saved_player, SAVED_PLAYER_ROWS);
RECORD_DECLARE(saved_boat, SAVED_BOAT_ROWS);
RECORD_DEFINE(saved_header, SAVED_HEADER_ROWS)
RECORD_DEFINE(saved_player, SAVED_PLAYER_ROWS)
RECORD_DEFINE(saved_boat, SAVED_BOAT_ROWS)
/* clang-format on */

/* ---- Exporting ---- */

/* A spent token lets back only the holder of a place, so those without a person need theirs too. */
static bool is_saved(const match_peer *peer) {
    return peer->stage != PEER_FREE &&
           (peer->person != 0 || (peer->stage != PEER_GREETING && peer->account[0] != '\0'));
}

static int64_t write_players(const server_match *match, byte_writer *writer) {
    int64_t count = 0;
    for (uint32_t i = 0; i < match->peer_count; i++) {
        const match_peer *peer = match->peers[i];
        if (is_saved(peer)) {
            saved_player saved = {.person = peer->person,
                                  .last_boat = peer->last_boat,
                                  .respawn_tick = (int64_t)peer->respawn_tick,
                                  .ordered = peer->respawn_is_ordered,
                                  .spectator = peer->spectator,
                                  .own_bot = peer->own_bot};
            memcpy(saved.name, peer->name, sizeof saved.name);
            memcpy(saved.account, peer->account, sizeof saved.account);
            memcpy(saved.join_data, peer->game.join_data, sizeof saved.join_data);
            record_encode(saved_player_schema(), &saved, writer);
            bytes_put(writer, &peer->secret, sizeof peer->secret);
            count++;
        }
    }
    return count;
}

static int64_t write_boats(const server_match *match, byte_writer *writer) {
    int64_t count = 0;
    for (uint32_t i = 0; i < world_count(match->world, ENTITY_BOAT); i++) {
        const sim_id boat = world_id_at(match->world, ENTITY_BOAT, i);
        const boat_record *record = &match->boats[id_slot(boat)];
        if (record->boat == boat &&
            (record->owner != 0 || record->abandoned || record->derelict_tick != 0)) {
            const saved_boat saved = {boat, record->owner, record->abandoned,
                                      (int64_t)record->derelict_tick};
            record_encode(saved_boat_schema(), &saved, writer);
            count++;
        }
    }
    return count;
}

void match_export_roster(const server_match *match, byte_writer *writer) {
    const saved_header header = {.players = write_players(match, &(byte_writer){0}),
                                 .boats = write_boats(match, &(byte_writer){0}),
                                 .next_spawn = match->next_spawn};
    record_encode(saved_header_schema(), &header, writer);
    write_players(match, writer);
    write_boats(match, writer);
}

/* ---- Importing ---- */

static bool has_room(const server_match *match, bool for_spectator) {
    uint32_t count = 0;
    match_member member;
    for (uint32_t cursor = 0; match_next_member(match, &cursor, &member);) {
        count += member.spectator == for_spectator;
    }
    return count < (for_spectator ? match->desc.max_spectators : match->desc.max_players);
}

static bool read_player(server_match *match, byte_reader *reader, sim_problem *problem) {
    saved_player saved;
    if (!record_decode(saved_player_schema(), &saved, reader, problem)) {
        return false;
    }
    const uint8_t *digest = bytes_get(reader, sizeof(secret_digest));
    if (digest == NULL ||
        (saved.person != 0 && game_peer_of(match, (sim_id)saved.person) != NULL)) {
        return problem_set(problem, "", digest == NULL ? "is cut short" : "is listed twice");
    }
    const bool has_left = memcmp(digest, &(secret_digest){0}, sizeof(secret_digest)) == 0;
    const bool watches = saved.person == 0 && saved.spectator;
    if (saved.person == 0 ? has_left || !has_room(match, watches)
                          : world_find(match->world, ENTITY_PERSON, (sim_id)saved.person) < 0) {
        return true;
    }
    if (!has_left && !has_room(match, watches)) {
        return problem_set(problem, "", "is one too many: the limit of players is %" PRIu32,
                           match->desc.max_players);
    }
    match_peer *peer = peer_allocate(match);
    if (peer == NULL) {
        return problem_set(problem, "", "there is no room for them");
    }
    memcpy(peer->name, saved.name, sizeof peer->name);
    memcpy(peer->account, saved.account, sizeof peer->account);
    peer->number = ++match->last_number;
    memcpy(peer->game.join_data, saved.join_data, sizeof saved.join_data);
    memcpy(&peer->secret, digest, sizeof peer->secret);
    game_give_person(match, peer, (sim_id)saved.person);
    peer->last_boat = (sim_id)saved.last_boat;
    peer->respawn_tick = (uint64_t)saved.respawn_tick;
    peer->respawn_is_ordered = saved.ordered != 0;
    peer->spectator = watches;
    peer->own_bot = saved.own_bot != 0;
    peer_hold_place(match, peer);
    if (peer->own_bot) {
        peer->deadline = world_tick(match->world); /* Unless a bot of this process claims it. */
    }
    peer->stage = has_left ? PEER_DEPARTED : PEER_AWAY;
    return true;
}

static bool read_boat(server_match *match, byte_reader *reader, sim_problem *problem) {
    saved_boat saved;
    if (!record_decode(saved_boat_schema(), &saved, reader, problem)) {
        return false;
    }
    match->boats[id_slot((sim_id)saved.boat)] =
        (boat_record){.boat = (sim_id)saved.boat,
                      .owner = (sim_id)saved.owner,
                      .abandoned = saved.abandoned != 0,
                      .derelict_tick = (uint64_t)saved.derelict_tick};
    return true;
}

static bool read_roster(server_match *match, byte_reader *reader, sim_problem *problem) {
    saved_header header;
    if (!record_decode(saved_header_schema(), &header, reader, problem)) {
        return false;
    }
    for (int64_t i = 0; i < header.players; i++) {
        if (!read_player(match, reader, problem)) {
            return problem_within(problem, "players[%" PRId64 "]", i);
        }
    }
    for (int64_t i = 0; i < header.boats; i++) {
        if (!read_boat(match, reader, problem)) {
            return problem_within(problem, "boats[%" PRId64 "]", i);
        }
    }
    if (bytes_left(reader) > 0) {
        return problem_set(problem, "", "has bytes left over");
    }
    const uint32_t spawns = level_describe(match->desc.level)->spawns.count;
    match->next_spawn = header.next_spawn < spawns ? (uint32_t)header.next_spawn : 0;
    return true;
}

bool match_import_roster(server_match *match, const uint8_t *data, size_t size,
                         sim_problem *problem) {
    if (peer_count_between(match, PEER_GREETING, PEER_DEPARTED) > 0) {
        return problem_set(problem, "roster", "must be imported before anyone connects");
    }
    if (read_roster(match, &(byte_reader){.data = data, .size = size}, problem)) {
        return true;
    }
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match->peers[i]->stage = PEER_FREE;
    }
    memset(match->boats, 0, ID_SLOTS * sizeof *match->boats);
    return problem_within(problem, "roster");
}
