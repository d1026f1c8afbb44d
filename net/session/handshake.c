/* The answer to a hello: who gets in, and who gets their old place back. */
#include "net/session/session_state.h"

#include <inttypes.h>
#include <string.h>

/* A hello, and what is known of the client that said it. */
typedef struct join_request {
    session_connection *connection;
    const client_credentials *credentials; /* Or null. */
    hello_message hello;
    int64_t protocol;
    session_member *holder;       /* Of the place that it asks for, or null. */
    bool has_secret;              /* Of that place. */
    char secret[SECRET_CAPACITY]; /* For a guest: their own, or a new one. */
} join_request;

/* ---- Who it is ---- */

static bool is_in_process(const session_connection *connection) {
    return (connection->link.traits & LINK_IN_PROCESS) != 0;
}

static bool is_connected(const server_session *session, const char *account) {
    member_info info;
    for (uint32_t cursor = 0; session_next_member(session, &cursor, &info);) {
        if (info.connection != NULL && !info.spectator &&
            strcmp(info.profile->account, account) == 0) {
            return true;
        }
    }
    return false;
}

/* So that a game need not keep a secret beside its save, a name is enough within the server's own
 * process, for the first client that has it. */
static void introduce_guest(const server_session *session, join_request *request) {
    const session_services *services = session->desc.services;
    player_profile *profile = &request->connection->profile;
    profile->is_guest = true;
    memcpy(request->secret, request->hello.secret, sizeof request->secret);
    if (!guest_secret_is_sound(request->secret)) {
        services->make_secret(request->secret);
    }
    guest_account_of_name(services, profile->name, profile->account);
    if (!is_in_process(request->connection) || is_connected(session, profile->account)) {
        guest_account_of_secret(services, request->secret, profile->account);
    }
}

/* A token's word counts for more than the client's. */
static void introduce(const server_session *session, join_request *request) {
    const client_identity *identity =
        request->credentials != NULL ? request->credentials->identity : NULL;
    player_profile *profile = &request->connection->profile;
    memcpy(profile->name, identity != NULL ? identity->name : request->hello.name,
           sizeof profile->name);
    memcpy(profile->join_data, identity != NULL ? identity->data : request->hello.join_data,
           sizeof profile->join_data);
    if (identity != NULL) {
        memcpy(profile->account, identity->account, sizeof profile->account);
    } else if (session->desc.services != NULL) {
        introduce_guest(session, request);
    }
}

static bool has_account_of(const join_request *request, const session_member *member) {
    const char *account = request->connection->profile.account;
    return account[0] != '\0' && strcmp(member->profile.account, account) == 0;
}

/* A place is found by its account. A guest's is also found by its secret, or within this process by
 * its name. */
static bool is_place_of(const join_request *request, const session_member *member,
                        bool has_secret) {
    const player_profile *profile = &request->connection->profile;
    return has_account_of(request, member) ||
           (!profile_has_token(profile) &&
            (has_secret ||
             (is_in_process(request->connection) && member->in_process &&
              member->stage == MEMBER_AWAY && strcmp(member->profile.name, profile->name) == 0)));
}

/* Digests are compared, so the time that this takes tells nothing of a secret. */
static void find_holder(const server_session *session, join_request *request) {
    const session_services *services = session->desc.services;
    const secret_digest digest =
        services != NULL ? services->digest_secret(request->hello.secret) : (secret_digest){0};
    member_info info;
    for (uint32_t cursor = 0; session_next_member(session, &cursor, &info);) {
        const bool has_secret =
            services != NULL && memcmp(&info.member->secret, &digest, sizeof digest) == 0;
        if (info.spectator == (request->hello.spectator != 0) &&
            is_place_of(request, info.member, has_secret) &&
            (request->holder == NULL || has_secret)) {
            request->holder = info.member;
            request->has_secret = has_secret;
        }
    }
}

/* ---- Letting it in ---- */

static void take_place(server_session *session, const join_request *request) {
    session_connection *connection = request->connection;
    session_member *member = request->holder;
    if (member == NULL) {
        member = member_create(session, &connection->profile);
        ASSERT(member != NULL);
        member->spectator = request->hello.spectator != 0;
    } else if (member->stage == MEMBER_CONNECTED) {
        connection_close(member->connection, TW_CLOSE_REPLACED,
                         "the player rejoined from elsewhere");
    }
    if (member->profile.account[0] == '\0') {
        memcpy(member->profile.account, connection->profile.account, NAME_CAPACITY);
        member->profile.is_guest = connection->profile.is_guest;
    }
    if (connection->profile.is_guest && connection->profile.name[0] != '\0') {
        memcpy(member->profile.name, connection->profile.name, NAME_CAPACITY);
    }
    memcpy(member->profile.address, connection->link.address, sizeof member->profile.address);
    member->stage = MEMBER_CONNECTED;
    member->in_process = is_in_process(connection);
    member->connection = connection;
    connection->member = member;
    connection->plain = request->hello.plain != 0;
    connection->light = request->hello.light != 0;
    connection->follows = request->hello.follows != 0;
    connection->wants_map = request->hello.map != 0;
}

static bool is_persistent(const server_session *session) {
    return match_describe(session->match)->persistent;
}

/* A place's secret never changes. A new one might be lost on its way, or be newer than the last
 * save. In a persistent match a guest is always the same player, and so keeps theirs too. */
static void choose_secret(const server_session *session, const join_request *request,
                          char secret[SECRET_CAPACITY]) {
    const session_services *services = session->desc.services;
    if (request->has_secret) {
        memcpy(secret, request->hello.secret, SECRET_CAPACITY);
        return;
    }
    if (!request->connection->profile.is_guest) {
        services->make_secret(secret);
    } else {
        memcpy(secret, request->secret, SECRET_CAPACITY);
        if (!is_persistent(session)) {
            guest_renew_secret(services, secret);
        }
    }
    request->connection->member->secret = services->digest_secret(secret);
}

static void send_welcome(const server_session *session, const join_request *request) {
    session_connection *connection = request->connection;
    welcome_message welcome = {.protocol = request->protocol,
                               .tick_rate = session->tick_rate,
                               .level_hash = session->served.level_hash,
                               .tick = (int64_t)world_tick(match_world(session->match)),
                               .grace_ms = session->desc.grace_ms,
                               .match = connection->follows ? session->match_number : 0};
    if (session->desc.services != NULL) {
        choose_secret(session, request, welcome.secret);
    }
    connection_send_record(connection, MESSAGE_WELCOME, &welcome);
    if (session->desc.resumable && !is_in_process(connection)) {
        connection_send_record(connection, MESSAGE_RESUMABLE, &(redial_message){SESSION_REDIAL_MS});
    }
    if ((connection->link.traits & LINK_FALLIBLE) != 0 && !connection->plain &&
        (request->credentials == NULL || !request->credentials->sealed)) {
        connection_offer_checks(connection);
    }
}

static void let_in(server_session *session, const join_request *request) {
    take_place(session, request);
    send_welcome(session, request);
    loading_begin(request->connection, request->hello.level_hash, request->hello.waits != 0);
}

/* ---- Deciding ---- */

static bool is_banned_guest(const server_session *session, const join_request *request) {
    const player_profile *profile =
        request->holder != NULL ? &request->holder->profile : &request->connection->profile;
    return request->credentials == NULL && session->is_banned != NULL &&
           session->is_banned(session->ban_context, profile->account);
}

static void decide(server_session *session, const join_request *request) {
    session_connection *connection = request->connection;
    const client_credentials *credentials = request->credentials;
    const hello_message *hello = &request->hello;
    const bool watches = hello->spectator != 0;
    const int64_t physics = level_describe(match_describe(session->match)->level)->physics;
    if (!hello->plain && hello->physics < physics) {
        connection_close(connection, TW_CLOSE_PHYSICS_VERSION,
                         "the level runs physics version %" PRId64
                         ", and the client has only %" PRId64,
                         physics, hello->physics);
    } else if (hello->game_version != session->desc.game_version) {
        connection_close(connection, TW_CLOSE_GAME_VERSION,
                         "the server runs game version %" PRIu32 ", and the client %" PRId64,
                         session->desc.game_version, hello->game_version);
    } else if (credentials != NULL && credentials->identity->spectator != watches) {
        connection_close(connection, TW_CLOSE_BAD_TOKEN, "the token is a %s's",
                         watches ? "player" : "spectator");
    } else if (is_banned_guest(session, request)) {
        connection_close(connection, TW_CLOSE_BANNED, "this player is banned");
    } else if (hello->only_rejoin && !request->has_secret &&
               (request->holder != NULL || !is_persistent(session))) {
        connection_close(connection, TW_CLOSE_EXPIRED,
                         "the server no longer keeps the player's place");
    } else if (credentials != NULL && credentials->stale != NULL && !request->has_secret) {
        connection_close(connection, TW_CLOSE_BAD_TOKEN, "%s", credentials->stale);
    } else if (request->holder == NULL && session->draining) {
        connection_close(connection, TW_CLOSE_DRAINING, "the server admits nobody new");
    } else if (request->holder == NULL && !members_have_room(session, watches)) {
        connection_close(connection, TW_CLOSE_FULL,
                         "the server is full: its limit of %s is %" PRIu32,
                         watches ? "spectators" : "players",
                         watches ? session->desc.max_spectators : session_max_players(session));
    } else {
        let_in(session, request);
    }
}

bool handshake_take_hello(session_connection *connection, const client_credentials *credentials,
                          byte_reader *reader) {
    const int oldest = (int)bytes_get_le(reader, 1);
    const int newest = (int)bytes_get_le(reader, 1);
    join_request request = {connection, credentials,
                            .protocol = fixed_min(newest, PROTOCOL_NEWEST)};
    sim_problem problem = {0};
    if (reader->failed || oldest > newest) {
        connection_close(connection, TW_CLOSE_PROTOCOL_VERSION,
                         "the hello must begin with the oldest and the newest protocol");
        return false;
    }
    if (oldest > PROTOCOL_NEWEST || newest < PROTOCOL_OLDEST) {
        connection_close(connection, TW_CLOSE_PROTOCOL_VERSION,
                         "the server speaks protocol versions %d to %d, and the client %d to %d",
                         PROTOCOL_OLDEST, PROTOCOL_NEWEST, oldest, newest);
    } else if (message_read(reader, MESSAGE_HELLO, &request.hello, &problem)) {
        introduce(connection->session, &request);
        find_holder(connection->session, &request);
        decide(connection->session, &request);
    } else if (strcmp(problem.path, "name") == 0) {
        connection_close(connection, TW_CLOSE_BAD_NAME,
                         "a name must be under %d bytes of UTF-8, with no control characters",
                         NAME_CAPACITY);
    } else {
        connection_close(connection, TW_CLOSE_PROTOCOL_VERSION, "the hello%s%s %s",
                         problem.path[0] != '\0' ? "'s " : "", problem.path, problem.message);
        return false;
    }
    return true;
}

bool connection_greet(session_connection *connection, const client_credentials *credentials,
                      const uint8_t *data, size_t size) {
    ASSERT(connection->stage == CONNECTION_GREETING);
    session_counters *counters = &connection->session->counters;
    byte_reader reader = {.data = data, .size = size};
    counters->bytes_received += size;
    if (bytes_get_le(&reader, 1) != MESSAGE_HELLO) {
        connection_close(connection, TW_CLOSE_BAD_TOKEN, "a token must be followed by a hello");
    } else if (!handshake_take_hello(connection, credentials, &reader)) {
        counters->malformed++;
    }
    return connection->stage == CONNECTION_LOADING;
}
