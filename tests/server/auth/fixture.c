#include "tests/server/auth/fixture.h"

#include "levels/load.h"

#include <stdio.h>
#include <string.h>

enum {
    MAX_VISITORS = 256,
    TICK_RATE = 60,
};

auth_bed_state auth_bed;

static sim_level *level;
static visitor visitors[MAX_VISITORS];
static int visitor_count;

static int64_t read_date(void) {
    return auth_bed.date;
}

static double seconds_now(void) {
    return (double)world_tick(match_world(auth_bed.match)) / TICK_RATE;
}

void auth_bed_open(bool keyed, const char *server_id) {
    static level_report report;
    level = level_load("offing", &report);
    cr_assert(level, "%s", report.lines[0]);
    auth_bed = (auth_bed_state){.date = AUTH_BED_DATE};
    cr_assert(key_parse(&auth_bed.key,
                        "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f", NULL));
    auth_bed.session = session_create(&(session_desc){&system_services, .max_spectators = 1},
                                      &(match_desc){.level = level, .max_players = 4}, NULL);
    auth_bed.match = session_match(auth_bed.session);
    auth_bed.auth =
        auth_create(auth_bed.session,
                    &(auth_settings){keyed ? &auth_bed.key : NULL, server_id, read_date}, NULL);
    cr_assert(auth_bed.auth);
}

void auth_bed_close(void) {
    for (; visitor_count > 0; visitor_count--) {
        tw_client_destroy(visitors[visitor_count - 1].client);
    }
    auth_destroy(auth_bed.auth);
    session_destroy(auth_bed.session);
    level_destroy(level);
}

const char *auth_bed_token(token_order order) {
    static char token[TW_MAX_TOKEN_SIZE];
    order.expires = order.expires != 0 ? order.expires : auth_bed.date + 60;
    sim_problem problem;
    cr_assert(token_issue(&auth_bed.key, &order, token, &problem), "%s", problem.message);
    return token;
}

static void on_send(void *context, net_channel channel, const uint8_t *data, size_t size) {
    visitor *guest = context;
    net_message message = {channel, size, {0}};
    cr_assert(size <= MESSAGE_MAX_BYTES);
    memcpy(message.data, data, size);
    if (auth_bed.tap != NULL) {
        auth_bed.tap(guest, false, &message);
    }
    if (data[0] == MESSAGE_CLOSE) {
        cr_assert(message_read(&(byte_reader){data, size, .at = 1}, MESSAGE_CLOSE, &guest->refusal,
                               NULL));
    }
    tw_client_receive(guest->client, channel, message.data, (uint32_t)message.size, seconds_now());
}

static void on_close(void *context, const char *why) {
    (void)why;
    visitor *guest = context;
    guest->peer = NULL;
    tw_client_transport_closed(guest->client);
}

static void dial(visitor *guest) {
    net_link link = {guest, .send = on_send, .close = on_close,
                     .traits = guest->confidential ? LINK_CONFIDENTIAL : 0};
    snprintf(link.address, sizeof link.address, "%s", guest->address);
    guest->peer = auth_connect(auth_bed.auth, &link);
}

static visitor *add_visitor(visitor guest) {
    cr_assert(visitor_count < MAX_VISITORS);
    visitors[visitor_count] = guest;
    dial(&visitors[visitor_count]);
    return &visitors[visitor_count++];
}

visitor *auth_bed_connect(const char *address, bool confidential) {
    return add_visitor((visitor){.address = address, .confidential = confidential});
}

void auth_bed_cut(visitor *guest) {
    if (guest->peer != NULL) {
        auth_disconnect(guest->peer);
    }
    on_close(guest, "");
}

static void run_frame(visitor *guest) {
    if (tw_client_needs_transport(guest->client)) {
        auth_bed_cut(guest);
        tw_client_transport_opened(guest->client);
        dial(guest);
    }
    tw_client_update(guest->client, seconds_now());
    net_message message;
    uint32_t channel, size;
    while (guest->peer != NULL && tw_client_take_message(guest->client, &channel, message.data,
                                                         sizeof message.data, &size) == TW_OK) {
        message.channel = channel;
        message.size = size;
        if (auth_bed.tap != NULL) {
            auth_bed.tap(guest, true, &message);
        }
        auth_receive(guest->peer, message.channel, message.data, message.size);
    }
}

void auth_bed_run(int ticks) {
    for (int tick = 0; tick < ticks; tick++) {
        for (int i = 0; i < visitor_count; i++) {
            run_frame(&visitors[i]);
        }
        session_tick(auth_bed.session);
    }
}

visitor *auth_bed_join_from(const char *address, tw_client_desc desc) {
    desc.size = sizeof desc;
    tw_client *client = NULL;
    char error[200];
    cr_assert(tw_client_create(&desc, &client, error, sizeof error) == TW_OK, "%s", error);
    visitor *guest = add_visitor((visitor){.client = client, .address = address});
    for (int tick = 0; auth_bed_status(guest).state < TW_STATE_PLAYING; tick++) {
        cr_assert(tick < 10 * TICK_RATE);
        auth_bed_run(1);
    }
    return guest;
}

visitor *auth_bed_join(tw_client_desc desc) {
    return auth_bed_join_from("192.0.2.1", desc);
}

tw_client_status auth_bed_status(const visitor *guest) {
    tw_client_status status;
    cr_assert(tw_client_get_status(guest->client, &status, sizeof status) == TW_OK);
    return status;
}

void auth_bed_expect_playing(const visitor *guest) {
    cr_assert(auth_bed_status(guest).state == TW_STATE_PLAYING, "state %u: %s",
              auth_bed_status(guest).state, tw_client_close_text(guest->client));
}

void auth_bed_expect_closed(const visitor *guest, uint32_t reason, const char *text) {
    const char *said = guest->client ? tw_client_close_text(guest->client) : guest->refusal.text;
    const int64_t given =
        guest->client ? auth_bed_status(guest).close_reason : guest->refusal.reason;
    cr_assert(given == reason && strstr(said, text), "reason %d: %s", (int)given, said);
    cr_assert_null(guest->peer);
}
