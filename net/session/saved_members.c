/* The members as bytes: a header, then the members, then the match's boats, all records. Each
 * member's record is followed by the digest of their secret, which is zero for one who has left. */
#include "net/session/session_state.h"

#include "net/match/saving.h"
#include "net/session/saved_names.h"

#include <inttypes.h>
#include <string.h>

/* clang-format off */
#define SAVED_HEADER_ROWS(X) \
    X(WHOLE, players,    "How many follow", 0, ROSTER_SLOTS, 0) \
    X(WHOLE, boats,      "How many follow those", 0, ID_SLOTS, 0) \
    X(WHOLE, next_spawn, "The spawn whose turn it is", 0, UINT32_MAX, 0) \
    X(WHOLE, match,      "How many the session had before this one", 0, UINT32_MAX, 0) \
    X(WHOLE, epoch_ms,   "The session's time at this one's tick 0", 0, INT64_MAX / 2, 0)

#define SAVED_PLAYER_ROWS(X) \
    X(TEXT,  name,         "The player's", NAME_CAPACITY) \
    X(WHOLE, person,       "Their id in the world, if they have one", 0, INT32_MAX, REQUIRED) \
    X(WHOLE, last_boat,    "In which they last sat", 0, INT32_MAX, 0) \
    X(WHOLE, respawn_tick, "When they are due a new boat", 0, INT64_MAX - 1, 0) \
    X(TEXT,  join_data,    "From their hello", TW_JOIN_DATA_SIZE) \
    X(FLAG,  ordered,      "Whether the rules set that tick", 0) \
    X(TEXT,  account,      "Who they are for good", NAME_CAPACITY) \
    X(FLAG,  spectator,    "Whether they watch", 0) \
    X(FLAG,  own_bot,      "Whether they were a bot of the server's", 0) \
    X(FLAG,  in_process,   "Whether their link was within its process", 0) \
    X(FLAG,  guest,        "Whether that account comes from no token", 0) \
    X(FLAG,  has_played,   "Whether they had a person in an earlier match", 0)

RECORD_DECLARE(saved_header, SAVED_HEADER_ROWS);
RECORD_DECLARE(saved_player, SAVED_PLAYER_ROWS);
RECORD_DEFINE(saved_header, SAVED_HEADER_ROWS)
RECORD_DEFINE(saved_player, SAVED_PLAYER_ROWS)
/* clang-format on */

/* ---- Exporting ---- */

/* A spent token lets back only the holder of a place, so those without a person need theirs too. */
static bool is_saved(const session_member *member) {
    return member->stage != MEMBER_FREE && (member_person(member) != 0 || member->has_played ||
                                            profile_has_token(&member->profile));
}

static void write_member(const session_member *member, byte_writer *writer) {
    const player_progress progress =
        member->player != NULL ? member->player->progress : (player_progress){0};
    saved_player saved = {.person = progress.person,
                          .last_boat = progress.last_boat,
                          .respawn_tick = (int64_t)progress.respawn_tick,
                          .ordered = progress.respawn_is_ordered,
                          .spectator = member->spectator,
                          .own_bot = member->profile.own_bot,
                          .in_process = member->in_process,
                          .guest = member->profile.is_guest,
                          .has_played = member->has_played};
    memcpy(saved.name, member->profile.name, sizeof saved.name);
    memcpy(saved.account, member->profile.account, sizeof saved.account);
    memcpy(saved.join_data, member->profile.join_data, sizeof saved.join_data);
    record_encode(saved_player_schema(), &saved, writer);
    bytes_put(writer, &member->secret, sizeof member->secret);
}

void session_export_members(const void *subject, byte_writer *writer) {
    const server_session *session = subject;
    saved_header header = {.boats = match_export_fleet(session->match, &(byte_writer){0}),
                           .next_spawn = match_next_spawn(session->match),
                           .match = session->match_number,
                           .epoch_ms = (int64_t)session->epoch_ms};
    for (uint32_t i = 0; i < session->member_end; i++) {
        header.players += is_saved(&session->members[i]);
    }
    record_encode(saved_header_schema(), &header, writer);
    for (uint32_t i = 0; i < session->member_end; i++) {
        if (is_saved(&session->members[i])) {
            write_member(&session->members[i], writer);
        }
    }
    match_export_fleet(session->match, writer);
}

/* ---- Importing ---- */

static session_member *restore_member(server_session *session, const saved_player *saved,
                                      bool watches) {
    player_profile profile = {.is_guest = saved->guest != 0};
    memcpy(profile.name, saved->name, sizeof profile.name);
    memcpy(profile.account, saved->account, sizeof profile.account);
    memcpy(profile.join_data, saved->join_data, sizeof profile.join_data);
    const player_progress progress = {(sim_id)saved->person, (sim_id)saved->last_boat,
                                      (uint64_t)saved->respawn_tick, saved->ordered != 0};
    session_member *member =
        session_restore_member(session, &profile, &progress, saved->in_process != 0);
    if (member != NULL) {
        member->spectator = watches;
        member->has_played = saved->has_played != 0;
        member->profile.own_bot = saved->own_bot != 0;
        /* A bot's place goes with the first tick, unless a bot of this process claims it. */
        member->deadline_ms =
            member->profile.own_bot ? session_now_ms(session) : member->deadline_ms;
    }
    return member;
}

static bool read_member(server_session *session, byte_reader *reader, sim_problem *problem) {
    saved_player saved;
    if (!record_decode(saved_player_schema(), &saved, reader, problem)) {
        return false;
    }
    const sim_id person = (sim_id)saved.person;
    const uint8_t *digest = bytes_get(reader, sizeof(secret_digest));
    if (digest == NULL || match_player_of(session->match, person) != NULL) {
        return problem_set(problem, "", digest == NULL ? "is cut short" : "is listed twice");
    }
    const bool has_left = memcmp(digest, &(secret_digest){0}, sizeof(secret_digest)) == 0;
    const bool watches = person == 0 && saved.spectator;
    if (person == 0 ? has_left || !members_have_room(session, watches)
                    : world_find(match_world(session->match), ENTITY_PERSON, person) < 0) {
        return true;
    }
    if (!has_left && !members_have_room(session, watches)) {
        return problem_set(problem, "", "is one too many: the limit of players is %" PRIu32,
                           session_max_players(session));
    }
    session_member *member = restore_member(session, &saved, watches);
    if (member == NULL) {
        return problem_set(problem, "", "there is no room for them");
    }
    memcpy(&member->secret, digest, sizeof member->secret);
    if (has_left) {
        member_dismiss(member);
    }
    return true;
}

static bool read_members(server_session *session, byte_reader *reader, sim_problem *problem) {
    saved_header header;
    if (!record_decode(saved_header_schema(), &header, reader, problem)) {
        return false;
    }
    session->match_number = (uint32_t)header.match;
    session->epoch_ms = (uint64_t)header.epoch_ms;
    for (int64_t i = 0; i < header.players; i++) {
        if (!read_member(session, reader, problem)) {
            return problem_within(problem, "players[%" PRId64 "]", i);
        }
    }
    match_set_next_spawn(session->match, (uint32_t)header.next_spawn);
    return match_import_fleet(session->match, (uint32_t)header.boats, reader, problem) &&
           (bytes_left(reader) == 0 || problem_set(problem, "", "has bytes left over"));
}

bool session_import_members(server_session *session, const uint8_t *data, size_t size,
                            sim_problem *problem) {
    ASSERT(session->connection_end == 0 && session->member_end == 0);
    return read_members(session, &(byte_reader){.data = data, .size = size}, problem) ||
           problem_within(problem, "roster");
}

void saved_names_read(const byte_writer *roster, saved_name_reader *read, void *context) {
    byte_reader reader = {.data = roster->data, .size = roster->size};
    saved_header header;
    if (roster->size == 0 || !record_decode(saved_header_schema(), &header, &reader, NULL)) {
        return;
    }
    saved_player saved;
    for (int64_t i = 0;
         i < header.players && record_decode(saved_player_schema(), &saved, &reader, NULL) &&
         bytes_get(&reader, sizeof(secret_digest)) != NULL;
         i++) {
        read(context, (sim_id)saved.person, saved.name);
    }
}
