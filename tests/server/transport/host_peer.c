/* The relay on a server that a game hosts. */
#include "tests/server/transport/hosted_game.h"

#include <truewake/relay.h>

TestSuite(host_peer, .init = folder_enter, .fini = game_close);

Test(host_peer, the_hosting_game_is_peer_1_and_no_message_is_lost_to_a_change_of_match) {
    game_open((tw_server_desc){.rounds = 2, .intermission = 0.5});
    const game_guest *bob = game_link((tw_client_desc){.flags = TW_CLIENT_FOLLOW}, "bob");
    tw_client_open_relay(bob->client);
    game_run(1);
    const game_guest *ann = game_connect((tw_client_desc){.flags = TW_CLIENT_FOLLOW});
    tw_client_open_relay(ann->client);
    game_run(1);
    cr_assert_eq(tw_client_own_peer(ann->client), TW_PEER_HOST);

    tw_server_finish(game.server, NULL);
    uint8_t sent = 0, had = 0;
    for (; sent < 200; sent++) {
        cr_assert(tw_client_send_to_peer(bob->client, TW_PEER_HOST, 0, &sent, 1) == TW_OK);
        game_frame();
        while (game_status().round == 1 && sent == 100) {
            game_frame(); /* The next match is made on another thread. */
        }
    }
    game_run(1);
    for (tw_relay_event event; tw_client_poll_relay(ann->client, &event, sizeof event) == TW_OK;) {
        cr_assert(event.type != TW_RELAY_LEFT);
        cr_assert(event.type != TW_RELAY_MESSAGE || *(const uint8_t *)event.data == had++);
    }
    cr_expect(had == sent && guest_status(bob).matches_followed == 1);
    cr_expect_eq(tw_client_person_of_peer(bob->client, TW_PEER_HOST), guest_status(ann).person);
    cr_expect(game_status().malformed == 0 && guest_stats(bob).malformed == 0);
}
