/* Who is in a match, and the say that its host has in that. */
#ifndef NET_MATCH_MEMBERS_H
#define NET_MATCH_MEMBERS_H

#include "net/match/match.h"
#include "net/protocol/message.h"

/* Who a client is, as a join token vouches. */
typedef struct match_identity {
    char account[NAME_CAPACITY]; /* The backend's id for them. */
    char name[NAME_CAPACITY];
    char data[TW_JOIN_DATA_SIZE];
    bool spectator;
} match_identity;

typedef struct match_voucher {
    const match_identity *identity;
    /* Null; or why it lets nobody new in, and serves only with their rejoin secret. */
    const char *stale;
} match_voucher;

/* For the first message of a client that has a token, in place of match_receive. If it is not
 * welcomed, its link is closed. */
bool match_greet(server_match *match, match_peer *peer, const match_voucher *voucher,
                 const uint8_t *data, size_t size);

/* Sends a peer away, with one of TW_CLOSE_*. Being lost keeps their place for them. */
void match_close(server_match *match, match_peer *peer, uint32_t reason, const char *text);

/* From then on nobody new is admitted, though those who have a place may return to it. */
void match_drain(server_match *match);
bool match_is_draining(const server_match *match);

/* Its pointers hold until the match next changes. */
typedef struct match_member {
    match_peer *peer;
    uint64_t number;          /* Counts up through the process, and is kept by one who rejoins. */
    roster_presence presence; /* Vacant for one who is still joining. */
    bool spectator;
    bool own_bot; /* Its place came from match_reserve_for_bot. */
    sim_id person;
    const char *name;
    const char *account; /* From their token, or "". */
    const char *address; /* Of their latest connection, or "". */
} match_member;

/* Gives each who holds a place. `cursor` starts at 0. */
bool match_next_member(const server_match *match, uint32_t *cursor, match_member *member);

/* What a bot in the server's own process joins with. */
typedef struct match_bot_pass {
    bool has_token;              /* The caller's to set. */
    char account[NAME_CAPACITY]; /* For that token. */
    char secret[SECRET_CAPACITY];
} match_bot_pass;

/* Before the first tick: holds for such a bot the place that a saved roster has under its name, or
 * else a new one if there is room. Saved places that no bot claims go with that tick. */
void match_reserve_for_bot(server_match *match, const char *name, match_bot_pass *pass);

/* With its defaults filled in. */
const match_desc *match_describe(const server_match *match);

uint32_t match_max_connections(const server_match *match);

#endif
