/* A session behind its auth, and real clients on perfect links, in simulated time. */
#ifndef TESTS_SERVER_AUTH_FIXTURE_H
#define TESTS_SERVER_AUTH_FIXTURE_H

#include "net/protocol/message.h"
#include "server/auth/auth.h"
#include "server/auth/token.h"

#include <criterion/criterion.h>

enum {
    AUTH_BED_DATE = 1800000000
};

typedef struct visitor {
    tw_client *client;     /* Null for one whose messages the test writes. */
    auth_connection *peer; /* Null once the auth has hung up. */
    const char *address;
    bool confidential;
    close_message refusal; /* The last that came in the clear. */
} visitor;

typedef struct auth_bed_state {
    server_key key;
    int64_t date;
    server_session *session;
    server_match *match;
    server_auth *auth;
    /* Sees each message before it is delivered, and may change it. */
    void (*tap)(visitor *guest, bool to_server, net_message *message);
} auth_bed_state;

/* TestSuite(name, .fini = auth_bed_close); */
extern auth_bed_state auth_bed;

/* `server_id` may be null. */
void auth_bed_open(bool keyed, const char *server_id);
void auth_bed_close(void);
void auth_bed_run(int ticks);

/* Valid for a minute unless the order says otherwise. It lasts until the next call. */
const char *auth_bed_token(token_order order);

visitor *auth_bed_connect(const char *address, bool confidential);

/* Both run until the client plays or has closed. */
visitor *auth_bed_join(tw_client_desc desc);
visitor *auth_bed_join_from(const char *address, tw_client_desc desc);

/* Ends a connection, as a transport does. A client then makes another. */
void auth_bed_cut(visitor *guest);

tw_client_status auth_bed_status(const visitor *guest);
void auth_bed_expect_playing(const visitor *guest);
void auth_bed_expect_closed(const visitor *guest, uint32_t reason, const char *text);

#endif
