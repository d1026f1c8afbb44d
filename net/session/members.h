/* Who holds a place in a session, and the say that its host has in that. */
#ifndef NET_SESSION_MEMBERS_H
#define NET_SESSION_MEMBERS_H

#include "net/match/player.h"
#include "net/session/connection.h"

typedef struct session_member session_member;

/* Its pointers hold until the session next changes. */
typedef struct member_info {
    session_member *member;
    const session_connection *connection; /* Null while they are away. */
    uint64_t number;          /* Counts up through the process, and is kept by one who rejoins. */
    roster_presence presence; /* Vacant for one who is still joining. */
    bool spectator;
    sim_id person;
    const player_profile *profile;
} member_info;

/* Gives each who holds a place. `cursor` starts at 0. */
bool session_next_member(const server_session *session, uint32_t *cursor, member_info *info);

/* Sends a member away, with one of TW_CLOSE_*, whether they are connected or not. */
void member_kick(session_member *member, uint32_t reason, const char *text);

/* ---- Places for those who are yet to connect. All come before the first tick. ---- */

/* Holds a place for SESSION_HOLD_SECONDS, or the grace period if that is longer. `progress` names a
 * person of the world who is no player's, or nobody. With `in_process`, a client in this process
 * may claim it by name. Null without room. */
session_member *session_restore_member(server_session *session, const player_profile *profile,
                                       const player_progress *progress, bool in_process);

/* What a bot in the server's own process joins with. */
typedef struct bot_pass {
    bool has_token;              /* The caller's to set. */
    char account[NAME_CAPACITY]; /* For that token. */
    char secret[SECRET_CAPACITY];
} bot_pass;

/* Holds for such a bot the place that a save has under its name, or else a new one if there is
 * room. Saved places that no bot claims go with the first tick. */
void session_reserve_for_bot(server_session *session, const char *name, bot_pass *pass);

/* What a saved world lacks for its players to come back: their names, persons and the digests of
 * their secrets, and whose each boat is. `subject` is the session. */
void session_export_members(const void *subject, byte_writer *writer);

/* For a new session whose match has the saved world. Those whose person the world lacks are left
 * out. After a failure the session is fit only to be destroyed. */
bool session_import_members(server_session *session, const uint8_t *data, size_t size,
                            sim_problem *problem);

#endif
