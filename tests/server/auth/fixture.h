/* A session behind its auth, and real clients on perfect links, in simulated time. */
#ifndef TESTS_SERVER_AUTH_FIXTURE_H
#define TESTS_SERVER_AUTH_FIXTURE_H

#include "net/protocol/message.h"
#include "server/auth/auth.h"
#include "server/auth/token.h"

#include <criterion/criterion.h>

enum {
    PORCH_DATE = 1800000000
};

typedef struct visitor {
    tw_client *client;     /* Null for one whose messages the test writes. */
    auth_connection *peer; /* Null once the auth has hung up. */
    const char *address;
    bool confidential;
    close_message refusal; /* The last that came in the clear. */
} visitor;

typedef struct porch_state {
    server_key key;
    int64_t date;
    server_session *session;
    server_match *match;
    server_auth *auth;
    /* Sees each message before it is delivered, and may change it. */
    void (*tap)(visitor *guest, bool to_server, net_message *message);
} porch_state;

/* TestSuite(name, .fini = porch_close); */
extern porch_state porch;

/* `server_id` may be null. */
void porch_open(bool keyed, const char *server_id);
void porch_close(void);
void porch_run(int ticks);

/* Valid for a minute unless the order says otherwise. It lasts until the next call. */
const char *porch_token(token_order order);

visitor *porch_connect(const char *address, bool confidential);

/* Both run until the client plays or has closed. */
visitor *porch_join(tw_client_desc desc);
visitor *porch_join_from(const char *address, tw_client_desc desc);

/* Ends a connection, as a transport does. A client then makes another. */
void porch_cut(visitor *guest);

tw_client_status porch_status(const visitor *guest);
void porch_expect_playing(const visitor *guest);
void porch_expect_closed(const visitor *guest, uint32_t reason, const char *text);

#endif
