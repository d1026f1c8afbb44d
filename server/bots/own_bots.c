#include "server/bots/own_bots.h"

#include "server/bots/behaviour.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct own_bot {
    tw_client *client;
    bot_behaviour behaviour;
} own_bot;

struct own_bots {
    const server_session *session;
    uint32_t count;
    own_bot bots[];
};

void bot_name(char name[TW_NAME_SIZE], uint32_t index) {
    snprintf(name, TW_NAME_SIZE, "bot %u", index + 1);
}

static bool join(own_bot *bot, uint32_t index, server_session *session, own_clients *clients) {
    char name[TW_NAME_SIZE];
    bot_name(name, index);
    bot_pass pass = {0};
    session_reserve_for_bot(session, name, &pass);
    const tw_client_desc desc = {.size = sizeof desc,
                                 .flags = TW_CLIENT_FOLLOW,
                                 .name = name,
                                 .game_version = session_describe(session)->game_version,
                                 .rejoin_secret = pass.secret};
    return tw_client_create(&desc, &bot->client, NULL, 0) == TW_OK &&
           own_clients_add(clients, bot->client);
}

own_bots *own_bots_create(server_session *session, own_clients *clients, uint32_t count,
                          uint64_t seed) {
    own_bots *bots = calloc(1, sizeof *bots + count * sizeof *bots->bots);
    if (bots == NULL) {
        return NULL;
    }
    *bots = (own_bots){session, count};
    random_stream seeds = {seed};
    for (uint32_t i = 0; i < count; i++) {
        bots->bots[i].behaviour = behaviour_make(random_next(&seeds), PILOT_KEYS, MOOD_MIXED);
        if (!join(&bots->bots[i], i, session, clients)) {
            own_bots_destroy(bots);
            return NULL;
        }
    }
    return bots;
}

void own_bots_destroy(own_bots *bots) {
    for (uint32_t i = 0; bots != NULL && i < bots->count; i++) {
        tw_client_destroy(bots->bots[i].client);
    }
    free(bots);
}

void own_bots_play(own_bots *bots) {
    const double now = session_seconds(bots->session);
    bool has_searched = false; /* For a route. A tick has time for only one. */
    for (own_bot *bot = bots->bots; bot < bots->bots + bots->count; bot++) {
        bot_navigator *navigator = &bot->behaviour.navigator;
        const double next_search_seconds = navigator->next_search_seconds;
        navigator->must_wait = has_searched;
        const tw_input input = behaviour_play(&bot->behaviour, bot->client, now);
        has_searched |= navigator->next_search_seconds > next_search_seconds;
        tw_client_set_input(bot->client, &input);
        tw_client_update(bot->client, now);
    }
}
