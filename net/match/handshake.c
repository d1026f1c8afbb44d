/* The answer to a hello: who gets in, and who gets their old place back. */
#include "net/match/match_state.h"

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
static bool has_secret_of(const match_peer *holder, const secret_digest *digest) {
    return memcmp(&holder->secret, digest, sizeof *digest) == 0;
}

/* A place is found by the player that a token names; and on an open server, by its secret. */
static match_peer *find_holder(const server_match *match, const match_peer *peer,
                               const secret_digest *digest) {
    for (uint32_t i = 0; i < match->peer_count; i++) {
        match_peer *holder = match->peers[i];
        if (holds_place(holder, peer->spectator) &&
            (peer->account[0] != '\0' ? strcmp(holder->account, peer->account) == 0
                                      : has_secret_of(holder, digest))) {
            return holder;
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
    peer->number = holder->number;
    peer->held_until = holder->held_until;
    peer->own_bot = holder->own_bot;
    game_give_person(match, peer, holder->person);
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
    peer->plain = hello->plain != 0;
    peer->wants_map = hello->map != 0;
    if (peer->spectator) {
        spectator_place(match, peer);
    }
    if (peer->plain) {
        plain_send_level(match, peer);
    } else if (!hello->light && hello->level_hash != match->level_hash) {
        peer->level =
            (transfer_sender){TRANSFER_LEVEL, match->packed_level, match->packed_size, 0, 0};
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
    if (match->desc.resumable) {
        peer_send_record(match, peer, MESSAGE_RESUMABLE, &(redial_message){MATCH_REDIAL_MS});
    }
    start_loading(match, peer, hello);
}

/* A token's word counts for more than the client's. */
static void introduce(match_peer *peer, const hello_message *hello, const match_voucher *voucher) {
    const match_identity *identity = voucher != NULL ? voucher->identity : NULL;
    peer->spectator = hello->spectator != 0;
    memcpy(peer->name, identity != NULL ? identity->name : hello->name, sizeof peer->name);
    memcpy(peer->game.join_data, identity != NULL ? identity->data : hello->join_data,
           sizeof peer->game.join_data);
    if (identity != NULL) {
        memcpy(peer->account, identity->account, sizeof peer->account);
    }
}

static void admit(server_match *match, match_peer *peer, const hello_message *hello,
                  const match_voucher *voucher, int64_t protocol) {
    introduce(peer, hello, voucher);
    const int64_t physics = level_describe(match->desc.level)->physics;
    const secret_digest digest = secret_digest_of(hello->secret);
    match_peer *holder = find_holder(match, peer, &digest);
    const bool has_secret = holder != NULL && has_secret_of(holder, &digest);
    const uint32_t limit = hello->spectator ? match->desc.max_spectators : match->desc.max_players;
    if (!hello->plain && hello->physics < physics) {
        peer_close(match, peer, TW_CLOSE_PHYSICS_VERSION,
                   "the level runs physics version %" PRId64 ", and the client has only %" PRId64,
                   physics, hello->physics);
    } else if (hello->game_version != match->desc.game_version) {
        peer_close(match, peer, TW_CLOSE_GAME_VERSION,
                   "the server runs game version %" PRIu32 ", and the client %" PRId64,
                   match->desc.game_version, hello->game_version);
    } else if (voucher != NULL && voucher->identity->spectator != peer->spectator) {
        peer_close(match, peer, TW_CLOSE_BAD_TOKEN, "the token is a %s's",
                   peer->spectator ? "player" : "spectator");
    } else if (hello->only_rejoin && !has_secret) {
        peer_close(match, peer, TW_CLOSE_EXPIRED, "the server no longer keeps the player's place");
    } else if (voucher != NULL && voucher->stale != NULL && !has_secret) {
        peer_close(match, peer, TW_CLOSE_BAD_TOKEN, "%s", voucher->stale);
    } else if (holder != NULL) {
        take_place(match, peer, holder);
        welcome(match, peer, hello, protocol, has_secret);
    } else if (match->draining) {
        peer_close(match, peer, TW_CLOSE_DRAINING, "the server admits nobody new");
    } else if (count_places(match, hello->spectator != 0) >= limit) {
        peer_close(match, peer, TW_CLOSE_FULL, "the server is full: its limit of %s is %" PRIu32,
                   hello->spectator ? "spectators" : "players", limit);
    } else {
        peer->number = ++match->last_number;
        welcome(match, peer, hello, protocol, false);
    }
}

bool handshake_take_hello(server_match *match, match_peer *peer, const match_voucher *voucher,
                          byte_reader *reader) {
    const int oldest = (int)bytes_get_le(reader, 1);
    const int newest = (int)bytes_get_le(reader, 1);
    hello_message hello;
    sim_problem problem = {0};
    if (reader->failed || oldest > newest) {
        peer_close(match, peer, TW_CLOSE_PROTOCOL_VERSION,
                   "the hello must begin with the oldest and the newest protocol");
        return false;
    }
    if (oldest > PROTOCOL_NEWEST || newest < PROTOCOL_OLDEST) {
        peer_close(match, peer, TW_CLOSE_PROTOCOL_VERSION,
                   "the server speaks protocol versions %d to %d, and the client %d to %d",
                   PROTOCOL_OLDEST, PROTOCOL_NEWEST, oldest, newest);
    } else if (message_read(reader, MESSAGE_HELLO, &hello, &problem)) {
        admit(match, peer, &hello, voucher, fixed_min(newest, PROTOCOL_NEWEST));
    } else if (strcmp(problem.path, "name") == 0) {
        peer_close(match, peer, TW_CLOSE_BAD_NAME,
                   "a name must be under %d bytes of UTF-8, with no control characters",
                   NAME_CAPACITY);
    } else {
        peer_close(match, peer, TW_CLOSE_PROTOCOL_VERSION, "the hello%s%s %s",
                   problem.path[0] != '\0' ? "'s " : "", problem.path, problem.message);
        return false;
    }
    return true;
}

bool match_greet(server_match *match, match_peer *peer, const match_voucher *voucher,
                 const uint8_t *data, size_t size) {
    byte_reader reader = {.data = data, .size = size};
    match->counters.bytes_received += size;
    if (bytes_get_le(&reader, 1) != MESSAGE_HELLO) {
        peer_close(match, peer, TW_CLOSE_BAD_TOKEN, "a token must be followed by a hello");
    } else if (!handshake_take_hello(match, peer, voucher, &reader)) {
        match->counters.malformed++;
    }
    return peer->stage == PEER_LOADING;
}
