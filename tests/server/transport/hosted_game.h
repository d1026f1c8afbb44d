/* A game that hosts a server with no socket, through the public headers alone, in simulated time.
 * Any failure here fails the test.
 *
 *   TestSuite(name, .init = folder_enter, .fini = game_close); */
#ifndef TESTS_SERVER_TRANSPORT_HOSTED_GAME_H
#define TESTS_SERVER_TRANSPORT_HOSTED_GAME_H

#include "tests/support/folder.h"

#include <criterion/criterion.h>
#include <stdbool.h>
#include <truewake/server.h>

enum {
    GAME_MAX_GUESTS = 4
};

typedef struct wire_message {
    bool to_server;
    uint32_t channel, size;
    uint8_t data[2 * TW_MAX_MESSAGE_SIZE];
} wire_message;

typedef struct game_guest game_guest;

/* Has each message in place of the link, and may call guest_deliver as often as it likes. */
typedef void wire_fault(game_guest *guest, wire_message *message);

struct game_guest {
    tw_client *client;
    tw_link_id link; /* 0 for a client in the process, and once the server has closed it. */
    bool in_process;
    wire_fault *fault;
    char why_closed[TW_MAX_MESSAGE_SIZE];
};

typedef struct hosted_game {
    tw_server *server;
    double now;
    double frame_seconds;
    uint32_t guest_count;
    game_guest guests[GAME_MAX_GUESTS];
} hosted_game;

extern hosted_game game;

/* On open water, with rules that add up the numbers which each player sends, as their value 0. */
void game_open(tw_server_desc desc);
void game_end(void); /* Destroys the server and the clients. */
void game_close(void);

game_guest *game_connect(tw_client_desc desc);
game_guest *game_link(tw_client_desc desc, const char *address);
void guest_redial(game_guest *guest);
void guest_deliver(game_guest *guest, const wire_message *message);

void game_frame(void);
void game_run(double seconds);

tw_server_status game_status(void);
tw_client_status guest_status(const game_guest *guest);
tw_client_stats guest_stats(const game_guest *guest);
tw_boat_view guest_boat(const game_guest *guest); /* As it predicts it. */
int32_t guest_sum(const game_guest *guest);       /* As the server has it. */
void guest_send(const game_guest *guest, int number);
void guest_go(const game_guest *guest);

#endif
