#include "tests/server/transport/hosted_game.h"

#include <stdio.h>
#include <string.h>

hosted_game game;

void game_open(tw_server_desc desc) {
    folder_write("sea.json", "{\"water\": [{}], \"rules\": \"sums.lua\","
                             " \"spawns\": [{\"class\": \"launch\", \"at\": [0, 0]}]}");
    folder_write("sums.lua", "function on.message(e)\n"
                             "  local sum = game.value('person', e.person, 0) + tonumber(e.text)\n"
                             "  game.set_value('person', e.person, 0, sum)\n"
                             "  game.send(e.person, 'sum ' .. sum)\n"
                             "end\n");
    desc.size = sizeof desc;
    desc.flags |= TW_SERVER_NO_SOCKET | TW_SERVER_UNPACED;
    desc.level = desc.level != NULL ? desc.level : "sea.json";
    game = (hosted_game){.now = 1000, .frame_seconds = 1.0 / 60};
    char error[256];
    cr_assert(tw_server_create(&desc, &game.server, error, sizeof error) == TW_OK, "%s", error);
}

void game_end(void) {
    cr_expect(tw_server_destroy(game.server) == TW_OK);
    for (uint32_t i = 0; i < game.guest_count; i++) {
        tw_client_destroy(game.guests[i].client);
    }
    game = (hosted_game){0};
}

void game_close(void) {
    tw_server_destroy(game.server);
    for (uint32_t i = 0; i < game.guest_count; i++) {
        tw_client_destroy(game.guests[i].client);
    }
    folder_leave();
}

static game_guest *add_guest(void) {
    cr_assert(game.guest_count < GAME_MAX_GUESTS);
    return &game.guests[game.guest_count++];
}

game_guest *game_connect(tw_client_desc desc) {
    game_guest *guest = add_guest();
    desc.size = sizeof desc;
    guest->in_process = true;
    cr_assert(tw_server_connect(game.server, &desc, &guest->client) == TW_OK, "%s",
              tw_server_error(game.server));
    return guest;
}

game_guest *game_link(tw_client_desc desc, const char *address) {
    game_guest *guest = add_guest();
    desc.size = sizeof desc;
    cr_assert(tw_client_create(&desc, &guest->client, NULL, 0) == TW_OK);
    const tw_link_desc link = {.size = sizeof link, .address = address};
    cr_assert(tw_server_open_link(game.server, &link, &guest->link) == TW_OK);
    return guest;
}

void guest_redial(game_guest *guest) {
    cr_assert(tw_client_transport_opened(guest->client) == TW_OK);
    cr_assert(tw_server_open_link(game.server, NULL, &guest->link) == TW_OK);
}

void guest_deliver(game_guest *guest, const wire_message *message) {
    if (message->to_server) {
        tw_server_receive(game.server, guest->link, message->channel, message->data, message->size);
    } else {
        tw_client_receive(guest->client, message->channel, message->data, message->size, game.now);
    }
}

static void carry(game_guest *guest, wire_message *message) {
    if (message->channel == TW_CHANNEL_CLOSED) {
        memcpy(guest->why_closed, message->data, message->size);
        guest->link = 0;
        tw_client_transport_closed(guest->client);
    } else if (guest->fault != NULL) {
        guest->fault(guest, message);
    } else {
        guest_deliver(guest, message);
    }
}

void game_frame(void) {
    game.now += game.frame_seconds;
    tw_server_update(game.server, game.now);
    wire_message message = {0};
    tw_link_id link = 0;
    while (tw_server_take_message(game.server, &link, &message.channel, message.data,
                                  sizeof message.data, &message.size) == TW_OK) {
        for (game_guest *guest = game.guests; guest < game.guests + game.guest_count; guest++) {
            if (guest->link == link) {
                carry(guest, &message);
            }
        }
    }
    message.to_server = true;
    for (game_guest *guest = game.guests; guest < game.guests + game.guest_count; guest++) {
        tw_client_update(guest->client, game.now);
        while (tw_client_take_message(guest->client, &message.channel, message.data,
                                      sizeof message.data, &message.size) == TW_OK) {
            carry(guest, &message);
        }
    }
}

void game_run(double seconds) {
    for (const double end = game.now + seconds - 1e-6; game.now < end;) {
        game_frame();
    }
}

tw_server_status game_status(void) {
    tw_server_status status;
    cr_assert(tw_server_get_status(game.server, &status, sizeof status) == TW_OK);
    return status;
}

tw_client_status guest_status(const game_guest *guest) {
    tw_client_status status;
    cr_assert(tw_client_get_status(guest->client, &status, sizeof status) == TW_OK);
    return status;
}

tw_client_stats guest_stats(const game_guest *guest) {
    tw_client_stats stats;
    cr_assert(tw_client_get_stats(guest->client, &stats, sizeof stats) == TW_OK);
    return stats;
}

tw_boat_view guest_boat(const game_guest *guest) {
    tw_boat_view boat;
    cr_assert(tw_client_get_boat(guest->client, guest_status(guest).boat, &boat, sizeof boat) ==
              TW_OK);
    return boat;
}

int32_t guest_sum(const game_guest *guest) {
    int32_t sum = 0;
    cr_assert(tw_server_get_value(game.server, TW_KIND_PERSON, guest_status(guest).person, 0,
                                  &sum) == TW_OK);
    return sum;
}

void guest_send(const game_guest *guest, int number) {
    char text[16];
    const int length = snprintf(text, sizeof text, "%d", number);
    tw_client_send_game_message(guest->client, text, (uint32_t)length);
}

void guest_go(const game_guest *guest) {
    const tw_input input = {.size = sizeof input, .throttle = 1, .rudder = 0.3};
    cr_assert(tw_client_set_input(guest->client, &input) == TW_OK);
}
