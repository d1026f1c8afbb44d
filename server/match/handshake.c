/* The answer to a hello: who gets in, and who gets their old place back. */
#include "server/match/match_state.h"

#include <inttypes.h>
#include <string.h>

enum {
    LOADING_SECONDS = 30, /* And as long as the level takes at the slowest rate. */
    SLOWEST_BYTES_PER_SECOND = 16 * 1024,
    WAITING_SECONDS = 120, /* More, for a client that asks. */
};

static bool holds_place(const match_peer *peer, bool as_spectator) {
    return peer->stage >= PEER_LOADING && peer->stage <= PEER_AWAY &&
           peer->spectator == as_spectator;
}

/* Digests are compared, so the time that this takes tells nothing of a secret. */
static match_peer *find_holder(const server_match *match, const hello_message *hello) {
    const secret_digest digest = secret_digest_of(hello->secret);
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match_peer *peer = match->peers[i];
        if (holds_place(peer, hello->spectator != 0) &&
            memcmp(&peer->secret, &digest, sizeof digest) == 0) {
            return peer;
        }
    }
    return NULL;
}

static uint32_t count_places(const server_match *match, bool of_spectators) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < match->peer_count; i++) {
        count += holds_place(match->peers[i], of_spectators);
    }
    return count;
}

static void take_place(server_match *match, match_peer *peer, match_peer *holder) {
    peer->returning = holder->person != 0;
    peer->person = holder->person;
    peer->last_boat = holder->last_boat;
    peer->respawn_tick = holder->respawn_tick;
    peer->respawn_is_ordered = holder->respawn_is_ordered;
    memcpy(peer->name, holder->name, sizeof peer->name);
    peer->game = holder->game;
    holder->game.bias = NULL;
    peer->viewer.interest.bias = peer->game.bias;
    peer->goal_is_news = peer->game.goal.type != TW_GOAL_NONE;
    if (holder->stage != PEER_AWAY) {
        peer_close(match, holder, TW_CLOSE_REPLACED, "the player rejoined from elsewhere");
    }
    holder->stage = PEER_FREE;
}

static void start_loading(server_match *match, match_peer *peer, const hello_message *hello) {
    peer->stage = PEER_LOADING;
    peer->spectator = hello->spectator != 0;
    peer->plain = hello->plain != 0;
    peer->wants_map = hello->map != 0;
    if (peer->spectator) {
        spectator_place(match, peer);
    }
    if (peer->plain) {
        plain_send_level(match, peer);
    } else if (!hello->light && hello->level_hash != match->level_hash) {
        peer->level = (parcel_sender){PARCEL_LEVEL, match->packed_level, match->packed_size, 0, 0};
        peer_send_pieces(match, peer, &peer->level);
    }
    uint32_t seconds = LOADING_SECONDS + (uint32_t)(peer->level.size / SLOWEST_BYTES_PER_SECOND);
    if (hello->waits) {
        seconds += WAITING_SECONDS;
        peer_allow_silence(peer, seconds);
    }
    peer->deadline = match_ticks_from_now(match, seconds);
}

/* A secret never changes. A new one might be lost on its way, or be newer than the last save. */
static void welcome(server_match *match, match_peer *peer, const hello_message *hello,
                    int64_t protocol, bool keeps_secret) {
    welcome_message answer = {.protocol = protocol,
                              .tick_rate = match->tick_rate,
                              .level_hash = match->level_hash,
                              .tick = (int64_t)world_tick(match->world),
                              .grace_ms = match->desc.grace_ms};
    if (keeps_secret) {
        memcpy(answer.secret, hello->secret, sizeof answer.secret);
    } else {
        secret_make(answer.secret);
    }
    peer->secret = secret_digest_of(answer.secret);
    peer_send_record(match, peer, MESSAGE_WELCOME, &answer);
    start_loading(match, peer, hello);
}

static void admit(server_match *match, match_peer *peer, const hello_message *hello,
                  int64_t protocol) {
    const int64_t physics = level_describe(match->desc.level)->physics;
    match_peer *holder = find_holder(match, hello);
    const uint32_t limit = hello->spectator ? match->desc.max_spectators : match->desc.max_players;
    memcpy(peer->name, hello->name, sizeof peer->name);
    memcpy(peer->game.join_data, hello->join_data, sizeof peer->game.join_data);
    if (!hello->plain && hello->physics < physics) {
        peer_close(match, peer, TW_CLOSE_PHYSICS_VERSION,
                   "the level runs physics version %" PRId64 ", and the client has only %" PRId64,
                   physics, hello->physics);
    } else if (hello->game_version != match->desc.game_version) {
        peer_close(match, peer, TW_CLOSE_GAME_VERSION,
                   "the server runs game version %" PRIu32 ", and the client %" PRId64,
                   match->desc.game_version, hello->game_version);
    } else if (holder != NULL) {
        take_place(match, peer, holder);
        welcome(match, peer, hello, protocol, true);
    } else if (hello->only_rejoin) {
        peer_close(match, peer, TW_CLOSE_EXPIRED, "the server no longer keeps the player's place");
    } else if (count_places(match, hello->spectator != 0) >= limit) {
        peer_close(match, peer, TW_CLOSE_FULL, "the server is full: its limit of %s is %" PRIu32,
                   hello->spectator ? "spectators" : "players", limit);
    } else {
        welcome(match, peer, hello, protocol, false);
    }
}

bool handshake_take_hello(server_match *match, match_peer *peer, byte_reader *reader) {
    const int oldest = (int)bytes_get_le(reader, 1);
    const int newest = (int)bytes_get_le(reader, 1);
    hello_message hello;
    sim_problem problem = {0};
    if (reader->failed || oldest > newest) {
        return false;
    }
    if (oldest > PROTOCOL_NEWEST || newest < PROTOCOL_OLDEST) {
        peer_close(match, peer, TW_CLOSE_PROTOCOL_VERSION,
                   "the server speaks protocol versions %d to %d, and the client %d to %d",
                   PROTOCOL_OLDEST, PROTOCOL_NEWEST, oldest, newest);
    } else if (message_read(reader, MESSAGE_HELLO, &hello, &problem)) {
        admit(match, peer, &hello, fixed_min(newest, PROTOCOL_NEWEST));
    } else if (strcmp(problem.path, "name") == 0) {
        peer_close(match, peer, TW_CLOSE_BAD_NAME,
                   "a name must be under %d bytes of UTF-8, with no control characters",
                   NAME_CAPACITY);
    } else {
        return false;
    }
    return true;
}
